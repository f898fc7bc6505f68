#include "base/failure.hpp"
#include "cli/commands.hpp"
#include "cli/json_output.hpp"
#include "cli/open_model.hpp"

#include <algorithm>
#include <set>

namespace cubist::cli {
namespace {

/// Each problem once. No model is kept, so memory follows the largest and not the pack.
std::vector<Diagnostic> problems_of(const LoadSession& session, const std::vector<Key>& keys) {
    std::vector<std::vector<Diagnostic>> by_model(keys.size());
    parallel_for(session.executor(), keys.size(), [&](std::size_t index) {
        LoadOutcome outcome = session.load(keys[index]);
        by_model[index] = std::move(outcome.diagnostics);
        if (!outcome.model) {
            by_model[index].push_back(outcome.model.error());
        }
    });
    std::set<Diagnostic> problems;
    for (const std::vector<Diagnostic>& found : by_model) {
        problems.insert(found.begin(), found.end());
    }
    return {problems.begin(), problems.end()};
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace

int run(const CheckCommand& command) {
    std::unique_ptr<Library> library = open_packs({command.packs, command.beneath.format});
    const std::vector<Key> keys = or_throw(library->available_models());
    if (!command.beneath.paths.empty()) {
        PackArguments all = command.beneath;
        all.paths.insert(all.paths.end(), command.packs.begin(), command.packs.end());
        library = open_packs(all);
    }

    const std::vector<Diagnostic> problems = problems_of(*library->session(), keys);
    const std::size_t errors = std::ranges::count(problems, Severity::error, &Diagnostic::severity);
    if (command.json) {
        print_json({{"models", keys.size()},
                    {"errors", errors},
                    {"warnings", problems.size() - errors},
                    {"diagnostics", as_json(problems)}});
    } else {
        for (const Diagnostic& problem : problems) {
            fmt::print("{}: {}\n", name_of(problem.severity), problem.str());
        }
        fmt::print("{}, {}, {}\n", counted(keys.size(), "model"), counted(errors, "error"),
                   counted(problems.size() - errors, "warning"));
    }
    return errors > 0 ? exit_failure : 0;
}

} // namespace cubist::cli
