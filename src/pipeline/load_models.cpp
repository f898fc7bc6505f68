#include "base/progress.hpp"
#include "pipeline/snapshot.hpp"
#include "resource/read_log.hpp"

#include <algorithm>
#include <atomic>
#include <set>

namespace cubist {
namespace {

void report_on(std::span<const ModelEntry> entries, ReloadReport& report) {
    std::set<Diagnostic> reported;
    const auto note = [&](const Diagnostic& diagnostic) {
        if (reported.insert(diagnostic).second) {
            report.diagnostics.push_back(diagnostic);
        }
    };
    for (const ModelEntry& entry : entries) {
        const LoadOutcome& outcome = entry.outcome;
        ++(outcome.model ? report.loaded : report.failed);
        if (!outcome.model) {
            note(outcome.model.error());
        }
        std::ranges::for_each(outcome.diagnostics, note);
    }
}

} // namespace

void add_to_atlas(std::span<const ModelEntry> entries, Atlas& atlas) {
    std::vector<const Texture*> textures;
    for (const ModelEntry& entry : entries) {
        if (const Result<ModelPtr> model = entry.model()) {
            for (const Texture& texture : (*model)->textures) {
                textures.push_back(&texture);
            }
        }
    }
    atlas.add(textures);
}

bool load_models(Library::Snapshot& snapshot, const std::vector<ModelRequest>& requests,
                 const Library::Snapshot& earlier, const ProgressFunction& progress) {
    const LoadSession& session = *snapshot.session;
    const ModelEntries& previous = earlier.models;
    const bool may_keep = snapshot.setup.has_pipelines_of(earlier.setup);
    ChangeFinder changes(session.packs());
    std::vector<ModelEntry> entries(requests.size());
    std::atomic<std::size_t> unchanged = 0;

    const auto load = [&](std::size_t index) {
        const ModelRequest& request = requests[index];
        const auto found = previous.find(request);
        const ModelEntry* old = found == previous.end() ? nullptr : &found->second;
        ModelEntry& entry = entries[index];
        // A failure is tried again, since its cause may have been memory or a host's source.
        if (old != nullptr && old->outcome.model && may_keep &&
            !changes.has_changed(*old->outcome.reads)) {
            entry = *old;
            ++unchanged;
        } else {
            entry.outcome = LoggedLoad::run(session, request);
        }
        if (!entry.outcome.model && old != nullptr && !entry.outcome.reads->missed(request.key)) {
            entry.last_good = old->model().value_or(ModelPtr());
        }
    };
    if (!run_stage(session.executor(), "Loading models", requests.size(), progress, load)) {
        return false;
    }

    snapshot.report.unchanged = unchanged;
    report_on(entries, snapshot.report);
    add_to_atlas(entries, *snapshot.atlas);
    snapshot.models.reserve(requests.size());
    for (std::size_t index = 0; index < requests.size(); ++index) {
        snapshot.models.emplace(requests[index], std::move(entries[index]));
    }
    return true;
}

} // namespace cubist
