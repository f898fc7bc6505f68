#include "state/showcase.hpp"

#include "state/sample_build.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace viewer {
namespace {

constexpr std::array<Showcase::Part, samples.size()> parts{{
    {"robot", {-6.2, 0, -2.3}, 200, 1.35F, 0.95F},
    {"gardener", {1.5, 0, -2.2}, 20, 1.5F, 0.9F},
    {"lantern", {-11.6, 0, -1.3}, 180, 1.7F},
    {"toadstools", {3.0, -0.15, -6.7}, 20, 1.6F},
    {"windmill", {-10.9, 0.72, -6.6}, 20, 3.7F},
    {"mossback", {-0.6, 0, 0}, 0, 1.45F, 1.35F, 6, 0.55},
    {"tortoise", {-9.1, 0, 0.1}, 0, 1.4F, 1.1F, 2.4, 0.3},
}};

cubist::Transform standing(const Showcase::Part& part, glm::dvec3 offset, double turn) {
    return {part.position + offset, cubist::rotation_zyx({0, turn, 0}), glm::vec3(part.scale)};
}

/// From the middle, east along the near side of the path, a half turn, and back along the far side.
cubist::Transform on_its_round(const Showcase::Part& part, double walked) {
    constexpr double radius = 0.55;
    const double half_round = part.beat + std::numbers::pi * radius;
    const double along = std::fmod(walked + part.beat / 2, 2 * half_round);
    const double side = along < half_round ? 1 : -1;
    const double leg = std::fmod(along, half_round);
    const double angle = std::max(leg - part.beat, 0.0) / radius;
    const glm::dvec3 offset(std::min(leg, part.beat) - part.beat / 2 + radius * std::sin(angle), 0,
                            radius * std::cos(angle));
    // The model faces north.
    return standing(part, side * offset, angle - side * std::numbers::pi / 2);
}

/// The entity's own controller decides when it rests. A model without one never does.
bool is_resting(const cubist::Scene& scene, cubist::Instance instance) {
    const float rests_at = scene.variable(instance, "v.rests_at").value_or(0);
    return rests_at > 0 && scene.variable(instance, "q.life_time").value_or(0) > rests_at;
}

} // namespace

Showcase::Showcase(Workspace& workspace, const cubist::Backend& backend,
                   cubist::physics::World& physics, bool is_peopled)
    : workspace_(workspace), backend_(backend), physics_(physics) {
    for (const Part& part : std::span(parts).first(is_peopled ? parts.size() : 0)) {
        members_.push_back({&part, *find_sample(part.sample)});
    }
    // The library watches only what it has loaded itself.
    for (const cubist::Key& key : *workspace.models()) {
        if (key.str().starts_with("cubist:blockstates/")) {
            workspace.library().load(key);
        }
    }
    refresh();
}

Showcase::~Showcase() {
    workspace_.scene().remove_instance(build_);
    for (const Member& member : members_) {
        workspace_.scene().remove_instance(member.instance);
    }
}

void Showcase::refresh() {
    problems_.clear();
    refresh_build();
    for (Member& member : members_) {
        refresh(member);
    }
    move(0);
}

void Showcase::refresh_build() {
    cubist::Scene& scene = workspace_.scene();
    const cubist::Result<cubist::Instance> build =
        mesh_sample_build(workspace_.library().make_mesher()).and_then([&](const auto& model) {
            return scene.create_instance(model, {.position = sample_build_position});
        });
    if (!build) {
        problems_.push_back(build.error());
        return;
    }
    scene.remove_instance(std::exchange(build_, *build));
    scene.add_to_renderer(build_, backend_);
}

void Showcase::refresh(Member& member) {
    cubist::Library& library = workspace_.library();
    cubist::Result<cubist::ModelPtr> model = library.model(member.sample->key);
    if (model && !member.sample->motion.empty()) {
        model = library.load(member.sample->request());
    }
    if (!model) {
        workspace_.scene().remove_instance(member.instance);
        // The reload reports a model that it tried to load. Any other was left out on purpose.
        if (std::ranges::count(workspace_.problems(), model.error()) == 0) {
            model.error().severity = cubist::Severity::warning;
            problems_.push_back(model.error());
        }
    } else if (!workspace_.scene().has_instance(member.instance)) {
        enter(member, **model);
    }
}

void Showcase::enter(Member& member, const cubist::Model& model) {
    cubist::Scene& scene = workspace_.scene();
    const Sample& sample = *member.sample;
    const cubist::Transform place = standing(*member.part, {}, glm::radians(member.part->turn));
    member.instance =
        scene.create_instance(sample.request(), {}, place).value_or(cubist::Instance{});
    scene.add_to_renderer(member.instance, backend_);
    if (!sample.clip.empty()) {
        scene.play(member.instance, sample.clip, {.start = 0.7, .loop = cubist::LoopMode::loop});
    }
    if (model.skeleton.find_bone("antenna_1")) {
        physics_.add_chain(scene, member.instance,
                           {.bones = {"antenna_1", "antenna_2", "antenna_3"}});
    }
}

void Showcase::move(double seconds) {
    cubist::Scene& scene = workspace_.scene();
    for (Member& member : members_) {
        if (member.part->beat > 0) {
            const double wanted = is_resting(scene, member.instance) ? 0 : member.part->pace;
            member.speed = std::lerp(wanted, member.speed, std::exp(-6 * seconds));
            member.walked += member.speed * seconds;
            scene.set_transform(member.instance, on_its_round(*member.part, member.walked));
        }
    }
}

cubist::Bounds Showcase::bounds() { return {{-13.4F, -1, -8.7F}, {7.4F, 5.4F, 3.4F}}; }

} // namespace viewer
