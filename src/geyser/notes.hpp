#pragma once

#include "formats/java/ids.hpp"

#include <mutex>
#include <set>
#include <vector>

namespace cubist::geyser {

/// Any thread may add to it, and its order does not depend on them.
template <class T>
class Findings {
public:
    void add(T finding) {
        const std::scoped_lock lock(mutex_);
        findings_.insert(std::move(finding));
    }

    /// For when no thread adds any more.
    [[nodiscard]] const std::set<T>& all() const { return findings_; }

private:
    std::mutex mutex_;
    std::set<T> findings_;
};

/// One list of the report.
struct NoteList : Findings<Diagnostic> {
    using Findings::add;

    void add(const java::Origin& origin, std::string message) {
        add(origin.diagnostic(Severity::warning, std::move(message)));
    }

    [[nodiscard]] std::vector<Diagnostic> sorted() const { return {all().begin(), all().end()}; }
};

struct Notes {
    NoteList approximated;
    NoteList left_out;
    NoteList problems;
    /// The model files that have been accounted for, parents included.
    Findings<Key> used_models;

    /// Notes that a fault costs a whole file.
    void drop(const Key& file, Diagnostic fault) {
        left_out.add({file}, "it is faulty: " + fault.message);
        used_models.add(file);
        if (fault.file.empty()) {
            fault.file = file;
        }
        problems.add(std::move(fault));
    }
};

} // namespace cubist::geyser
