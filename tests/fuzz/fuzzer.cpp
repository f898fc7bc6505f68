// cubist-fuzz --target=NAME [--write-seeds=FOLDER] [libFuzzer's options and folders]

#include "base/failure.hpp"
#include "fuzz/mutator.hpp"
#include "fuzz/seeds.hpp"
#include "fuzz/targets.hpp"

#include <fmt/core.h>
#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace cubist::fuzz {
namespace {

const Target* chosen = nullptr;
std::optional<Mutator> mutator;

std::string_view option(std::span<char* const> arguments, std::string_view prefix) {
    const auto found = std::ranges::find_if(
        arguments, [prefix](std::string_view argument) { return argument.starts_with(prefix); });
    return found == arguments.end() ? "" : *found + prefix.size();
}

const Target& target_named(std::string_view name) {
    const auto found = std::ranges::find(targets(), name, &Target::name);
    if (found != targets().end()) {
        return *found;
    }
    fmt::print(stderr, "The targets are:\n");
    for (const Target& target : targets()) {
        fmt::print(stderr, "  {}\n", target.name);
    }
    std::_Exit(2);
}

void change_with_libfuzzer(Bytes& bytes) {
    const std::size_t size = bytes.size();
    bytes.resize(size + 32);
    bytes.resize(
        LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

/// libFuzzer's own timeout counts wall time, and so finds false hangs on a busy machine.
void allow_cpu_seconds(int seconds) {
    const itimerval timer{.it_value = {.tv_sec = seconds}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

void abort_as_too_slow(int /*signal*/) { std::abort(); }

void start(std::span<char* const> arguments) {
    chosen = &target_named(option(arguments, "--target="));
    std::vector<Bundle> seeds = seeds_of(chosen->name);
    if (const std::string_view folder = option(arguments, "--write-seeds="); !folder.empty()) {
        for (std::size_t index = 0; index < seeds.size(); ++index) {
            or_throw(write_file(fmt::format("{}/seed-{}", folder, index), bundled(seeds[index])));
        }
    }
    mutator.emplace(std::move(seeds), change_with_libfuzzer);
    std::signal(SIGPROF, abort_as_too_slow);
}

void try_input(std::string_view input) {
    allow_cpu_seconds(10);
    const Outcome outcome = chosen->run(unbundled(input));
    allow_cpu_seconds(0);
    if (const std::optional<Diagnostic> problem = outcome.unexplained()) {
        fmt::print(stderr, "An unexplained problem: {}\n", problem->str());
        std::abort();
    }
}

} // namespace
} // namespace cubist::fuzz

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    cubist::fuzz::start({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    cubist::fuzz::try_input({data, size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    return cubist::fuzz::mutator->mutated({data, size}, seed).copy(data, max_size);
}
