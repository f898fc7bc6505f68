#include "loading/problem_log.hpp"

#include "base/reachable.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist {
namespace {

constexpr std::size_t most_problems = 1000;
constexpr std::size_t longest_problem_text = 2000;

void cut_short(std::string& text) {
    if (text.size() > longest_problem_text) {
        text = text.substr(0, longest_problem_text) + "...";
    }
}

} // namespace

bool ProblemLog::is_full(Severity severity) const {
    return own_[static_cast<std::size_t>(severity)].size() > most_problems;
}

void ProblemLog::add(Diagnostic problem) {
    std::set<Diagnostic>& alike = own_[static_cast<std::size_t>(problem.severity)];
    cut_short(problem.place);
    cut_short(problem.message);
    if (alike.size() == most_problems && !alike.contains(problem)) {
        problem.place.clear();
        problem.message = fmt::format("only the first {} {} are listed", most_problems,
                                      problem.severity == Severity::error ? "errors" : "warnings");
    }
    alike.insert(std::move(problem));
}

std::vector<Diagnostic> ProblemLog::sorted() const {
    std::vector<Diagnostic> all;
    for (const ProblemLog* log : reachable_from(*this, &ProblemLog::included_)) {
        for (const std::set<Diagnostic>& alike : log->own_) {
            all.insert(all.end(), alike.begin(), alike.end());
        }
    }
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all;
}

} // namespace cubist
