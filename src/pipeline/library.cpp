#include "cubist/pipeline/library.hpp"

#include "base/failure.hpp"
#include "cubist/loading/load_context.hpp"
#include "pipeline/setup.hpp"
#include "pipeline/snapshot.hpp"
#include "resource/read_log.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <unordered_set>

namespace cubist {
namespace {

std::vector<Diagnostic> problems_of(const LoadOutcome& outcome, bool with_error) {
    std::vector<Diagnostic> problems = outcome.diagnostics;
    if (with_error && !outcome.model) {
        problems.insert(problems.begin(), outcome.model.error());
    }
    return problems;
}

} // namespace

struct Library::State {
    explicit State(LibraryOptions given) : options(std::move(given)) {}

    LibraryOptions options;
    /// Guards all that follows.
    std::mutex mutex;
    Setup setup{PipelineRegistry::built_in(options.extensions)};
    /// What `load` was asked for, in order.
    std::vector<ModelRequest> asked;
    std::unordered_set<ModelRequest> was_asked;
    std::shared_ptr<Snapshot> published = std::make_shared<Snapshot>(Snapshot{setup});
    std::uint64_t revision = 0;
    std::shared_ptr<const LoadSession> session;
    /// What `session` was made from.
    Setup session_setup = setup;

    /// A reload is what reports the packs' own problems.
    const std::shared_ptr<const LoadSession>& current_session() {
        if (!session || !session_setup.is_same_as(setup)) {
            session = setup.open(options).session;
            session_setup = setup;
        }
        return session;
    }

    [[nodiscard]] const ModelEntry* find(const ModelRequest& request) const {
        const auto found = published->models.find(request);
        return found == published->models.end() ? nullptr : &found->second;
    }

    Error absence(const ModelRequest& request) {
        return Error(explain_absence(request, *published, *current_session(), setup.pipelines(),
                                     options.scan));
    }

    void remember(const ModelRequest& request) {
        if (!was_asked.contains(request)) {
            asked.push_back(request);
            was_asked.insert(request);
        }
    }

    Result<ModelPtr> load(const ModelRequest& request);

    /// Applies the loads and unloads that came while a snapshot was being prepared.
    void catch_up(Snapshot& prepared) const {
        for (const ModelRequest& request : prepared.unscanned) {
            if (!was_asked.contains(request)) {
                prepared.models.erase(request);
            }
        }
        for (const ModelRequest& request : asked) {
            const ModelEntry* entry = find(request);
            if (entry != nullptr && prepared.models.try_emplace(request, *entry).second) {
                add_to_atlas({entry, 1}, *prepared.atlas);
            }
        }
    }

