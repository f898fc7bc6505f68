#pragma once

#include "cubist/geyser/convert.hpp"
#include "formats/java/atlases.hpp"
#include "formats/java/unbaked_model.hpp"
#include "geyser/notes.hpp"

#include <mutex>
#include <unordered_set>

namespace cubist::geyser {

/// A load session keeps all that it reads. This replaces it whenever that passes a budget, so
/// memory follows the largest model and not the pack.
class Sessions {
public:
    Sessions(std::vector<SourcePtr> sources, const Options& options, bool keep_pixels);

    [[nodiscard]] std::shared_ptr<const LoadSession> current();

    /// Counts something that a session holds, once.
    void charge(const LoadSession& holder, const void* object, std::size_t bytes);

private:
    std::vector<SourcePtr> sources_;
    const Options& options_;
    bool keep_pixels_;
    std::mutex mutex_;
    std::shared_ptr<const LoadSession> session_;
    std::unordered_set<const void*> charged_;
    std::size_t bytes_ = 0;
    std::size_t largest_ = 0;
};

/// What one task reads through.
class Reader {
public:
    Reader(Sessions& sessions, const Key& subject)
        : sessions_(sessions), session_(sessions.current()), context_(*session_, subject) {}

    [[nodiscard]] LoadContext& context() { return context_; }

    /// Throws a `Failure`.
    [[nodiscard]] java::UnbakedPtr model(const java::ModelReference& reference);

    /// The missing texture if it cannot be had. Throws a `Failure` if the task has no steps left.
    [[nodiscard]] java::TexturePtr sprite(const Key& id, const java::Origin& origin);

    /// Notes a failure that the task survives.
    void report(Diagnostic problem) { context_.report(std::move(problem)); }

    /// Passes on which models it read, and what was wrong with any file.
    void sign_off(Notes& notes) const;

private:
    Sessions& sessions_;
    std::shared_ptr<const LoadSession> session_;
    LoadContext context_;
    std::set<Key> models_;
};

/// What every step of a conversion works with.
class Inputs {
public:
    /// `given` has an executor. Throws a `Failure` if a pack does not open.
    explicit Inputs(const Options& given);

    /// Runs tasks in parallel, and tells the host how far they are.
    void run(std::string_view stage, std::size_t count, FunctionRef<void(std::size_t)> task) const;

    const Options& options;
    Notes notes;
    SourcePtr source;
    std::vector<SourcePtr> beneath;
    /// What lies beneath the pack alone, and the pack alone.
    PackStack game;
    PackStack pack;
    /// All the packs, with textures measured or decoded; and the same for those beneath.
    Sessions measured;
    Sessions decoded;
    Sessions original;
    Sessions original_decoded;
};

/// The files under `folder` that end in `.json`. An empty `name_space` means all.
[[nodiscard]] std::vector<Key> json_files(const PackStack& packs, std::string_view folder,
                                          std::string_view name_space = "minecraft");

} // namespace cubist::geyser
