#include "base/failure.hpp"
#include "base/progress.hpp"
#include "pipeline/pack_budget.hpp"
#include "pipeline/snapshot.hpp"
#include "resource/read_log.hpp"

#include <algorithm>
#include <atomic>
#include <set>
#include <unordered_set>

namespace cubist {
namespace {

void report_on(std::span<const ModelEntry> entries, ReloadReport& report) {
    std::set<Diagnostic> reported(report.diagnostics.begin(), report.diagnostics.end());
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

/// A failure's cause may have been memory or a host's source, so it is worth trying again.
bool follows_from_its_files(const LoadOutcome& outcome) {
    return outcome.model &&
           std::ranges::none_of(outcome.diagnostics, [](const Diagnostic& problem) {
               return problem.message.find(out_of_memory) != std::string::npos;
           });
}

std::vector<const Texture*> textures_of(std::span<const ModelEntry> entries) {
    std::vector<const Texture*> textures;
    for (const ModelEntry& entry : entries) {
        if (const Result<ModelPtr> model = entry.model()) {
            for (const Texture& texture : (*model)->textures) {
                textures.push_back(&texture);
            }
        }
    }
    return textures;
}

/// Keeping an atlas spares backends from uploading it again, but it never frees a sprite.
bool is_mostly_in_use(const Atlas& atlas, std::span<const Texture* const> textures) {
    std::unordered_set<std::uint64_t> wanted;
    for (const Texture* texture : textures) {
        wanted.insert(texture->hash);
    }
    std::size_t used = 0;
    std::size_t unused = 0;
    for (std::size_t index = 0; index < atlas.sprite_count(); ++index) {
        const Texture& held = atlas.sprite(index).texture;
        (wanted.contains(held.hash) ? used : unused) += held.image->pixels.size();
    }
    return used > unused;
}

const Diagnostic* damage_to(const ModelEntry& entry, const Library::Snapshot& snapshot) {
    const auto damage = std::ranges::find(snapshot.damaged, entry.pack, &Diagnostic::pack);
    return damage == snapshot.damaged.end() ? nullptr : &*damage;
}

std::vector<ModelRequest> requests_of(const Library::Snapshot& snapshot,
                                      const ModelEntries& previous) {
    std::vector<ModelRequest> requests = snapshot.scanned;
    requests.insert(requests.end(), snapshot.unscanned.begin(), snapshot.unscanned.end());
    if (!snapshot.damaged.empty()) {
        const std::unordered_set<ModelRequest> listed(requests.begin(), requests.end());
        for (const auto& [request, old] : previous) {
            if (old.model() && damage_to(old, snapshot) != nullptr && !listed.contains(request)) {
                requests.push_back(request);
            }
        }
    }
    return requests;
}

/// For an entry that has failed.
void keep_last_good(ModelEntry& entry, const ModelEntry& old, const Key& file,
                    const Library::Snapshot& snapshot) {
    if (entry.outcome.reads->missed(file)) {
        const Diagnostic* damage = damage_to(old, snapshot);
        if (damage == nullptr) {
            return;
        }
        entry.outcome.model = Error(*damage);
        entry.pack = old.pack;
    }
    entry.last_good = old.model().value_or(ModelPtr());
}

} // namespace

void add_to_atlas(std::span<const ModelEntry> entries, Atlas& atlas) {
    atlas.add(textures_of(entries));
}

bool load_models(Library::Snapshot& snapshot, const Library::Snapshot& earlier,
                 const ProgressFunction& progress) {
    const LoadSession& session = *snapshot.session;
    const ModelEntries& previous = earlier.models;
    const std::vector<ModelRequest> requests = requests_of(snapshot, previous);
    const bool may_keep = snapshot.setup.has_pipelines_of(earlier.setup);
    ChangeFinder changes(session.packs());
    std::vector<ModelEntry> entries(requests.size());
    PackBudget budget(session.limits());
    std::atomic<std::size_t> unchanged = 0;

    const auto load = [&](std::size_t index) {
        const ModelRequest& request = requests[index];
        const auto found = previous.find(request);
        const ModelEntry* old = found == previous.end() ? nullptr : &found->second;
        ModelEntry& entry = entries[index];
        entry.pack = session.packs().pack_of(request.key);
        if (std::optional<Diagnostic> refusal = budget.refusal(entry.pack)) {
            entry.outcome = {{Error(std::move(*refusal))}, std::make_shared<ReadLog>(Reach())};
            return;
        }
        if (old != nullptr && may_keep && follows_from_its_files(old->outcome) &&
            !changes.has_changed(*old->outcome.reads)) {
            entry.outcome = old->outcome;
            ++unchanged;
        } else {
            entry.outcome = LoggedLoad::run(session, request);
        }
        if (!entry.outcome.model && old != nullptr) {
            keep_last_good(entry, *old, request.key, snapshot);
        }
        if (const Result<ModelPtr> model = entry.model()) {
            budget.charge(entry.pack, **model);
        }
    };
    if (!run_stage(session.executor(), "Loading models", requests.size(), progress, load)) {
        return false;
    }

    snapshot.report.unchanged = unchanged;
    report_on(entries, snapshot.report);
    const std::vector<const Texture*> textures = textures_of(entries);
    if (is_mostly_in_use(*earlier.atlas, textures)) {
        snapshot.atlas = earlier.atlas;
    }
    snapshot.atlas->add(textures);
    snapshot.models.reserve(requests.size());
    for (std::size_t index = 0; index < requests.size(); ++index) {
        snapshot.models.emplace(requests[index], std::move(entries[index]));
    }
    return true;
}

} // namespace cubist
