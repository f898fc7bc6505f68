#include "cubist/pipeline/library.hpp"

#include "base/failure.hpp"
#include "cubist/loading/load_context.hpp"
#include "pipeline/snapshot.hpp"
#include "resource/disk_sources.hpp"
#include "resource/pack_layout.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <unordered_set>

namespace cubist {
namespace {

/// The namespace of files that are in no pack.
constexpr std::string_view loose_files = "file";

/// A pack that is opened anew for each session, or a source that is not ours to reopen.
struct Mount {
    std::filesystem::path path;
    SourcePtr source;
    PackOptions options;
};

/// All that a session is made from.
struct Setup {
    std::vector<Mount> mounts;
    PipelineRegistry pipelines = PipelineRegistry::built_in();
    std::uint64_t version = 1;

    [[nodiscard]] std::shared_ptr<const LoadSession> open(const LibraryOptions& options,
                                                          std::vector<Diagnostic>& problems) const {
        PackStack packs(options.limits, options.pack_format);
        for (const Mount& mount : mounts) {
            const Result<SourcePtr> source =
                mount.source ? mount.source : open_source(mount.path, options.limits);
            std::ranges::move(source ? packs.push(*source, mount.options)
                                     : std::vector{source.error()},
                              std::back_inserter(problems));
        }
        return std::make_shared<const LoadSession>(
            std::move(packs), std::make_shared<PipelineRegistry>(pipelines), options.executor,
            LoadSettings{options.limits, options.keep_pixels});
    }
};

void add_textures(const LoadOutcome& outcome, std::vector<const Texture*>& textures) {
    if (outcome.model) {
        for (const Texture& texture : (*outcome.model)->textures) {
            textures.push_back(&texture);
        }
    }
}

void load_all(Library::Snapshot& snapshot, const std::vector<ModelRequest>& requests) {
    std::vector<LoadOutcome> outcomes(requests.size());
    parallel_for(snapshot.session->executor(), requests.size(), [&](std::size_t index) {
        outcomes[index] = snapshot.session->load(requests[index]);
    });

    ReloadReport& report = snapshot.report;
    std::set<Diagnostic> reported;
    const auto note = [&](const Diagnostic& diagnostic) {
        if (reported.insert(diagnostic).second) {
            report.diagnostics.push_back(diagnostic);
        }
    };
    std::vector<const Texture*> textures;
    snapshot.models.reserve(requests.size());
    for (std::size_t index = 0; index < requests.size(); ++index) {
        LoadOutcome& outcome = outcomes[index];
        ++(outcome.model ? report.loaded : report.failed);
        if (!outcome.model) {
            note(outcome.model.error());
        }
        std::ranges::for_each(outcome.diagnostics, note);
        add_textures(outcome, textures);
        snapshot.models.emplace(requests[index], std::move(outcome));
    }
    snapshot.atlas->add(textures);
}

} // namespace

struct Library::State {
    LibraryOptions options;
    std::mutex mutex;
    Setup setup;
    /// What `load` was asked for, in order.
    std::vector<ModelRequest> asked;
    std::unordered_set<ModelRequest> was_asked;
    std::shared_ptr<Snapshot> published = std::make_shared<Snapshot>();
    std::shared_ptr<const LoadSession> session;
    std::uint64_t session_version = 0;

    void mount(Mount mount) {
        const std::scoped_lock lock(mutex);
        setup.mounts.push_back(std::move(mount));
        ++setup.version;
    }

    /// A folder that is mounted already stays where it is.
    void mount_once(Mount mount) {
        const std::scoped_lock lock(mutex);
        const auto is_same = [&mount](const Mount& other) {
            std::error_code code;
            return other.options.name_space == mount.options.name_space &&
                   std::filesystem::equivalent(other.path, mount.path, code);
        };
        if (std::ranges::none_of(setup.mounts, is_same)) {
            setup.mounts.push_back(std::move(mount));
            ++setup.version;
        }
    }

    /// Needs the lock. A reload is what reports the packs' own problems.
    const std::shared_ptr<const LoadSession>& current_session() {
        if (session_version != setup.version) {
            std::vector<Diagnostic> problems;
            session = setup.open(options, problems);
            session_version = setup.version;
        }
        return session;
    }

    /// Needs the lock.
    [[nodiscard]] const LoadOutcome* find(const ModelRequest& request) const {
        const auto found = published->models.find(request);
        return found == published->models.end() ? nullptr : &found->second;
    }

