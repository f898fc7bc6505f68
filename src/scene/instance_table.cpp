#include "scene/instance_table.hpp"

#include "base/failure.hpp"

#include <algorithm>
#include <atomic>

namespace cubist {
namespace {

template <class Value>
void swap_and_pop(std::vector<Value>& values, std::size_t index) {
    if (index + 1 < values.size()) {
        values[index] = std::move(values.back());
    }
    values.pop_back();
}

/// So that growing to that size later cannot fail.
template <class Value>
void make_room(std::vector<Value>& values, std::size_t size) {
    if (size > values.capacity()) {
        values.reserve(std::max(size, 2 * values.capacity()));
    }
}

/// Far from every other table's, so that one scene's handles name nothing in the next.
std::uint32_t fresh_generation() {
    constexpr std::uint32_t golden_share = 0x9E3779B9;
    static std::atomic<std::uint32_t> tables = 0;
    return (++tables * golden_share) | 1U;
}

} // namespace

InstanceTable::InstanceTable(const Limits& limits)
    : limits_(limits), first_generation_(fresh_generation()) {}

Group& InstanceTable::add_group(std::optional<ModelRequest> request, const ModelPtr& model) {
    return *groups_.emplace_back(std::make_unique<Group>(
        Group{std::move(request), std::make_unique<BoundModel>(model, limits_)}));
}

Group& InstanceTable::group_for(const ModelRequest& request, const ModelPtr& model) {
    Group*& group = groups_by_request_[request];
    group = group != nullptr ? group : &add_group(request, model);
    return *group;
}

Group& InstanceTable::group_for(const ModelPtr& model) {
    Group*& group = keyless_groups_[model.get()];
    group = group != nullptr ? group : &add_group(std::nullopt, model);
    return *group;
}

Instance InstanceTable::add(Group& group, const Transform& transform) {
    constexpr std::uint64_t odd_multiplier = 0xD1342543DE82EF95;
    Animator animator(*group.bound, ++created_ * odd_multiplier);
    const std::size_t size = group.size() + 1;
    const std::size_t matrices = size * group.model().skeleton.palette_size();
    make_room(group.animators, size);
    make_room(group.transforms, size);
    make_room(group.states, size);
    make_room(group.palettes, matrices);
    make_room(slots_, slots_.size() + 1);
    make_room(free_slots_, slots_.size() + 1);

    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.push_back({.generation = first_generation_});
    }
    Slot& slot = slots_[free_slots_.back()];
    const Instance instance{free_slots_.back(), slot.generation};
    free_slots_.pop_back();

    slot.member = {&group, static_cast<std::uint32_t>(group.size())};
    group.animators.push_back(std::move(animator));
    group.transforms.push_back(transform);
    group.states.push_back({.placement = Placement::of(transform), .handle = instance});
    group.palettes.resize(matrices);
    return instance;
}

void InstanceTable::name(Instance instance, const Key& model, const Key& instance_key) {
    names_by_instance_[instance] = names_.insert_or_assign({model, instance_key}, instance).first;
}

void InstanceTable::remove(Instance instance) {
    const auto [group, index] = at(instance);
    const std::size_t last = group->size() - 1;
    if (index != last) {
        std::ranges::copy(group->palette(last), group->palette(index).begin());
        slots_[group->states[last].handle.slot].member.index = index;
    }
    swap_and_pop(group->states, index);
    swap_and_pop(group->transforms, index);
    swap_and_pop(group->animators, index);
    group->palettes.resize(last * group->model().skeleton.palette_size());

    // Generation 0 is the default handle's.
    slots_[instance.slot] = {.generation = std::max(instance.generation + 1, 1U)};
    free_slots_.push_back(instance.slot);
    if (const auto named = names_by_instance_.extract(instance)) {
        names_.erase(named.mapped());
    }
}

void InstanceTable::drop_empty_groups() {
    std::erase_if(groups_, [this](const std::unique_ptr<Group>& group) {
        if (group->size() > 0) {
            return false;
        }
        if (group->request) {
            groups_by_request_.erase(*group->request);
        } else {
            keyless_groups_.erase(&group->model());
        }
        return true;
    });
}

Instance InstanceTable::find(const Key& model, const Key& instance_key) const {
    const auto named = names_.find({model, instance_key});
    return named == names_.end() ? Instance{} : named->second;
}

Member InstanceTable::at(Instance instance) const {
    const std::optional<Member> member = find(instance);
    if (!member) {
        fail_stale();
    }
    return *member;
}

void InstanceTable::fail_stale() { fail("no such instance; it may have been removed"); }

} // namespace cubist
