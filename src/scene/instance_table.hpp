#pragma once

#include "animation/poser.hpp"
#include "cubist/scene/scene.hpp"

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

namespace cubist {

/// What every frame reads of an instance.
struct InstanceState {
    Placement placement;
    PoseExtent extent;
    Instance handle;
    /// One bit for each backend that draws it.
    std::uint32_t backends = 0;
    float update_interval = 0;
    float since_update = 0;
    Look look;
    /// Its clips have moved since it was posed.
    bool is_stale = false;
    /// The host has changed it, so it is posed whatever its interval.
    bool is_touched = true;
    bool jumped = true;
    bool is_staged = false;
    bool is_attached = false;

    [[nodiscard]] Bounds bounds_from(glm::dvec3 origin) const {
        return extent.bounds.transformed(placement.relative_to(origin));
    }
};

/// The instances of one model, side by side in arrays without gaps.
struct Group {
    /// Nothing for a host's own model.
    std::optional<ModelRequest> request;
    std::unique_ptr<BoundModel> bound;
    /// The host's functions, by slot.
    std::vector<const QueryFunction*> queries;

    std::vector<InstanceState> states;
    std::vector<Transform> transforms;
    std::vector<Animator> animators;
    std::vector<Affine> palettes;

    [[nodiscard]] const Model& model() const { return *bound->model; }
    [[nodiscard]] std::size_t size() const { return states.size(); }

    [[nodiscard]] std::span<Affine> palette(std::size_t index) {
        const std::size_t matrices = model().skeleton.palette_size();
        return {palettes.data() + index * matrices, matrices};
    }
    [[nodiscard]] PoseView pose(std::size_t index) {
        return animators[index].view(model(), palette(index));
    }
};

/// Where an instance is, until the next is created or removed.
struct Member {
    Group* group = nullptr;
    std::uint32_t index = 0;

    [[nodiscard]] InstanceState& state() const { return group->states[index]; }
    [[nodiscard]] Transform& transform() const { return group->transforms[index]; }
    [[nodiscard]] Animator& animator() const { return group->animators[index]; }
    [[nodiscard]] BoundModel& bound() const { return *group->bound; }
    [[nodiscard]] const Model& model() const { return group->model(); }
};

/// Owns a scene's instances, and leads from handles and keys to them.
class InstanceTable {
public:
    explicit InstanceTable(const Limits& limits);

    [[nodiscard]] std::span<const std::unique_ptr<Group>> groups() const { return groups_; }
    [[nodiscard]] std::size_t size() const { return slots_.size() - free_slots_.size(); }

    [[nodiscard]] Group& group_for(const ModelRequest& request, const ModelPtr& model);
    [[nodiscard]] Group& group_for(const ModelPtr& model);

    /// The new instance is last in its group, and not posed yet. If it throws, nothing has changed.
    Instance add(Group& group, const Transform& transform);
    void name(Instance instance, const Key& model, const Key& instance_key);
    void remove(Instance instance);

    /// Lets go of the models that have no instances left.
    void drop_empty_groups();

    [[nodiscard]] std::optional<Member> find(Instance instance) const {
        const bool exists = instance.slot < slots_.size() &&
                            slots_[instance.slot].generation == instance.generation &&
                            slots_[instance.slot].member.group != nullptr;
        return exists ? std::optional(slots_[instance.slot].member) : std::nullopt;
    }
    [[nodiscard]] Instance find(const Key& model, const Key& instance_key) const;

    /// Throws a `Failure` for a stale handle.
    [[nodiscard]] Member at(Instance instance) const;
    [[noreturn]] static void fail_stale();

private:
    using Names = std::map<std::pair<Key, Key>, Instance>;

    struct Slot {
        Member member;
        std::uint32_t generation = 0;
    };

    Group& add_group(std::optional<ModelRequest> request, const ModelPtr& model);

    Limits limits_;
    std::uint32_t first_generation_;
    std::vector<std::unique_ptr<Group>> groups_;
    std::unordered_map<ModelRequest, Group*> groups_by_request_;
    std::unordered_map<const Model*, Group*> keyless_groups_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_slots_;
    Names names_;
    std::unordered_map<Instance, Names::iterator> names_by_instance_;
    /// Seeds each instance's random numbers.
    std::uint64_t created_ = 0;
};

} // namespace cubist
