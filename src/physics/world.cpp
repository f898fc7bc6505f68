#include "cubist/physics/world.hpp"

#include "base/failure.hpp"
#include "physics/actor.hpp"
#include "physics/island.hpp"
#include "physics/island_grouper.hpp"

#include <algorithm>
#include <set>

namespace cubist::physics {
namespace {

/// Instances without bodies are cheap, so a task takes many.
constexpr std::size_t light_actors_per_task = 32;

glm::vec3 modest_or(glm::vec3 vector, glm::vec3 fallback) {
    return std::isfinite(vector.x + vector.y + vector.z) ? glm::clamp(vector, -1e4F, 1e4F)
                                                         : fallback;
}

Settings in_range(Settings settings) {
    const Settings defaults;
    settings.gravity = modest_or(settings.gravity, defaults.gravity);
    settings.wind = modest_or(settings.wind, defaults.wind);
    if (settings.ground && !std::isfinite(*settings.ground)) {
        settings.ground.reset();
    }
    settings.step =
        std::isfinite(settings.step) ? std::clamp(settings.step, 1e-4, 0.1) : defaults.step;
    settings.max_steps = std::clamp(settings.max_steps, 1, 1000);
    settings.teleport_speed = std::isfinite(settings.teleport_speed)
                                  ? std::clamp(settings.teleport_speed, 0.0F, top_speed)
                                  : defaults.teleport_speed;
    return settings;
}

} // namespace

struct World::State {
    /// One frame's work for one instance.
    struct Turn {
        Actor* actor = nullptr;
        const StagePose* pose = nullptr;
    };

    struct Slot {
        std::unique_ptr<Actor> actor;
        bool is_present = false;
    };

    Environment environment;
    Steps steps;
    /// By `Instance::slot`.
    std::vector<Slot> slots;
    std::set<Diagnostic> diagnostics;
    Instance held;

    IslandGrouper grouper;
    std::vector<Turn> heavy_turns;
    std::vector<Turn> light_turns;
    std::vector<Assembly*> ragdolls;
    std::vector<Diagnostic> problems;

    [[nodiscard]] Actor* find(Instance instance) const {
        Actor* actor = instance.slot < slots.size() ? slots[instance.slot].actor.get() : nullptr;
        return actor != nullptr && actor->instance() == instance ? actor : nullptr;
    }

    Actor& find_or_add(Instance instance, const ModelPtr& model) {
        if (!model) {
            fail("no such instance");
        }
        if (find(instance) == nullptr) {
            slots.resize(std::max<std::size_t>(slots.size(), instance.slot + 1));
            slots[instance.slot].actor = std::make_unique<Actor>(instance, model);
        }
        return *slots[instance.slot].actor;
    }

    template <class Visit>
    void each_assembly(const Actor* actor, Visit visit) const {
        for (Assembly* assembly :
             actor == nullptr ? std::array<Assembly*, 2>{} : actor->assemblies()) {
            if (assembly != nullptr) {
                visit(*assembly);
            }
        }
    }

    void prepare(std::span<const StagePose> poses) {
        heavy_turns.clear();
        light_turns.clear();
        ragdolls.clear();
        for (const StagePose& pose : poses) {
            Actor& actor = find_or_add(pose.instance, pose.model);
            slots[pose.instance.slot].is_present = true;
            actor.prepare(pose, environment.settings, problems);
            const auto [ragdoll, bodies] = actor.assemblies();
            (bodies == nullptr ? light_turns : heavy_turns).push_back({&actor, &pose});
            if (ragdoll != nullptr) {
                ragdolls.push_back(ragdoll);
            }
        }
        for (Slot& slot : slots) {
            if (!std::exchange(slot.is_present, false)) {
                slot.actor.reset();
            }
        }
    }

    void step_ragdolls(Executor& executor) {
        const auto islands =
            grouper.regroup(ragdolls, static_cast<float>(steps.count * steps.length));
        parallel_for(executor, islands.size(), [&](std::size_t index) {
            Island& island = *islands[index];
            island.look_around(environment);
            for (int done = 0; done < steps.count && !island.is_asleep(); ++done) {
                island.step(environment, Forces::all);
            }
        });
    }

