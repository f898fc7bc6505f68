#pragma once

#include "cubist/blocks/block_state.hpp"
#include "state/timeline.hpp"
#include "state/tweaks.hpp"

namespace viewer {

/// The model under inspection, as one instance or a crowd. While its request does not load, the
/// last version that did stays in the scene.
class Subject {
public:
    /// What the panels list, gathered once for each version of the model.
    struct Contents {
        std::string format;
        std::vector<std::string> playable;
        std::vector<std::string> variables;
        cubist::blocks::StateValues states;
        /// Around one instance at rest.
        cubist::Bounds rest;
    };

    Subject(cubist::Scene& scene, const cubist::Backend& backend, cubist::ModelRequest request);
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    ~Subject();

    [[nodiscard]] const cubist::ModelRequest& request() const { return request_; }
    [[nodiscard]] const Cast& cast() const { return cast_; }
    [[nodiscard]] const Contents& contents() const { return contents_; }
    [[nodiscard]] Timeline& timeline() { return timeline_; }
    [[nodiscard]] Tweaks& tweaks() { return tweaks_; }

    /// Whether an earlier version shows, because the request no longer loads.
    [[nodiscard]] bool is_stale() const {
        return cast_.model && problems_ != problems_when_loaded_;
    }
    /// The error that stops it from loading, if there is one, comes first.
    [[nodiscard]] const std::vector<cubist::Diagnostic>& problems() const { return problems_; }

    /// Takes up a reload.
    void refresh();
    void set_options(cubist::ModelOptions options);
    void reset_variables();
    /// Plays the clip or controller that follows the one that is playing.
    void play_next();

    [[nodiscard]] std::size_t crowd_size() const { return crowd_size_; }
    /// Fewer for a model of many triangles.
    [[nodiscard]] std::size_t largest_crowd() const;
    void set_crowd_size(std::size_t size);

    /// Tight around one instance as it is posed now, or around a crowd at rest.
    [[nodiscard]] cubist::Bounds bounds() const;

    /// Whether it changes as time passes, physics aside.
    [[nodiscard]] bool is_animated() const;

    [[nodiscard]] std::optional<cubist::BoneIndex> selected_bone() const { return selected_bone_; }
    void select_bone(std::optional<cubist::BoneIndex> bone) { selected_bone_ = bone; }

private:
    [[nodiscard]] cubist::Result<void> make_instances();
    void take(const cubist::ModelPtr& model);
    void remove_instances();

    const cubist::Backend& backend_;
    cubist::ModelRequest request_;
    Cast cast_;
    Timeline timeline_{cast_};
    Tweaks tweaks_{cast_};
    Contents contents_;
    std::vector<cubist::Diagnostic> problems_;
    std::vector<cubist::Diagnostic> problems_when_loaded_;
    std::size_t crowd_size_ = 1;
    bool needs_instances_ = true;
    cubist::Bounds crowd_bounds_;
    std::optional<cubist::BoneIndex> selected_bone_;
};

} // namespace viewer
