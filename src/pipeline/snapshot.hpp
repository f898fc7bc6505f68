#pragma once

#include "cubist/pipeline/library.hpp"
#include "resource/model_proxy.hpp"

#include <unordered_map>

namespace cubist {

struct Library::Snapshot {
    /// Null until a reload has run.
    std::shared_ptr<const LoadSession> session;
    /// Counts the library's changes to its packs and pipelines, up to the making of `session`.
    std::uint64_t setup_version = 0;
    ModelProxy proxy;
    std::unordered_map<ModelRequest, LoadOutcome> models;
    std::shared_ptr<Atlas> atlas = std::make_shared<Atlas>();
    ReloadReport report;
};

/// The models that a reload should load. Sets the snapshot's proxy, and adds to its report.
[[nodiscard]] std::vector<ModelRequest> scan_packs(Library::Snapshot& snapshot, Scan scan,
                                                   const PipelineRegistry& pipelines);

/// Why a request is not among a snapshot's models. `now` is the packs as they stand.
[[nodiscard]] Diagnostic explain_absence(const ModelRequest& request,
                                         const Library::Snapshot& snapshot, const LoadSession& now,
                                         const PipelineRegistry& pipelines, Scan scan);

} // namespace cubist