    void advance_actors(Executor& executor) {
        const Frame frame{environment, steps};
        const std::size_t batches =
            (light_turns.size() + light_actors_per_task - 1) / light_actors_per_task;
        parallel_for(executor, heavy_turns.size() + batches, [&](std::size_t task) {
            const bool is_heavy = task < heavy_turns.size();
            const std::size_t size = is_heavy ? 1 : light_actors_per_task;
            const std::span<const Turn> turns =
                is_heavy ? std::span(heavy_turns).subspan(task)
                         : std::span(light_turns).subspan((task - heavy_turns.size()) * size);
            for (const auto& [actor, pose] : turns.first(std::min(size, turns.size()))) {
                actor->advance(frame, *pose);
            }
        });
    }
};

World::World(const Settings& settings) : state_(std::make_unique<State>()) {
    set_settings(settings);
}

World::~World() = default;

const Settings& World::settings() const { return state_->environment.settings; }

void World::set_settings(const Settings& settings) {
    state_->environment.settings = in_range(settings);
    ++state_->environment.version;
}

void World::set_boxes(std::span<const Box> boxes) {
    std::vector<Box>& kept = state_->environment.boxes;
    kept.clear();
    for (const Box& box : boxes) {
        if (std::isfinite(glm::length(box.center) + glm::length(box.size) +
                          glm::length(box.rotation))) {
            kept.push_back({box.center, glm::clamp(glm::abs(box.size), 1e-3F, 1e6F),
                            glm::normalize(box.rotation)});
        }
    }
    ++state_->environment.version;
}

Result<void> World::add_chain(const Scene& scene, Instance instance, const Chain& chain) {
    return guarded(
        [&] { state_->find_or_add(instance, scene.model_of(instance)).add_chain(chain); });
}

void World::remove_chains(Instance instance) {
    if (Actor* actor = state_->find(instance)) {
        actor->remove_chains();
    }
}

Result<void> World::add_ragdoll(const Scene& scene, Instance instance, const Ragdoll& ragdoll) {
    return guarded(
        [&] { state_->find_or_add(instance, scene.model_of(instance)).add_ragdoll(ragdoll); });
}

Result<void> World::go_limp(const Scene& scene, Instance instance) {
    return guarded([&] {
        Actor& actor = state_->find_or_add(instance, scene.model_of(instance));
        if (actor.ragdoll() == nullptr) {
            actor.add_ragdoll({});
        }
        actor.ragdoll()->go_limp();
    });
}

void World::recover(Instance instance, float seconds) {
    if (is_limp(instance)) {
        state_->find(instance)->ragdoll()->recover(seconds);
    }
}

bool World::is_limp(Instance instance) const {
    const Actor* actor = state_->find(instance);
    return actor != nullptr && actor->ragdoll() != nullptr && actor->ragdoll()->is_limp();
}

Result<void> World::push(Instance instance, glm::vec3 impulse, glm::dvec3 point) {
    Actor* actor = state_->find(instance);
    return actor == nullptr ? error("the instance is not being simulated")
                            : guarded([&] { actor->push(impulse, point); });
}

std::optional<Grab> World::grab(const Ray& ray) {
    release();
    const glm::vec3 direction = normalize_or(ray.direction, glm::vec3(0));
    Assembly* nearest = nullptr;
    Pull pull;
    for (const State::Slot& slot : state_->slots) {
        state_->each_assembly(slot.actor.get(), [&](Assembly& assembly) {
            const std::optional<Pull> hit = assembly.cast(ray.origin, direction);
            if (hit && (nearest == nullptr || hit->distance < pull.distance)) {
                nearest = &assembly;
                pull = *hit;
                state_->held = slot.actor->instance();
            }
        });
    }
    if (nearest == nullptr) {
        return std::nullopt;
    }
    nearest->pull = pull;
    return Grab{state_->held, pull.target, pull.distance};
}

void World::drag_to(glm::dvec3 target) {
    state_->each_assembly(state_->find(state_->held), [target](Assembly& assembly) {
        if (assembly.pull && std::isfinite(glm::length(glm::vec3(target)))) {
            assembly.pull->target = target;
        }
    });
}

void World::release() {
    state_->each_assembly(state_->find(std::exchange(state_->held, {})),
                          [](Assembly& assembly) { assembly.pull.reset(); });
}

std::vector<Line> World::outlines() const {
    std::vector<Line> lines;
    for (const State::Slot& slot : state_->slots) {
        if (slot.actor) {
            slot.actor->outline(lines);
        }
    }
    return lines;
}

Counts World::counts() const {
    Counts counts;
    for (const State::Slot& slot : state_->slots) {
        state_->each_assembly(slot.actor.get(), [&counts](const Assembly& assembly) {
            counts.bodies += assembly.bodies.size();
            if (assembly.island()->members().front() == &assembly) {
                ++counts.islands;
                counts.awake += assembly.island()->is_asleep() ? 0 : 1;
            }
        });
        if (slot.actor) {
            counts.chains += slot.actor->chains().size();
            counts.awake +=
                std::ranges::count(slot.actor->chains(), false, &SwingingChain::is_asleep);
        }
    }
    return counts;
}

std::vector<Diagnostic> World::diagnostics() const {
    return {state_->diagnostics.begin(), state_->diagnostics.end()};
}

bool World::wants(Instance instance, const Model& model) const {
    const Actor* actor = state_->find(instance);
    return (actor != nullptr && actor->has_additions()) ||
           (settings().model_bodies && !model.bodies.empty());
}

void World::run(double seconds, std::span<const StagePose> poses, Executor& executor) {
    State& state = *state_;
    const Result<void> outcome = guarded([&] {
        state.steps = state.steps.next(seconds, settings());
        state.prepare(poses);
        state.step_ragdolls(executor);
        state.advance_actors(executor);
    });
    if (!outcome) {
        state.problems.push_back(outcome.error());
    }
    state.diagnostics.insert(state.problems.begin(), state.problems.end());
    state.problems.clear();
}

} // namespace cubist::physics
