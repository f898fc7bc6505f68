#include "bench/bench.hpp"

#include "base/failure.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <map>
#include <memory>

namespace cubist::bench {
namespace {

std::map<std::string, void (*)(const Run&)>& registered() {
    static std::map<std::string, void (*)(const Run&)> benchmarks;
    return benchmarks;
}

std::string shell_word(const std::string& text) {
    return "'" + CLI::detail::find_and_replace(text, "'", R"('\'')") + "'";
}

/// In a process of its own, so that it can choose the GL driver and inherits no warm heap.
bool run_apart(const std::string& name, void (*benchmark)(const Run&), const Run& run) {
    const pid_t child = fork();
    if (child == 0) {
        const Result<void> done = guarded([&] { benchmark(run); });
        if (!done) {
            fmt::print(stderr, "error: {}: {}\n", name, done.error().str());
        }
        std::_Exit(done ? 0 : 1);
    }
    int status = 1;
    return waitpid(child, &status, 0) == child && status == 0;
}

int run_all(int argc, char** argv) {
    CLI::App app("Times cubist beside its peers. Less is better, and ratio is peer over ours.");
    bool json = false;
    std::optional<std::filesystem::path> data;
    std::string only;
    app.add_flag("--json", json, "One object a line");
    app.add_option("--data", data, "A folder of published files, for further rows")
        ->check(CLI::ExistingDirectory);
    app.add_option("--only", only, "Run the benchmarks whose name contains this");
    CLI11_PARSE(app, argc, argv);

    const Run run(data, json);
    int status = 0;
    for (const auto& [name, benchmark] : registered()) {
        if (name.find(only) != std::string::npos && !run_apart(name, benchmark, run)) {
            status = 1;
        }
    }
    return status;
}

} // namespace

Run::Run(std::optional<std::filesystem::path> data, bool json)
    : data_(std::move(data)), json_(json) {}

void Run::report(const Row& row) const {
    const double ratio = row.peer / row.ours;
    if (json_) {
        fmt::print(R"({{"name": "{}", "ours": {:.4g}, "peer": {:.4g}, "peer_name": "{}", )"
                   R"("unit": "{}", "ratio": {:.3g}, "target": {}}})"
                   "\n",
                   row.name, row.ours, row.peer, row.peer_name, row.unit, ratio, row.target);
    } else {
        fmt::print("{:<58} {:>8.4g} {:<3} {:>6.3g}x {} ({:.4g}){}\n", row.name, row.ours, row.unit,
                   ratio, row.peer_name, row.peer,
                   ratio >= row.target ? "" : fmt::format("; short of {}x", row.target));
    }
    std::fflush(stdout);
}

void Run::report_growth(std::string_view name, int size,
                        FunctionRef<double(int)> milliseconds) const {
    // A larger job leaves the caches, so it may take twice as long for its size.
    constexpr double target = 0.5;
    const double tenth = milliseconds(size / 10);
    report({fmt::format(fmt::runtime(name), size), milliseconds(size), 10 * tenth,
            "10 times a tenth of it", "ms", target});
}

Registration::Registration(std::string name, void (*benchmark)(const Run&)) {
    registered().emplace(std::move(name), benchmark);
}

double best_milliseconds(int repeats, FunctionRef<void()> work) {
    using Clock = std::chrono::steady_clock;
    Clock::duration best = Clock::duration::max();
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const Clock::time_point start = Clock::now();
        work();
        best = std::min(best, Clock::now() - start);
    }
    return std::chrono::duration<double, std::milli>(best).count();
}

std::vector<double> run_for_numbers(const std::vector<std::string>& words) {
    std::string command;
    for (const std::string& word : words) {
        command += shell_word(word) + " ";
    }
    std::unique_ptr<FILE, decltype(&pclose)> output(popen(command.c_str(), "r"), pclose);
    std::vector<double> numbers;
    for (double number = 0; output && std::fscanf(output.get(), "%lf", &number) == 1;) {
        numbers.push_back(number);
    }
    if (!output || pclose(output.release()) != 0) {
        fail("the peer failed: " + command);
    }
    return numbers;
}

std::vector<double> run_node_peer(const std::string& script,
                                  const std::vector<std::string>& arguments) {
    std::vector<std::string> words{"node", CUBIST_PEERS "/" + script};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return run_for_numbers(words);
}

void require_agreement(double ours, double peer, double tolerance, const std::string& what) {
    if (!(std::abs(ours - peer) <= tolerance)) {
        fail(fmt::format("{} is {} here and {} for the peer", what, ours, peer));
    }
}

} // namespace cubist::bench

int main(int argc, char** argv) {
    return cubist::guarded([&] { return cubist::bench::run_all(argc, argv); }).value_or(1);
}
