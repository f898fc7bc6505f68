#pragma once

#include "cubist/animation/playback.hpp"
#include "cubist/animation/pose.hpp"
#include "cubist/base/placement.hpp"
#include "cubist/pipeline/library.hpp"
#include "cubist/scene/backend.hpp"
#include "cubist/scene/camera.hpp"
#include "cubist/scene/instance.hpp"
#include "cubist/scene/look.hpp"
#include "cubist/scene/pose_stage.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace cubist {

/// A sound, particle or timeline entry that the last `advance` passed.
struct Event {
    Instance instance;
    /// Never null.
    std::shared_ptr<const ClipEvent> what;
    /// The name of its clip or controller. It lasts as long as `what`.
    std::string_view source;
    /// How long before the end of that advance it happened.
    float seconds_ago = 0;
};

/// Where a ray meets a posed surface.
struct Hit {
    Instance instance;
    /// The bone that weighs most there, or empty. It lasts until the scene next changes.
    std::string_view bone;
    /// In blocks, whatever the length of the ray's direction.
    double distance = 0;
    glm::dvec3 point{0};
    glm::vec3 normal{0};
};

struct PickOptions {
    double max_distance = 1e30;
    /// Says which instances can be hit, if not all: not the player's own body, for one.
    std::function<bool(Instance)> accepts;
};

/// Answers a Molang query for any instance. Several threads call it at once during `advance`, and
/// it must not call the scene.
using QueryFunction = std::function<float(Instance, std::span<const float> arguments)>;

/// Instances of models, their time and their poses. It uses no GL.
///
/// One thread at a time may change a scene, and any number may read it in between. A change to an
/// instance's pose shows after the next `advance`, which may be of 0 seconds. A call that is given
/// a stale handle, another scene's, an unknown name or a number that is not finite changes nothing,
/// and says so in its result. If it was to change a pose, the library's log hears of it too, once
/// for each kind of mistake.
class Scene {
public:
    /// The library must outlive the scene.
    explicit Scene(Library& library);
    Scene(Scene&&) noexcept;
    Scene& operator=(Scene&&) noexcept;
    ~Scene();

    // Instances

    /// The model must be published: creating never loads. The instance follows its reloads.
    Result<Instance> create_instance(const ModelRequest& model, const Transform& transform = {});
    /// An earlier instance with the same model key and instance key is removed.
    Result<Instance> create_instance(const ModelRequest& model, const Key& instance_key,
                                     const Transform& transform = {});
    /// For a model of the host's own. No reload replaces it, even if the library loaded it.
    Result<Instance> create_instance(const ModelPtr& model, const Transform& transform = {});

    /// One instance for each transform, without keys.
    Result<std::vector<Instance>> create_crowd(const ModelRequest& model,
                                               std::span<const Transform> transforms);
    Result<std::vector<Instance>> create_crowd(const ModelPtr& model,
                                               std::span<const Transform> transforms);

    [[nodiscard]] bool has_instance(Instance instance) const;
    [[nodiscard]] bool has_instance(const Key& model, const Key& instance_key) const;

    /// A default handle if there is none.
    [[nodiscard]] Instance find_instance(const Key& model, const Key& instance_key) const;
    [[nodiscard]] std::size_t instance_count() const;

    /// Null for a stale handle.
    [[nodiscard]] ModelPtr model_of(Instance instance) const;

    /// Takes it out of every backend and frees its state. What was attached to it stays where it
    /// is. False if there was no such instance.
    bool remove_instance(Instance instance);
    bool remove_instance(const Key& model, const Key& instance_key);

    // Backends

    /// A scene can serve 32 living backends.
    Result<void> add_to_renderer(Instance instance, const Backend& backend);
    Result<void> add_to_renderer(std::span<const Instance> instances, const Backend& backend);
    Result<void> remove_from_renderer(Instance instance, const Backend& backend);
    Result<void> remove_from_renderer(std::span<const Instance> instances, const Backend& backend);
    [[nodiscard]] bool is_rendering(Instance instance, const Backend& backend) const;

    // Places

    /// For an attached instance, the transform is relative to its bone.
    Result<void> set_transform(Instance instance, const Transform& transform);
    /// Moves a crowd. A stale handle is skipped, and makes the result an error.
    Result<void> set_transforms(std::span<const Instance> instances,
                                std::span<const Transform> transforms);
    /// Moves it, and what is attached to it, without the motion that would swing their hair.
    Result<void> teleport(Instance instance, const Transform& transform);
    /// As it was set. `placement` gives the place in the world.
    [[nodiscard]] Result<Transform> transform(Instance instance) const;

