#include "scene/scene_state.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace cubist {

Scene::Scene(Library& library) : state_(std::make_unique<State>(library)) {}

Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

Result<Instance> Scene::create_instance(const ModelRequest& model, const Transform& transform) {
    return create_instance(model, Key(), transform);
}

Result<Instance> Scene::create_instance(const ModelRequest& model, const Key& instance_key,
                                        const Transform& transform) {
    return guarded([&] {
        const Instance instance = state_->create(state_->group_for(model), {&transform, 1}).front();
        if (!instance_key.empty()) {
            remove_instance(model.key, instance_key);
            state_->table.name(instance, model.key, instance_key);
        }
        return instance;
    });
}

Result<Instance> Scene::create_instance(const ModelPtr& model, const Transform& transform) {
    return guarded([&] {
        return Instance(state_->create(state_->table.group_for(model), {&transform, 1})[0]);
    });
}

Result<std::vector<Instance>> Scene::create_crowd(const ModelRequest& model,
                                                  std::span<const Transform> transforms) {
    return guarded([&] { return state_->create(state_->group_for(model), transforms); });
}

Result<std::vector<Instance>> Scene::create_crowd(const ModelPtr& model,
                                                  std::span<const Transform> transforms) {
    return guarded([&] { return state_->create(state_->table.group_for(model), transforms); });
}

bool Scene::has_instance(Instance instance) const {
    return state_->table.find(instance).has_value();
}

bool Scene::has_instance(const Key& model, const Key& instance_key) const {
    return has_instance(find_instance(model, instance_key));
}

Instance Scene::find_instance(const Key& model, const Key& instance_key) const {
    return state_->table.find(model, instance_key);
}

std::size_t Scene::instance_count() const { return state_->table.size(); }

ModelPtr Scene::model_of(Instance instance) const {
    const std::optional<Member> member = state_->table.find(instance);
    return member ? member->bound().model : ModelPtr();
}

bool Scene::remove_instance(Instance instance) {
    if (!has_instance(instance)) {
        return false;
    }
    state_->attachments.release(state_->table, instance);
    state_->table.remove(instance);
    return true;
}

bool Scene::remove_instance(const Key& model, const Key& instance_key) {
    return remove_instance(find_instance(model, instance_key));
}

Result<void> Scene::add_to_renderer(Instance instance, const Backend& backend) {
    return add_to_renderer({&instance, 1}, backend);
}

Result<void> Scene::add_to_renderer(std::span<const Instance> instances, const Backend& backend) {
    return guarded([&] {
        const std::uint32_t bit = state_->claim_bit(backend);
        state_->for_each(instances, [bit](const Member& member, std::size_t) {
            member.state().backends |= bit;
        });
    });
}

Result<void> Scene::remove_from_renderer(Instance instance, const Backend& backend) {
    return remove_from_renderer({&instance, 1}, backend);
}

Result<void> Scene::remove_from_renderer(std::span<const Instance> instances,
                                         const Backend& backend) {
    return guarded([&] {
        const std::uint32_t bit = state_->bit_of(backend);
        state_->for_each(instances, [bit](const Member& member, std::size_t) {
            member.state().backends &= ~bit;
        });
    });
}

bool Scene::is_rendering(Instance instance, const Backend& backend) const {
    const std::optional<Member> member = state_->table.find(instance);
    return member && (member->state().backends & state_->bit_of(backend)) != 0;
}

Result<void> Scene::set_transform(Instance instance, const Transform& transform) {
    return set_transforms({&instance, 1}, {&transform, 1});
}

Result<void> Scene::set_transforms(std::span<const Instance> instances,
                                   std::span<const Transform> transforms) {
    return guarded([&] {
        if (instances.size() != transforms.size()) {
            fail(fmt::format("{} instances, but {} transforms", instances.size(),
                             transforms.size()));
        }
        for (const Transform& transform : transforms) {
            require_finite(transform);
        }
        state_->for_each(instances, [&](const Member& member, std::size_t index) {
            state_->move(member, transforms[index]);
        });
    });
}

Result<void> Scene::teleport(Instance instance, const Transform& transform) {
    return state_->change(instance, [&](const Member& member) {
        require_finite(transform);
        state_->move(member, transform);
        member.state().jumped = true;
        state_->attachments.teleport_followers(state_->table, instance);
    });
}

Result<Transform> Scene::transform(Instance instance) const {
    return state_->with(instance, [](const Member& member) { return member.transform(); });
}

Result<void> Scene::attach(Instance child, Instance parent, std::string_view bone_or_locator,
                           const Transform& offset) {
    return state_
        ->with(parent,
               [&](const Member& member) {
                   require_finite(offset);
                   state_->attachments.attach(
                       state_->table, child, parent,
                       mount_named(member.model().skeleton, bone_or_locator));
               })
        .and_then([&] { return teleport(child, offset); });
}

Result<void> Scene::detach(Instance child) {
    return guarded([&] { state_->attachments.detach(state_->table, child); });
}

Result<void> Scene::set_look(Instance instance, const Look& look) {
    return state_->with(instance, [&look](const Member& member) { member.state().look = look; });
}

Instance Scene::parent_of(Instance child) const { return state_->attachments.parent_of(child); }

void Scene::set_stage(std::shared_ptr<PoseStage> stage) { state_->stage = std::move(stage); }

Result<void> Scene::advance(double seconds) {
    State& state = *state_;
    constexpr double longest_frame = 1e12;
    seconds = std::isfinite(seconds) ? std::clamp(seconds, 0.0, longest_frame) : 0;
    state.time += seconds;
    return guarded([&] {
        state.table.drop_empty_groups();
        state.take_up_reload();
        for (const std::unique_ptr<Group>& group : state.table.groups()) {
            state.link_queries(*group);
        }
        Result<void> hosts_share = state.advancer.advance(state.table, seconds, state.stage.get(),
                                                          state.library->executor(), state.events);
        state.attachments.place_all(state.table);
        or_throw(std::move(hosts_share));
    });
}

double Scene::time() const { return state_->time; }
std::span<const Event> Scene::events() const { return state_->events; }
Library& Scene::library() const { return *state_->library; }
const std::shared_ptr<Atlas>& Scene::atlas() const { return state_->atlas; }

} // namespace cubist
