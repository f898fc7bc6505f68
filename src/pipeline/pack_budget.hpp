#pragma once

#include "cubist/loading/load_session.hpp"

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

namespace cubist {

/// Adds up the memory of each pack's models, because many that each pass their own limits can still
/// fill the machine. Threads may share it.
class PackBudget {
public:
    explicit PackBudget(const Limits& limits) : limit_(limits.pack_bytes) {}

    /// Images and clips that models share count once.
    void charge(const std::string& pack, const Model& model);

    /// Why that pack may load no more, if it may not.
    [[nodiscard]] std::optional<Diagnostic> refusal(const std::string& pack) const;

    /// Loads and charges a model, or gives the refusal.
    [[nodiscard]] LoadOutcome load(const LoadSession& session, const ModelRequest& request);

private:
    std::size_t limit_;
    mutable std::mutex mutex_;
    std::map<std::string, std::size_t> bytes_by_pack_;
    std::set<std::weak_ptr<const void>, std::owner_less<>> charged_;
};

} // namespace cubist
