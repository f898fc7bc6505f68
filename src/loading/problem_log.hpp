#pragma once

#include "cubist/base/diagnostic.hpp"

#include <array>
#include <set>
#include <vector>

namespace cubist {

/// What one load has reported. Its size is bounded, however many faults a file has.
class ProblemLog {
public:
    [[nodiscard]] bool is_full(Severity severity) const;

    /// It must not be full. A very long place or message is cut short.
    void add(Diagnostic problem);

    /// Refers to the log of a cached load, which must outlive this one. Many loads share a parent,
    /// so its problems are not copied.
    void include(const ProblemLog& other) { included_.insert(&other); }

    /// With those of the included logs, each once.
    [[nodiscard]] std::vector<Diagnostic> sorted() const;

private:
    /// By `Severity`.
    std::array<std::set<Diagnostic>, 2> own_;
    std::set<const ProblemLog*> included_;
};

} // namespace cubist
