#include "scene/scene_state.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace cubist {

void require_finite(std::initializer_list<double> numbers, std::string_view what) {
    if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); })) {
        fail(fmt::format("{} is not finite", what));
    }
}

void require_finite(const Transform& transform) {
    const auto& [position, rotation, scale] = transform;
    require_finite(
        {glm::dot(position, position) + glm::dot(rotation, rotation) + glm::dot(scale, scale)},
        "a position, rotation or scale");
}

std::uint32_t Scene::State::bit_of(const Backend& backend) const {
    const std::shared_ptr<const char>& identity = backend.identity_;
    for (std::size_t bit = 0; identity && bit < backends.size(); ++bit) {
        if (!backends[bit].owner_before(identity) && !identity.owner_before(backends[bit])) {
            return 1U << bit;
        }
    }
    return 0;
}

std::uint32_t Scene::State::claim_bit(const Backend& backend) {
    if (const std::uint32_t known = bit_of(backend)) {
        return known;
    }
    const auto unused = static_cast<std::size_t>(
        std::ranges::find_if(backends, &std::weak_ptr<const char>::expired) - backends.begin());
    if (unused == backends.size()) {
        fail(fmt::format("a scene serves at most {} backends", backends.size()));
    }
    backends[unused] = backend.identity_;
    const std::uint32_t bit = 1U << unused;
    for (const std::unique_ptr<Group>& group : table.groups()) {
        for (InstanceState& state : group->states) {
            state.backends &= ~bit;
        }
    }
    return bit;
}

void Scene::State::log_once(const Diagnostic& mistake) {
    constexpr std::size_t most_kinds = 256;
    const auto& log = library->options().log;
    if (log && logged.size() < most_kinds && logged.insert(mistake).second) {
        std::ignore = guarded([&] { log(mistake); });
    }
}

void Scene::State::take_up_reload() {
    const std::uint64_t published = library->revision();
    if (published == revision) {
        return;
    }
    atlas = library->atlas();
    for (const std::unique_ptr<Group>& group : table.groups()) {
        // Instances of a model that no longer loads keep the version that they have.
        if (group->request && library->has_model(*group->request)) {
            guarded([&] {
                replace_model(*group, or_throw(library->model(*group->request)));
            }).or_else([this](const Diagnostic& problem) { log_once(problem); });
        }
    }
    revision = published;
}

void Scene::State::replace_model(Group& group, const ModelPtr& model) {
    if (model == group.bound->model) {
        return;
    }
    auto bound = std::make_unique<BoundModel>(model, group.bound->limits, group.bound->symbols);
    group.palettes.resize(group.size() * model->skeleton.palette_size());
    std::swap(group.bound, bound);
    Result<void> all_kept;
    for (std::size_t index = 0; index < group.size(); ++index) {
        Animator& animator = group.animators[index];
        if (Result<void> kept = guarded([&] { animator.rebind(*bound, *group.bound); }); !kept) {
            animator = {};
            all_kept = std::move(kept);
        }
        group.states[index].is_touched = true;
        attachments.rebind(group.states[index].handle, model->skeleton);
    }
    advancer.pose_now(group, 0);
    if (!all_kept) {
        log_once(all_kept.error());
    }
}

void Scene::State::link_queries(Group& group) const {
    const std::span<const std::string> names = group.bound->symbols.names();
    for (std::size_t slot = group.queries.size(); !queries.empty() && slot < names.size(); ++slot) {
        const auto query = queries.find(names[slot]);
        group.queries.push_back(query == queries.end() ? nullptr : &query->second);
    }
}

Group& Scene::State::group_for(const ModelRequest& request) {
    take_up_reload();
    const ModelPtr model = or_throw(library->model(request));
    Group& group = table.group_for(request, model);
    replace_model(group, model);
    return group;
}

std::vector<Instance> Scene::State::create(Group& group, std::span<const Transform> transforms) {
    const std::size_t first = group.size();
    std::vector<Instance> instances;
    instances.reserve(transforms.size());
    try {
        for (const Transform& transform : transforms) {
            require_finite(transform);
            instances.push_back(table.add(group, transform));
        }
        advancer.pose_now(group, first);
    } catch (...) {
        for (const Instance instance : instances) {
            table.remove(instance);
        }
        throw;
    }
    return instances;
}

void Scene::State::move(const Member& member, const Transform& transform) const {
    member.transform() = transform;
    if (member.state().is_attached) {
        attachments.place(table, member.state().handle);
    } else {
        member.state().placement = Placement::of(transform);
    }
}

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
