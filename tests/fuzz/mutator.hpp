#pragma once

#include "fuzz/bundle.hpp"
#include "fuzz/pieces.hpp"

#include <functional>
#include <map>
#include <random>

namespace cubist::fuzz {

/// Changes one file of an input, mostly in ways that keep its syntax: a number becomes an extreme,
/// and values, members and lines are dropped, repeated, or swapped for those of the seeds.
class Mutator {
public:
    /// `change_bytes` makes the changes that know no syntax.
    Mutator(std::vector<Bundle> seeds, std::function<void(Bytes&)> change_bytes);
    Mutator(const Mutator&) = delete;
    Mutator& operator=(const Mutator&) = delete;

    /// The same seed gives the same change.
    [[nodiscard]] Bytes mutated(std::string_view input, unsigned seed);

private:
    void learn(std::string_view text);
    void change_binary(Bytes& content);
    [[nodiscard]] std::string changed_text(std::string_view text);
    [[nodiscard]] std::string substitute_for(const Piece& piece, const std::vector<Piece>& others);

    std::size_t below(std::size_t count) { return random_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    const auto& any_of(const auto& choices) { return choices[below(choices.size())]; }

    std::vector<Bundle> seeds_;
    std::function<void(Bytes&)> change_bytes_;
    /// The dictionary: views into the seeds.
    std::map<Piece::Kind, std::vector<std::string_view>> by_kind_;
    std::map<std::string_view, std::vector<std::string_view>> by_name_;
    /// For each member's name, the members that have stood near it.
    std::map<std::string_view, std::vector<std::string_view>> near_name_;
    std::mt19937 random_;
};

} // namespace cubist::fuzz
