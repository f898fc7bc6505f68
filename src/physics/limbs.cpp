#include "physics/limbs.hpp"

#include "base/failure.hpp"
#include "model/names.hpp"
#include "physics/bone_geometry.hpp"

#include <algorithm>
#include <numeric>

namespace cubist::physics {
namespace {

constexpr std::size_t most_limbs = 24;
constexpr float least_share_of_largest = 0.02F;
constexpr float least_half_size = 0.015F;
constexpr std::size_t no_limb = no_bone;

using Points = std::vector<glm::vec3>;

/// Each bone's visible vertices, in model space. Hair that has bodies of its own is left out.
std::vector<Points> points_by_bone(const Model& model, std::span<const Affine> matrices) {
    const std::vector<Bone>& bones = model.skeleton.bones;
    std::vector<bool> left_out = bones_moved_by_bodies(model);
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        left_out[bone] = left_out[bone] || !bones[bone].visible ||
                         (bones[bone].parent != no_bone && left_out[bones[bone].parent]);
    }
    std::vector<Points> points(bones.size());
    each_bone_vertex(model, [&](BoneIndex bone, glm::vec3 position) {
        if (!left_out[bone]) {
            points[bone].push_back(matrices[bone].point(position));
        }
    });
    return points;
}

Limb box_around(const Points& points, const Rigid& bone, glm::quat tilt) {
    const Rigid frame = bone * Rigid{glm::dvec3(0), tilt};
    Bounds bounds;
    for (const glm::vec3 point : points) {
        bounds.include(frame.local_point(point));
    }
    if (bounds.empty()) {
        bounds.include(glm::vec3(0));
    }
    return {.box = {tilt * bounds.center(), tilt},
            .half_size = glm::clamp(bounds.size() / 2.0F, least_half_size, 50.0F)};
}

/// A box along the bone's axes, or along the limb where that is tighter, as for a slanting arm.
Limb fit_limb(BoneIndex bone, const Affine& matrix, const Points& points) {
    const Rigid frame{matrix.translation(), matrix.rotation()};
    const Limb upright = box_around(points, frame, no_rotation);
    const glm::vec3 along = normalize_or(upright.box.position, {0, 1, 0});
    const Limb tilted = box_around(points, frame, glm::quat({0, along.y < 0 ? -1 : 1, 0}, along));
    Limb limb = tilted.volume() < 0.9F * upright.volume() ? tilted : upright;
    limb.bone = bone;
    return limb;
}

std::vector<BoneIndex> largest_bones(const std::vector<Points>& points,
                                     std::span<const Affine> matrices) {
    std::vector<Limb> limbs;
    for (std::size_t bone = 0; bone < points.size(); ++bone) {
        if (!points[bone].empty()) {
            limbs.push_back(fit_limb(static_cast<BoneIndex>(bone), matrices[bone], points[bone]));
        }
    }
    if (limbs.empty()) {
        fail("a ragdoll needs bones that move some of the model's geometry");
    }
    std::ranges::stable_sort(limbs, std::greater(), &Limb::volume);
    std::vector<BoneIndex> bones;
    for (const Limb& limb : std::span(limbs).first(std::min(limbs.size(), most_limbs))) {
        if (limb.volume() >= least_share_of_largest * limbs.front().volume()) {
            bones.push_back(limb.bone);
        }
    }
    return bones;
}

/// Of the limbs that hang from no other, the one that lies nearest the others' pivots.
std::size_t find_trunk(const std::vector<Limb>& limbs, std::span<const Affine> matrices) {
    std::vector<std::size_t> roots;
    for (std::size_t limb = 0; limb < limbs.size(); ++limb) {
        if (!limbs[limb].parent) {
            roots.push_back(limb);
        }
    }
    return std::ranges::min(roots, {}, [&](std::size_t candidate) {
        const Limb& trunk = limbs[candidate];
        const Rigid box = Stance().to_world(matrices[trunk.bone]) * trunk.box;
        const float gaps =
            std::accumulate(roots.begin(), roots.end(), 0.0F, [&](float sum, auto root) {
                const glm::vec3 pivot = box.local_point(matrices[limbs[root].bone].translation());
                return sum + glm::length(glm::max(glm::abs(pivot) - trunk.half_size, 0.0F));
            });
        return std::pair(gaps, -trunk.volume());
    });
}

} // namespace

Anatomy find_anatomy(const Model& model, std::span<const Affine> matrices,
                     std::span<const std::string> named_bones) {
    std::vector<Points> points = points_by_bone(model, matrices);
    std::vector<bool> chosen(points.size());
    for (const std::string& name : named_bones) {
        chosen[bone_named(model.skeleton, name)] = true;
    }
    if (named_bones.empty()) {
        for (const BoneIndex bone : largest_bones(points, matrices)) {
            chosen[bone] = true;
        }
    }

    Anatomy anatomy{.carriers = std::vector(points.size(), no_limb)};
    auto& [limbs, carriers] = anatomy;
    for (std::size_t bone = 0; bone < points.size(); ++bone) {
        const BoneIndex parent = model.skeleton.bones[bone].parent;
        const std::size_t above = parent == no_bone ? no_limb : carriers[parent];
        carriers[bone] = chosen[bone] ? limbs.size() : above;
        if (chosen[bone]) {
            limbs.push_back({static_cast<BoneIndex>(bone),
                             above == no_limb ? std::nullopt : std::optional(above)});
        } else if (above != no_limb) {
            Points& carried = points[limbs[above].bone];
            carried.insert(carried.end(), points[bone].begin(), points[bone].end());
        }
    }
    for (Limb& limb : limbs) {
        const auto parent = limb.parent;
        limb = fit_limb(limb.bone, matrices[limb.bone], points[limb.bone]);
        limb.parent = parent;
    }

    const std::size_t trunk = find_trunk(limbs, matrices);
    std::ranges::replace(carriers, no_limb, trunk);
    for (std::size_t limb = 0; limb < limbs.size(); ++limb) {
        if (limb != trunk && !limbs[limb].parent) {
            limbs[limb].parent = trunk;
        }
    }
    return anatomy;
}

} // namespace cubist::physics
