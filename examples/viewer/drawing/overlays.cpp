#include "drawing/overlays.hpp"

#include <array>

namespace viewer {
namespace {

constexpr glm::vec4 bounds_color{1.0F, 0.8F, 0.3F, 0.8F};
constexpr glm::vec4 bone_color{0.45F, 0.85F, 1.0F, 0.95F};
constexpr glm::vec4 locator_color{1.0F, 0.5F, 0.9F, 1};
/// By `LineKind`.
constexpr std::array<glm::vec4, 3> body_colors{
    {{0.4F, 0.9F, 0.5F, 0.8F}, {1.0F, 0.45F, 0.3F, 0.9F}, {0.7F, 0.7F, 0.95F, 0.8F}}};

Backdrop backdrop_of(Viewer& viewer) {
    const Backdrop usual = viewer.showcase() != nullptr ? Backdrop::sky : Backdrop::dark;
    return viewer.settings().backdrop == Backdrop::automatic ? usual : viewer.settings().backdrop;
}

std::vector<cubist::Instance> shown_instances(const Viewer& viewer) {
    std::vector<cubist::Instance> instances;
    if (const Subject* subject = viewer.subject()) {
        instances = subject->cast().instances;
    } else if (const Showcase* showcase = viewer.showcase()) {
        for (const Showcase::Member& member : showcase->members()) {
            instances.push_back(member.instance);
        }
    }
    return instances;
}

/// From model space to the world. Nothing for a stale handle.
std::optional<cubist::Affine> world_matrix(const cubist::Scene& scene, cubist::Instance instance) {
    const cubist::Result<cubist::Placement> placement = scene.placement(instance);
    return placement ? std::optional(placement->relative_to({})) : std::nullopt;
}

void add_skeleton(Sketch& sketch, const cubist::Scene& scene, cubist::Instance instance,
                  float reach) {
    const std::optional<cubist::Affine> world = world_matrix(scene, instance);
    if (!world) {
        return;
    }
    const cubist::Skeleton& skeleton = scene.model_of(instance)->skeleton;
    const std::span<const cubist::Affine> palette = scene.pose(instance)->palette;
    const auto place = [&](std::size_t bone, glm::vec3 offset = {}) {
        return world->point(bone == cubist::no_bone ? offset : palette[bone].point(offset));
    };
    for (std::size_t bone = 0; bone < skeleton.bones.size(); ++bone) {
        sketch.add_box({place(bone) - reach / 2, place(bone) + reach / 2}, bone_color);
        if (const cubist::BoneIndex parent = skeleton.bones[bone].parent;
            parent != cubist::no_bone) {
            sketch.add_line(place(parent), place(bone), bone_color);
        }
    }
    for (const cubist::Locator& locator : skeleton.locators) {
        sketch.add_cross(place(locator.bone, locator.offset.translation()), 2 * reach,
                         locator_color);
    }
}

void add_selected_axes(Sketch& sketch, const Subject& subject, float reach) {
    const Cast& cast = subject.cast();
    const std::optional<cubist::Affine> world = world_matrix(cast.scene, cast.lead());
    if (!world || !subject.selected_bone()) {
        return;
    }
    const cubist::Affine bone =
        *world * cast.scene.pose(cast.lead())->palette[*subject.selected_bone()];
    const glm::mat3 axes = glm::mat3_cast(bone.rotation()) * reach;
    for (int axis = 0; axis < 3; ++axis) {
        sketch.add_line(bone.translation(), bone.translation() + axes[axis],
                        {glm::max(glm::mat3(1)[axis], 0.3F), 1});
    }
}

} // namespace

Sketch sketch_backdrop(Viewer& viewer) {
    Sketch sketch;
    const Backdrop backdrop = backdrop_of(viewer);
    if (backdrop == Backdrop::sky) {
        sketch.add_gradient({0.47F, 0.71F, 0.92F}, {0.76F, 0.88F, 0.96F}, {0.99F, 0.93F, 0.86F});
    } else if (backdrop == Backdrop::light) {
        sketch.add_gradient({0.96F, 0.96F, 0.97F}, {0.92F, 0.93F, 0.94F}, {0.84F, 0.85F, 0.88F});
    } else {
        sketch.add_gradient({0.23F, 0.26F, 0.31F}, {0.2F, 0.22F, 0.27F}, {0.14F, 0.15F, 0.19F});
    }
    return sketch;
}

Sketch sketch_ground(Viewer& viewer) {
    Sketch sketch;
    if (const Showcase* showcase = viewer.showcase()) {
        for (const Showcase::Member& member : showcase->members()) {
            if (const auto world = world_matrix(viewer.workspace().scene(), member.instance)) {
                sketch.add_patch(world->translation() + glm::vec3(0, 0.01F, 0), member.part->shadow,
                                 {0.05F, 0.08F, 0.15F, 0.4F});
            }
        }
    } else if (viewer.settings().grid) {
        const float brightness = backdrop_of(viewer) == Backdrop::dark ? 1 : 0;
        sketch.add_grid(viewer.framed(), {glm::vec3(brightness), 0.25F});
    }
    return sketch;
}

Sketch sketch_guides(Viewer& viewer) {
    const Settings& settings = viewer.settings();
    const cubist::Scene& scene = viewer.workspace().scene();
    const Subject* subject = viewer.subject();
    const std::vector<cubist::Instance> instances = shown_instances(viewer);
    const float reach = viewer.orbit().distance() / 300;

    Sketch sketch;
    if (settings.bounds && subject != nullptr && instances.size() == 1) {
        sketch.add_box(subject->bounds(), bounds_color);
    } else if (settings.bounds) {
        for (const cubist::Instance instance : instances) {
            sketch.add_box(scene.bounds(instance).value_or(cubist::Bounds{}), bounds_color);
        }
    }
    if (subject != nullptr) {
        if (settings.bones) {
            add_skeleton(sketch, scene, subject->cast().lead(), reach);
        }
        add_selected_axes(sketch, *subject, 14 * reach);
    } else if (settings.bones) {
        for (const cubist::Instance instance : instances) {
            add_skeleton(sketch, scene, instance, reach / 2);
        }
    }
    if (settings.bodies && viewer.simulation().is_on()) {
        for (const cubist::physics::Line& line : viewer.simulation().world().outlines()) {
            sketch.add_line(line.from, line.to, body_colors[static_cast<std::size_t>(line.kind)]);
        }
    }
    return sketch;
}

} // namespace viewer
