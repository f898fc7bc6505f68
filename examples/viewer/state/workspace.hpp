#pragma once

#include "cubist/scene/scene.hpp"
#include "state/files.hpp"

#include <chrono>
#include <future>

namespace viewer {

/// A stack of packs and a scene of their models. It reloads them, in the background, when a file
/// that they read changes.
class Workspace {
public:
    /// Later packs lie on top.
    Workspace(std::vector<Pack> packs, const cubist::LibraryOptions& options);

    [[nodiscard]] cubist::Library& library() { return library_; }
    [[nodiscard]] cubist::Scene& scene() { return scene_; }

    /// Of the last reload.
    [[nodiscard]] const std::vector<cubist::Diagnostic>& problems() const { return problems_; }

    /// The keys of all the models in the packs, folder by folder. It is another list after each
    /// change.
    [[nodiscard]] const std::shared_ptr<const std::vector<cubist::Key>>& models() const {
        return models_;
    }

    /// Makes the list anew, once a file has been added to the library.
    void list_models();

    void request_reload() { is_reload_wanted_ = true; }
    /// Whether one that was requested is still under way.
    [[nodiscard]] bool is_reloading() const { return is_reload_wanted_ || is_reloading_; }

    /// Call it once a frame. True when it has just published a reload.
    [[nodiscard]] bool poll();

private:
    using Clock = std::chrono::steady_clock;

    struct Look {
        /// Null if nothing has changed.
        std::shared_ptr<cubist::Library::Snapshot> snapshot;
        Clock::time_point next;
    };

    [[nodiscard]] Look look(bool is_forced) const;
    void publish(std::shared_ptr<cubist::Library::Snapshot> snapshot);

    cubist::Library library_;
    cubist::Scene scene_{library_};
    std::vector<cubist::Diagnostic> problems_;
    std::shared_ptr<const std::vector<cubist::Key>> models_;
    bool is_reload_wanted_ = false;
    bool is_reloading_ = false;
    Clock::time_point next_look_;
    /// Last, so that it is waited for while the library still lives.
    std::future<Look> look_;
};

} // namespace viewer