    /// Needs no lock, and must not hold it.
    void log(const std::vector<Diagnostic>& problems) const {
        for (const Diagnostic& problem : problems) {
            if (options.log) {
                std::ignore = guarded([&] { options.log(problem); });
            }
        }
    }
};

Library::Library(LibraryOptions options) {
    if (!options.executor) {
        options.executor = make_thread_pool();
    }
    state_ = std::make_unique<State>(std::move(options));
}

Library::~Library() = default;

void Library::add_pack(const std::filesystem::path& path, PackOptions options) {
    const std::scoped_lock lock(state_->mutex);
    state_->setup.add(path, std::move(options));
}

void Library::add_pack(SourcePtr source, PackOptions options) {
    const std::scoped_lock lock(state_->mutex);
    state_->setup.add(std::move(source), std::move(options));
}

void Library::clear_packs() {
    const std::scoped_lock lock(state_->mutex);
    state_->setup.clear();
}

Result<Key> Library::add_file(const std::filesystem::path& file) {
    const std::scoped_lock lock(state_->mutex);
    return guarded([&] { return state_->setup.add_file(file); });
}

PipelineRegistry& Library::pipelines() { return state_->setup.pipelines(); }

std::shared_ptr<Library::Snapshot> Library::prepare(const ProgressFunction& progress) const {
    std::unique_lock lock(state_->mutex);
    auto snapshot = std::make_shared<Snapshot>(Snapshot{state_->setup});
    const std::vector<ModelRequest> asked = state_->asked;
    Snapshot earlier = *state_->published;
    lock.unlock();

    const Result<bool> done = guarded([&] {
        scan_packs(*snapshot, state_->options);
        std::ranges::copy_if(asked, std::back_inserter(snapshot->unscanned),
                             [&](const ModelRequest& request) {
                                 return request.options != ModelOptions{} ||
                                        !std::ranges::binary_search(snapshot->scanned, request.key,
                                                                    {}, &ModelRequest::key);
                             });
        return load_models(*snapshot, earlier, progress);
    });
    if (!done) {
        // Something beyond one file failed, such as the host's callback. What is published stays.
        earlier.report = {.diagnostics = {done.error()}};
        *snapshot = std::move(earlier);
    }
    return done.value_or(true) ? snapshot : nullptr;
}

std::vector<ModelPtr> Library::replacements(const Snapshot& prepared) const {
    const std::scoped_lock lock(state_->mutex);
    std::vector<ModelPtr> models;
    for (const auto& [request, entry] : prepared.models) {
        const ModelEntry* old = state_->find(request);
        const Result<ModelPtr>& model = entry.outcome.model;
        if (model && old != nullptr && old->model().value_or(ModelPtr()) != *model) {
            models.push_back(*model);
        }
    }
    return models;
}

ReloadReport Library::publish(std::shared_ptr<Snapshot> prepared) {
    if (!prepared) {
        return {};
    }
    ReloadReport report = prepared->report;
    Setup session_setup = prepared->setup;
    std::unique_lock lock(state_->mutex);
    state_->catch_up(*prepared);
    state_->session = prepared->session;
    state_->session_setup = std::move(session_setup);
    std::swap(state_->published, prepared);
    ++state_->revision;
    lock.unlock();
    state_->log(report.diagnostics);
    return report;
}

bool Library::has_changes() const {
    std::unique_lock lock(state_->mutex);
    Snapshot now{state_->setup};
    const std::shared_ptr<const Snapshot> published = state_->published;
    std::vector<std::shared_ptr<const ReadLog>> logs;
    for (const auto& [request, entry] : published->models) {
        logs.push_back(entry.outcome.reads);
    }
    lock.unlock();

    return guarded([&] {
               scan_packs(now, state_->options);
               ChangeFinder changes(now.session->packs());
               return (published->session && now.scanned != published->scanned) ||
                      std::ranges::any_of(
                          logs, [&](const auto& log) { return changes.has_changed(*log); });
           })
        .value_or(true);
}

Result<ModelPtr> Library::State::load(const ModelRequest& request) {
    std::unique_lock lock(mutex);
    if (const ModelEntry* known = find(request); known != nullptr && known->model()) {
        remember(request);
        return known->model();
    }
    const std::shared_ptr<const LoadSession> packs = current_session();
    lock.unlock();
    ModelEntry fresh{LoggedLoad::run(*packs, request), {}, packs->packs().pack_of(request.key)};
    const bool is_absent =
        !fresh.outcome.model && (fresh.outcome.reads->missed(request.key) ||
                                 packs->router().resolve(request.key) == nullptr);
    const std::vector<Diagnostic> problems = problems_of(fresh.outcome, true);

    lock.lock();
    if (is_absent) {
        return absence(request);
    }
    remember(request);
    // Another thread may have loaded it meanwhile, and then that one's model stands.
    if (const ModelEntry* known = find(request); known == nullptr || !known->model()) {
        add_to_atlas({&fresh, 1}, *published->atlas);
        published->models.insert_or_assign(request, std::move(fresh));
    }
    Result<ModelPtr> model = find(request)->model();
    lock.unlock();
    log(problems);
    return model;
}

Result<ModelPtr> Library::load(const ModelRequest& request) {
    return guarded([&] { return or_throw(state_->load(request)); });
}

void Library::unload(const ModelRequest& request) {
    const std::scoped_lock lock(state_->mutex);
    if (state_->was_asked.erase(request) > 0) {
        std::erase(state_->asked, request);
    }
    state_->published->models.erase(request);
}

Result<Animations> Library::load_animations(const Key& file) {
    return guarded([&] {
        const std::shared_ptr<const LoadSession> packs = session();
        LoadContext context(*packs, {{}, {.animations = {file}}});
        Result<Animations> animations = context.load_animations(file);
        state_->log(context.diagnostics());
        return or_throw(std::move(animations));
    });
}

bool Library::has_model(const ModelRequest& request) const {
    const std::scoped_lock lock(state_->mutex);
    const ModelEntry* entry = state_->find(request);
    return entry != nullptr && entry->model().has_value();
}

Result<ModelPtr> Library::model(const ModelRequest& request) const {
    return guarded([&] {
        const std::scoped_lock lock(state_->mutex);
        const ModelEntry* entry = state_->find(request);
        return or_throw(entry != nullptr ? entry->model() : state_->absence(request));
    });
}

std::vector<Diagnostic> Library::diagnostics(const ModelRequest& request) const {
    const std::scoped_lock lock(state_->mutex);
    const ModelEntry* entry = state_->find(request);
    return entry != nullptr ? problems_of(entry->outcome, static_cast<bool>(entry->last_good))
                            : std::vector<Diagnostic>();
}

std::vector<std::filesystem::path> Library::files(const ModelRequest& request) const {
    std::unique_lock lock(state_->mutex);
    const ModelEntry* entry = state_->find(request);
    if (entry == nullptr) {
        return {};
    }
    const std::shared_ptr<const ReadLog> reads = entry->outcome.reads;
    const std::shared_ptr<const LoadSession> session = state_->current_session();
    lock.unlock();

    std::set<std::filesystem::path> paths;
    for (const Key& key : reads->files_read()) {
        paths.insert(session->packs().on_disk(key));
    }
    paths.erase(std::filesystem::path());
    return {paths.begin(), paths.end()};
}

std::vector<Key> Library::models() const {
    const std::scoped_lock lock(state_->mutex);
    std::set<Key> keys;
    for (const auto& [request, entry] : state_->published->models) {
        if (entry.model()) {
            keys.insert(request.key);
        }
    }
    return {keys.begin(), keys.end()};
}

Result<std::vector<Key>> Library::available_models() const {
    return guarded([this] {
        std::vector<Key> keys = session()->packs().list();
        std::erase_if(keys,
                      [this](const Key& key) { return !state_->setup.pipelines().is_model(key); });
        return keys;
    });
}

std::uint64_t Library::revision() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->revision;
}

std::shared_ptr<Atlas> Library::atlas() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->published->atlas;
}

std::shared_ptr<const LoadSession> Library::session() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->current_session();
}

const LibraryOptions& Library::options() const { return state_->options; }

} // namespace cubist