    /// Needs the lock.
    Error absence(const ModelRequest& request) {
        return Error(explain_absence(request, *published, *current_session(), setup.pipelines,
                                     options.scan));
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
    state_->mount({path, nullptr, std::move(options)});
}

void Library::add_pack(SourcePtr source, PackOptions options) {
    state_->mount({{}, std::move(source), std::move(options)});
}

void Library::clear_packs() {
    const std::scoped_lock lock(state_->mutex);
    state_->setup.mounts.clear();
    ++state_->setup.version;
}

Result<Key> Library::add_file(const std::filesystem::path& file) {
    return guarded([&] {
        if (!std::filesystem::is_regular_file(file)) {
            fail(file.string() + ": no such file");
        }
        const std::filesystem::path real = std::filesystem::canonical(file);
        if (std::optional<EnclosingPack> pack = find_enclosing_pack(real)) {
            state_->mount_once({pack->root});
            return pack->key;
        }
        const std::filesystem::path folder = real.parent_path();
        state_->mount_once({folder, open_surroundings(folder), {std::string(loose_files)}});
        return Key(loose_files, real.generic_string());
    });
}

PipelineRegistry& Library::pipelines() {
    ++state_->setup.version;
    return state_->setup.pipelines;
}

std::shared_ptr<Library::Snapshot> Library::prepare() const {
    std::unique_lock lock(state_->mutex);
    const Setup setup = state_->setup;
    const std::vector<ModelRequest> asked = state_->asked;
    lock.unlock();

    auto snapshot = std::make_shared<Snapshot>();
    const Result<void> done = guarded([&] {
        snapshot->session = setup.open(state_->options, snapshot->report.diagnostics);
        snapshot->setup_version = setup.version;
        std::vector<ModelRequest> requests =
            scan_packs(*snapshot, state_->options.scan, setup.pipelines);
        const std::size_t scanned = requests.size();
        for (const ModelRequest& request : asked) {
            if (request.options != ModelOptions{} ||
                !std::ranges::binary_search(std::span(requests).first(scanned), request.key, {},
                                            &ModelRequest::key)) {
                requests.push_back(request);
            }
        }
        load_all(*snapshot, requests);
    });
    if (!done) {
        snapshot->report.diagnostics.push_back(done.error());
    }
    return snapshot;
}

ReloadReport Library::publish(std::shared_ptr<Snapshot> prepared) {
    const std::scoped_lock lock(state_->mutex);
    // Models that were first loaded while the snapshot was being prepared stay.
    for (const ModelRequest& request : state_->asked) {
        if (const LoadOutcome* outcome = state_->find(request)) {
            prepared->models.try_emplace(request, *outcome);
        }
    }
    state_->session = prepared->session;
    state_->session_version = prepared->setup_version;
    state_->published = std::move(prepared);
    return state_->published->report;
}

Result<ModelPtr> Library::load(const ModelRequest& request) {
    std::unique_lock lock(state_->mutex);
    const LoadOutcome* known = state_->find(request);
    const std::shared_ptr<const LoadSession> session = state_->current_session();
    std::optional<LoadOutcome> outcome;
    if (known == nullptr || !known->model) {
        lock.unlock();
        outcome = session->load(request);
        lock.lock();
        if (!outcome->model && !session->packs().contains(request.key) &&
            (outcome->model.error().message == "no such file" ||
             session->router().resolve(request.key) == nullptr)) {
            return state_->absence(request);
        }
    }

    if (state_->was_asked.insert(request).second) {
        state_->asked.push_back(request);
    }
    const auto [entry, is_new] = state_->published->models.try_emplace(request);
    if (outcome && (is_new || !entry->second.model)) {
        std::vector<const Texture*> textures;
        add_textures(*outcome, textures);
        state_->published->atlas->add(textures);
        entry->second = std::move(*outcome);
    }
    return entry->second.model;
}

Result<Animations> Library::load_animations(const Key& file) {
    const std::shared_ptr<const LoadSession> packs = session();
    return LoadContext(*packs, {}).load_animations(file);
}

bool Library::has_model(const ModelRequest& request) const {
    const std::scoped_lock lock(state_->mutex);
    const LoadOutcome* outcome = state_->find(request);
    return outcome != nullptr && outcome->model.has_value();
}

Result<ModelPtr> Library::model(const ModelRequest& request) const {
    const std::scoped_lock lock(state_->mutex);
    const LoadOutcome* outcome = state_->find(request);
    return outcome != nullptr ? outcome->model : state_->absence(request);
}

std::vector<Diagnostic> Library::diagnostics(const ModelRequest& request) const {
    const std::scoped_lock lock(state_->mutex);
    const LoadOutcome* outcome = state_->find(request);
    return outcome != nullptr ? outcome->diagnostics : std::vector<Diagnostic>();
}

std::vector<Key> Library::models() const {
    const std::scoped_lock lock(state_->mutex);
    std::set<Key> keys;
    for (const auto& [request, outcome] : state_->published->models) {
        if (outcome.model) {
            keys.insert(request.key);
        }
    }
    return {keys.begin(), keys.end()};
}

Result<std::vector<Key>> Library::available_models() const {
    return guarded([this] {
        std::vector<Key> keys = session()->packs().list();
        std::erase_if(keys,
                      [this](const Key& key) { return !state_->setup.pipelines.is_model(key); });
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
