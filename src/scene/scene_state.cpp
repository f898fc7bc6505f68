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

} // namespace cubist
