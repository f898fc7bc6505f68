#pragma once

#include "cubist/resource/pack_stack.hpp"

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cubist {

inline constexpr std::string_view proxy_path = "models/model_proxy.json";

/// `?` is one character and `*` any number, but neither is a slash. `**` is anything, and `**/` may
/// also be nothing. Takes time in proportion to the two lengths' product at worst.
[[nodiscard]] bool matches_pattern(std::string_view pattern, std::string_view path);

/// Which files a reload scans: the rules of every `model_proxy.json` in every pack, added up.
class ModelProxy {
public:
    struct Rule {
        std::string name_space;
        /// Without its `!`.
        std::string pattern;
        bool excludes = false;
        /// Where it is written.
        Diagnostic source;

        [[nodiscard]] bool matches(const Key& key) const {
            return key.name_space() == name_space && matches_pattern(pattern, key.path());
        }
    };

    /// Has no rules.
    ModelProxy() = default;

    /// `files` lists the packs, sorted. A bad file or rule, and a rule that matches no file, are
    /// reported and cost nothing else.
    ModelProxy(const PackStack& packs, std::span<const Key> files, const Limits& limits,
               std::vector<Diagnostic>& diagnostics);

    /// An exclusion that matches, wherever it stands; or else an inclusion; or else null.
    [[nodiscard]] const Rule* deciding_rule(const Key& key) const;

    /// Whether a rule includes, and none excludes, the file at that place in `files`.
    [[nodiscard]] bool selects(std::size_t file) const {
        return included_[file] && !excluded_[file];
    }

    [[nodiscard]] bool is_in_pack(const std::string& pack) const { return packs_.contains(pack); }

    /// The errors of the files that gave no rules.
    [[nodiscard]] std::span<const Diagnostic> unreadable() const { return unreadable_; }

private:
    void add_rules(File file, const Limits& limits, std::vector<Diagnostic>& diagnostics);

    /// False if it matches no file. Throws a `Failure` once the rules have taken too many steps.
    bool apply(const Rule& rule, std::span<const Key> files, const Limits& limits);

    std::vector<Rule> rules_;
    std::vector<bool> included_;
    std::vector<bool> excluded_;
    std::set<std::string> packs_;
    std::vector<Diagnostic> unreadable_;
    std::size_t entries_ = 0;
    std::size_t steps_ = 0;
};

} // namespace cubist
