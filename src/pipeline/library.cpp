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
    LibraryOptions options;
    /// Guards all that follows.
    std::mutex mutex;
    Setup setup;
    /// What `load` was asked for, in order.
    std::vector<ModelRequest> asked;
    std::unordered_set<ModelRequest> was_asked;
    std::shared_ptr<Snapshot> published = std::make_shared<Snapshot>();
    std::shared_ptr<const LoadSession> session;
    std::uint64_t session_version = 0;

    /// A reload is what reports the packs' own problems.
    const std::shared_ptr<const LoadSession>& current_session() {
        if (session_version != setup.version()) {
            std::vector<Diagnostic> problems;
            session = setup.open(options, problems);
            session_version = setup.version();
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
        if (was_asked.insert(request).second) {
            asked.push_back(request);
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

Library::Library(LibraryOptions options) : state_(std::make_unique<State>()) {
    if (!options.executor) {
        options.executor = make_thread_pool();
    }
    state_->options = std::move(options);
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
    state_->asked.clear();
    state_->was_asked.clear();
}

Result<Key> Library::add_file(const std::filesystem::path& file) {
    const std::scoped_lock lock(state_->mutex);
    return guarded([&] { return state_->setup.add_file(file); });
}

PipelineRegistry& Library::pipelines() { return state_->setup.change_pipelines(); }

std::shared_ptr<Library::Snapshot> Library::prepare(const ReloadProgress& progress) const {
    std::unique_lock lock(state_->mutex);
    const Setup setup = state_->setup;
    const std::vector<ModelRequest> asked = state_->asked;
    ModelEntries previous = state_->published->models;
    const bool loaders_changed = state_->published->pipelines_version != setup.pipelines_version();
    lock.unlock();
    for (auto& [request, entry] : previous) {
        entry.outcome.reads = loaders_changed ? nullptr : entry.outcome.reads;
    }

    auto snapshot = std::make_shared<Snapshot>();
    const Result<bool> done = guarded([&] {
        snapshot->session = setup.open(state_->options, snapshot->report.diagnostics);
        snapshot->setup_version = setup.version();
        snapshot->pipelines_version = setup.pipelines_version();
        std::vector<ModelRequest> requests =
            scan_packs(*snapshot, state_->options.scan, setup.pipelines());
        const std::size_t scanned = requests.size();
        std::ranges::copy_if(asked, std::back_inserter(requests), [&](const ModelRequest& request) {
            return request.options != ModelOptions{} ||
                   !std::ranges::binary_search(std::span(requests).first(scanned), request.key, {},
                                               &ModelRequest::key);
        });
        return load_models(*snapshot, requests, previous, progress);
    });
    if (!done) {
        // Something beyond one file failed, such as a source's listing. What is published stays.
        snapshot->models = std::move(previous);
        snapshot->report.diagnostics.push_back(done.error());
    }
    return done.value_or(true) ? snapshot : nullptr;
}

ReloadReport Library::publish(std::shared_ptr<Snapshot> prepared) {
    if (!prepared) {
        return {};
    }
    std::unique_lock lock(state_->mutex);
    // Models that were first loaded while the snapshot was being prepared stay.
    for (const ModelRequest& request : state_->asked) {
        if (const ModelEntry* entry = state_->find(request)) {
            prepared->models.try_emplace(request, *entry);
        }
    }
    state_->session = prepared->session;
    state_->session_version = prepared->setup_version;
    ReloadReport report = prepared->report;
    std::swap(state_->published, prepared);
    lock.unlock();
    state_->log(report.diagnostics);
    return report;
}

bool Library::has_changes() const {
    std::unique_lock lock(state_->mutex);
    const Setup setup = state_->setup;
    std::vector<std::shared_ptr<const ReadLog>> logs;
    for (const auto& [request, entry] : state_->published->models) {
        logs.push_back(entry.outcome.reads);
    }
    lock.unlock();

    return guarded([&] {
               std::vector<Diagnostic> problems;
               const std::shared_ptr<const LoadSession> now = setup.open(state_->options, problems);
               ChangeFinder changes(now->packs());
               return std::ranges::any_of(
                   logs, [&](const auto& log) { return !log || changes.has_changed(*log); });
           })
        .value_or(true);
}

Result<ModelPtr> Library::load(const ModelRequest& request) {
    std::unique_lock lock(state_->mutex);
    if (const ModelEntry* known = state_->find(request); known != nullptr && known->model()) {
        state_->remember(request);
        return known->model();
    }
    const std::shared_ptr<const LoadSession> session = state_->current_session();
    lock.unlock();
    ModelEntry fresh{session->load(request)};
    const bool is_absent = !fresh.outcome.model && !session->packs().contains(request.key) &&
                           (fresh.outcome.model.error().message == "no such file" ||
                            session->router().resolve(request.key) == nullptr);
    if (!is_absent) {
        state_->log(problems_of(fresh.outcome, true));
    }

    lock.lock();
    if (is_absent) {
        return state_->absence(request);
    }
    state_->remember(request);
    // Another thread may have loaded it meanwhile, and then that one's model stands.
    const auto [entry, is_new] = state_->published->models.try_emplace(request);
    if (is_new || !entry->second.model()) {
        add_to_atlas({&fresh, 1}, *state_->published->atlas);
        entry->second = std::move(fresh);
    }
    return entry->second.model();
}

void Library::unload(const ModelRequest& request) {
    const std::scoped_lock lock(state_->mutex);
    if (state_->was_asked.erase(request) > 0) {
        std::erase(state_->asked, request);
    }
    state_->published->models.erase(request);
}

Result<Animations> Library::load_animations(const Key& file) {
    const std::shared_ptr<const LoadSession> packs = session();
    return LoadContext(*packs, {}).load_animations(file);
}

bool Library::has_model(const ModelRequest& request) const {
    const std::scoped_lock lock(state_->mutex);
    const ModelEntry* entry = state_->find(request);
    return entry != nullptr && entry->model().has_value();
}

Result<ModelPtr> Library::model(const ModelRequest& request) const {
    const std::scoped_lock lock(state_->mutex);
    const ModelEntry* entry = state_->find(request);
    return entry != nullptr ? entry->model() : state_->absence(request);
}

std::vector<Diagnostic> Library::diagnostics(const ModelRequest& request) const {
    const std::scoped_lock lock(state_->mutex);
    const ModelEntry* entry = state_->find(request);
    return entry != nullptr ? problems_of(entry->outcome, static_cast<bool>(entry->last_good))
                            : std::vector<Diagnostic>();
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

std::shared_ptr<Atlas> Library::atlas() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->published->atlas;
}

std::shared_ptr<const LoadSession> Library::session() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->current_session();
}

const std::shared_ptr<Executor>& Library::executor() const { return state_->options.executor; }

} // namespace cubist