    /// Makes `child` follow a bone or locator of `parent`, at `offset` from it, from the next
    /// `advance` on. It is not added to the parent's backends.
    Result<void> attach(Instance child, Instance parent, std::string_view bone_or_locator,
                        const Transform& offset = {});
    /// It stays where it is.
    Result<void> detach(Instance child);
    /// A default handle if it is attached to nothing.
    [[nodiscard]] Instance parent_of(Instance child) const;

    // Playback

    /// One of the model's clips or controllers, found as `Model::find_clip` does.
    Result<void> play(Instance instance, std::string_view name, const PlayOptions& options = {});
    Result<void> play(Instance instance, std::shared_ptr<const Clip> clip,
                      const PlayOptions& options = {});
    Result<void> play(Instance instance, std::shared_ptr<const Controller> controller,
                      const PlayOptions& options = {});
    Result<void> stop(Instance instance, int layer = 0, float fade = 0);
    Result<void> set_paused(Instance instance, bool paused, int layer = 0);
    /// Fires none of the events that it skips. A controller cannot be sought.
    Result<void> seek(Instance instance, double seconds, int layer = 0);
    Result<void> set_speed(Instance instance, float speed, int layer = 0);
    Result<void> set_weight(Instance instance, float weight, int layer = 0);
    /// Nothing if the layer plays nothing.
    [[nodiscard]] std::optional<PlaybackStatus> playback(Instance instance, int layer = 0) const;

    /// Poses it at most this often, for one that is far or unseen. Its time and events keep pace.
    Result<void> set_update_interval(Instance instance, float seconds);

    // Molang

    /// Sets a variable or a query of one instance, such as `query.is_moving` or `v.mood`.
    /// Passing nothing unsets it.
    Result<void> set_variable(Instance instance, std::string_view name, std::optional<float> value);
    /// 0 until it is set.
    [[nodiscard]] Result<float> variable(Instance instance, std::string_view name) const;
    /// Answers a query for the instances on which it has not been set, and whenever it has
    /// arguments.
    Result<void> define_query(std::string_view name, QueryFunction answer);

    // The host's changes. Passing nothing takes one back.

    Result<void> override_bone(Instance instance, std::string_view bone,
                               const std::optional<BoneOverride>& change);
    Result<void> set_bone_visible(Instance instance, std::string_view bone,
                                  std::optional<bool> visible);
    Result<void> set_morph(Instance instance, std::string_view morph, std::optional<float> weight);
    /// Replaces one of the model's textures. The new one wraps and filters as the old one did.
    Result<void> set_texture(Instance instance, TextureIndex index, std::optional<Texture> texture);

    /// Shows at the next draw, with no `advance`.
    Result<void> set_look(Instance instance, const Look& look);

    /// Null takes the stage away.
    void set_stage(std::shared_ptr<PoseStage> stage);

    // Time

    /// Takes up a reload, moves time on and poses what has changed. Call it once a frame. A time
    /// that is negative or not finite counts as 0. The error is what a query or the stage threw,
    /// or a lack of memory; the scene stays usable.
    Result<void> advance(double seconds);

    /// The sum of all advances, which flipbooks run on.
    [[nodiscard]] double time() const;

    /// Those of the last advance: each instance's together, oldest first, whether it is drawn or
    /// not.
    [[nodiscard]] std::span<const Event> events() const;

    // Poses

    /// Good until the scene next changes.
    [[nodiscard]] Result<PoseView> pose(Instance instance) const;

    /// Where a bone or locator is in the world. An empty name is the instance itself.
    [[nodiscard]] Result<Placement> placement(Instance instance,
                                              std::string_view bone_or_locator = {}) const;

    /// A box along the world's axes around the posed surface, measured from `origin`. It is the one
    /// that culling uses, and may be somewhat loose.
    [[nodiscard]] Result<Bounds> bounds(Instance instance, glm::dvec3 origin = {}) const;

    /// The nearest visible triangle, from either side and whatever its texels.
    [[nodiscard]] std::optional<Hit> pick(const Ray& ray, const PickOptions& options = {}) const;

    [[nodiscard]] Library& library() const;

    /// The atlas of the reload that the instances' models came from.
    [[nodiscard]] const std::shared_ptr<Atlas>& atlas() const;

private:
    friend class DrawList;
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cubist
