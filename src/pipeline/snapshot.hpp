#pragma once

#include "cubist/pipeline/library.hpp"
#include "loading/logged_load.hpp"
#include "pipeline/setup.hpp"
#include "resource/model_proxy.hpp"

#include <unordered_map>

namespace cubist {

/// The latest load of one request.
struct ModelEntry {
    LoggedLoad outcome;
    /// What it gave before, if it has now failed.
    ModelPtr last_good;

    [[nodiscard]] Result<ModelPtr> model() const { return last_good ? last_good : outcome.model; }
};

using ModelEntries = std::unordered_map<ModelRequest, ModelEntry>;

struct Library::Snapshot {
    /// What the models were loaded with.
    Setup setup;
    /// Null until a reload has run.
    std::shared_ptr<const LoadSession> session;
    ModelProxy proxy;
    ModelEntries models;
    /// The models that no scan chose, and that are there because `Library::load` was asked for
    /// them.
    std::vector<ModelRequest> unscanned;
    std::shared_ptr<Atlas> atlas = std::make_shared<Atlas>();
    ReloadReport report;
};

/// The models that a reload should load, sorted. Sets the snapshot's proxy, and adds to its report.
[[nodiscard]] std::vector<ModelRequest> scan_packs(Library::Snapshot& snapshot, Scan scan,
                                                   const PipelineRegistry& pipelines);

/// Fills a snapshot's models, atlas and report. A model of `earlier` whose files and pipelines have
/// not changed is kept. False if it was cancelled.
[[nodiscard]] bool load_models(Library::Snapshot& snapshot,
                               const std::vector<ModelRequest>& requests,
                               const Library::Snapshot& earlier, const ProgressFunction& progress);

/// Gives the models of packs that no longer open their last good versions, as a zip that is still
/// being written would otherwise take them away.
void keep_models_of(std::span<const Diagnostic> damaged_packs, Library::Snapshot& snapshot,
                    const Library::Snapshot& earlier);

void add_to_atlas(std::span<const ModelEntry> entries, Atlas& atlas);

/// Why a request is not among a snapshot's models. `now` is the packs as they stand.
[[nodiscard]] Diagnostic explain_absence(const ModelRequest& request,
                                         const Library::Snapshot& snapshot, const LoadSession& now,
                                         const PipelineRegistry& pipelines, Scan scan);

} // namespace cubist
