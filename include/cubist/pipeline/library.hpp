#pragma once

#include "cubist/base/progress.hpp"
#include "cubist/blocks/mesher.hpp"
#include "cubist/loading/load_session.hpp"
#include "cubist/pipeline/pipeline_registry.hpp"
#include "cubist/texture/atlas.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace cubist {

/// Which models a reload loads, besides those that were asked for by `Library::load`.
enum class Scan : std::uint8_t {
    /// Those that the packs' `model_proxy.json` files select.
    proxy,
    everything,
    nothing
};

struct LibraryOptions {
    Limits limits;
    Scan scan = Scan::proxy;
    /// A server that only poses and picks needs no pixels.
    bool keep_pixels = true;
    /// Selects the packs' overlays. Unless it is given, it is that of the game's jar beneath them.
    std::optional<int> pack_format;
    /// A thread pool of cubist's own, if null.
    std::shared_ptr<Executor> executor;
    /// Hears of each problem that `publish` or `load` makes known, on the thread that called it.
    std::function<void(const Diagnostic&)> log;
    /// The host's additions to Java Edition's loaders.
    blocks::Extensions extensions;
};

struct ReloadReport {
    /// The models that load as their files now stand. A last good version counts as failed.
    std::size_t loaded = 0;
    /// Of those, the ones that were kept because nothing that they read has changed.
    std::size_t unchanged = 0;
    /// A model that loaded before and now fails keeps its last good version, unless its file is
    /// gone.
    std::size_t failed = 0;
    /// The packs' problems and then the models', each once.
    std::vector<Diagnostic> diagnostics;
};

/// Loads models from a stack of packs and owns their atlas. It creates no instance and no GL
/// object. Any thread may call it, except as `pipelines` says.
class Library {
public:
    /// Models that are loaded but not yet published.
    struct Snapshot;

    explicit Library(LibraryOptions options = {});
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();

    /// Lays a folder or zip on top of the stack. Each reload opens it anew, and reports it if that
    /// fails.
    void add_pack(const std::filesystem::path& path, PackOptions options = {});
    void add_pack(SourcePtr source, PackOptions options = {});

    /// What is published stays until the next reload, which looks in the packs that there are by
    /// then for all that `load` was asked for.
    void clear_packs();

    /// Makes a file on disk loadable, and returns its key. If it is part of a pack, that pack is
    /// laid on top. Otherwise it can read its own folder and below, and the images and materials
    /// in a folder such as `../textures`. Other models gain nothing by it.
    [[nodiscard]] Result<Key> add_file(const std::filesystem::path& file);

    /// To add a format to. Change it only while no other thread uses the library.
    [[nodiscard]] PipelineRegistry& pipelines();

    /// Scans the packs and loads what has changed, in parallel. Nothing that is published changes,
    /// so this can run in the background. Null if it was cancelled.
    [[nodiscard]] std::shared_ptr<Snapshot> prepare(const ProgressFunction& progress = {}) const;

    /// The new versions that a snapshot has of published models. A host can hand them to its
    /// renderer over some frames, before it publishes.
    [[nodiscard]] std::vector<ModelPtr> replacements(const Snapshot& prepared) const;

    /// Replaces all models at once; null changes nothing. A scene takes them up at its next
    /// `advance`. Publish a snapshot once, and only on the library that prepared it. An older one
    /// brings its older models back until the next reload.
    ReloadReport publish(std::shared_ptr<Snapshot> prepared);

    ReloadReport reload() { return publish(prepare()); }

    /// Whether any file that a published model read or missed is now different, or a scan would now
    /// choose other models. It reads them all again, so watch large packs from another thread.
    [[nodiscard]] bool has_changes() const;

    /// Loads a model now, unless it is published already, whatever the proxy files say. Later
    /// reloads load it again. A `ModelPtr` never changes, so create an instance from the request,
    /// and not from this result, if it is to follow reloads.
    Result<ModelPtr> load(const ModelRequest& request);

    /// Takes a `load` back. Instances keep the model that they have, and a scan may publish it
    /// again.
    void unload(const ModelRequest& request);

    /// Clips and controllers to play on any model whose bones have the same names.
    [[nodiscard]] Result<Animations> load_animations(const Key& file);

    [[nodiscard]] bool has_model(const ModelRequest& request) const;

    /// A published model, or why there is none, which for a failed load is the error that stopped
    /// it. It never loads.
    [[nodiscard]] Result<ModelPtr> model(const ModelRequest& request) const;

    /// A model's problems. If this is its last good version, the error that stopped the next is
    /// first.
    [[nodiscard]] std::vector<Diagnostic> diagnostics(const ModelRequest& request) const;

    /// The files on disk that a model was made from, sorted: what to watch, and not to write over.
    [[nodiscard]] std::vector<std::filesystem::path> files(const ModelRequest& request) const;

    /// The keys of the published models, sorted.
    [[nodiscard]] std::vector<Key> models() const;

    /// The keys of all the models in the packs, loaded or not, sorted.
    [[nodiscard]] Result<std::vector<Key>> available_models() const;

    /// Grows by one at each `publish`.
    [[nodiscard]] std::uint64_t revision() const;

    /// Loads and reloads add to it. A reload starts a new one when most of it has gone out of use.
    [[nodiscard]] std::shared_ptr<Atlas> atlas() const;

    /// The packs as `load` sees them.
    [[nodiscard]] std::shared_ptr<const LoadSession> session() const;

    /// A mesher for those packs, with the library's extensions.
    [[nodiscard]] blocks::Mesher make_mesher() const {
        return blocks::Mesher(session(), options().extensions);
    }

    /// As they were given, with the executor filled in.
    [[nodiscard]] const LibraryOptions& options() const;
    [[nodiscard]] Executor& executor() const { return *options().executor; }

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cubist
