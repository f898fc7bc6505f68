#pragma once

#include "cubist/base/function_ref.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cubist::bench {

/// One piece of work, done by cubist and by a peer in the same run. Less is better.
struct Row {
    std::string name;
    double ours = 0;
    double peer = 0;
    std::string peer_name;
    std::string unit;
    /// The least that `peer / ours` should be.
    double target = 2;
};

/// What a benchmark is given.
class Run {
public:
    Run(std::optional<std::filesystem::path> data, bool json);

    /// The folder of published files, if `--data` named one.
    [[nodiscard]] const std::optional<std::filesystem::path>& data() const { return data_; }

    void report(const Row& row) const;

    /// For work without a peer: its milliseconds at `size`, which the name's `{}` shows, beside ten
    /// times those at a tenth of it.
    void report_growth(std::string_view name, int size,
                       FunctionRef<double(int)> milliseconds) const;

private:
    std::optional<std::filesystem::path> data_;
    bool json_;
};

/// A static one adds a benchmark. `--only` selects by its name.
struct Registration {
    Registration(std::string name, void (*benchmark)(const Run&));
};

/// The wall time of the quickest of `repeats` calls, in milliseconds.
[[nodiscard]] double best_milliseconds(int repeats, FunctionRef<void()> work);

/// Runs a program with its arguments, and returns the numbers that it prints.
[[nodiscard]] std::vector<double> run_for_numbers(const std::vector<std::string>& words);

/// Runs a script of `tests/bench/peers` under Node.js, and returns the numbers that it prints.
[[nodiscard]] std::vector<double> run_node_peer(const std::string& script,
                                                const std::vector<std::string>& arguments);

/// Throws if both sides did not do the same work, so that no such row is printed.
void require_agreement(double ours, double peer, double tolerance, const std::string& what);

} // namespace cubist::bench
