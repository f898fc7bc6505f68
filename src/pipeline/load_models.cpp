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

/// A failure's cause may have been memory or a host's source, so it is worth trying again.
bool follows_from_its_files(const LoadOutcome& outcome) {
    return outcome.model &&
           std::ranges::none_of(outcome.diagnostics, [](const Diagnostic& problem) {
               return problem.message.find("out of memory") != std::string::npos;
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

} // namespace

void add_to_atlas(std::span<const ModelEntry> entries, Atlas& atlas) {
    atlas.add(textures_of(entries));
}

bool load_models(Library::Snapshot& snapshot, const std::vector<ModelRequest>& requests,
                 const Library::Snapshot& earlier, const ProgressFunction& progress) {
    const LoadSession& session = *snapshot.session;
    const ModelEntries& previous = earlier.models;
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
        const std::string pack = session.packs().pack_of(request.key);
        if (std::optional<Diagnostic> refusal = budget.refusal(pack)) {
            entry.outcome = {{Error(std::move(*refusal))}, std::make_shared<ReadLog>(Reach())};
            return;
        }
        if (old != nullptr && may_keep && follows_from_its_files(old->outcome) &&
            !changes.has_changed(*old->outcome.reads)) {
            entry = *old;
            ++unchanged;
        } else {
            entry.outcome = LoggedLoad::run(session, request);
        }
        if (!entry.outcome.model && old != nullptr && !entry.outcome.reads->missed(request.key)) {
            entry.last_good = old->model().value_or(ModelPtr());
        }
        if (const Result<ModelPtr> model = entry.model()) {
            budget.charge(pack, **model);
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

void keep_models_of(std::span<const Diagnostic> damaged_packs, Library::Snapshot& snapshot,
                    const Library::Snapshot& earlier) {
    if (damaged_packs.empty() || !earlier.session) {
        return;
    }
    for (const auto& [request, old] : earlier.models) {
        const std::string pack = old.outcome.model ? earlier.session->packs().pack_of(request.key)
                                                   : old.outcome.model.error().pack;
        const auto damage = std::ranges::find(damaged_packs, pack, &Diagnostic::pack);
        if (damage == damaged_packs.end() || !old.model()) {
            continue;
        }
        const auto [place, is_new] = snapshot.models.try_emplace(request);
        ModelEntry& entry = place->second;
        if (is_new) {
            entry.outcome = LoggedLoad::run(*snapshot.session, request);
            ++(entry.outcome.model ? snapshot.report.loaded : snapshot.report.failed);
        }
        if (!entry.outcome.model) {
            entry.outcome.model = Error(*damage);
            entry.last_good = *old.model();
        }
        add_to_atlas({&entry, 1}, *snapshot.atlas);
    }
}

} // namespace cubist
