#pragma once

#include "base/failure.hpp"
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
    /// Where its file was last seen.
    std::string pack;

    [[nodiscard]] Result<ModelPtr> model() const {
        return last_good ? last_good : copy_of(outcome.model);
    }
};

using ModelEntries = std::unordered_map<ModelRequest, ModelEntry>;

struct Library::Snapshot {
    /// What the models were loaded with.
    Setup setup;
    /// Null until a reload has run.
    std::shared_ptr<const LoadSession> session;
    ModelProxy proxy;
    /// What the scan chose, sorted.
    std::vector<ModelRequest> scanned;
    /// The errors of the packs that are there and do not open, or whose proxy file cannot be read.
    /// Either may be half saved, so their models stay.
    std::vector<Diagnostic> damaged;
    ModelEntries models;
    /// The models that no scan chose, and that are there because `Library::load` was asked for
    /// them.
    std::vector<ModelRequest> unscanned;
    std::shared_ptr<Atlas> atlas = std::make_shared<Atlas>();
    ReloadReport report;
};

/// Opens the packs of a snapshot's setup and scans them, which fills all but its models and atlas.
void scan_packs(Library::Snapshot& snapshot, const LibraryOptions& options);

/// Fills a snapshot's models, atlas and report. A model of `earlier` whose files and pipelines have
/// not changed is kept. False if it was cancelled.
[[nodiscard]] bool load_models(Library::Snapshot& snapshot, const Library::Snapshot& earlier,
                               const ProgressFunction& progress);

void add_to_atlas(std::span<const ModelEntry> entries, Atlas& atlas);

/// Why a request is not among a snapshot's models. `now` is the packs as they stand.
[[nodiscard]] Diagnostic explain_absence(const ModelRequest& request,
                                         const Library::Snapshot& snapshot, const LoadSession& now,
                                         const PipelineRegistry& pipelines, Scan scan);

} // namespace cubist
