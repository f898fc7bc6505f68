#include "formats/gltf/nodes.hpp"

#include "base/failure.hpp"
#include "cubist/model/model_builder.hpp"
#include "model/names.hpp"

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <ranges>

namespace cubist::gltf {
namespace {

constexpr int no_parent = -1;

std::vector<int> parents_of(const Document& document) {
    std::vector<int> parents(document.nodes.size(), no_parent);
    for (std::size_t i = 0; i < parents.size(); ++i) {
        const Place place{"nodes", i};
        for (const int child : document.nodes[i].children) {
            int& parent = parents[place.checked(child, parents.size(), "children")];
            if (parent != no_parent) {
                place.fail("children",
                           fmt::format("node {} is a child of node {} already", child, parent));
            }
            parent = static_cast<int>(i);
        }
    }
    return parents;
}

std::vector<int> parents_first(const std::vector<int>& parents) {
    std::vector<int> order;
    std::vector<bool> placed(parents.size());
    for (std::size_t i = 0; i < parents.size(); ++i) {
        std::vector<int> line;
        for (int node = static_cast<int>(i); node != no_parent && !placed[node];
             node = parents[node]) {
            if (line.size() == parents.size()) {
                Place{"nodes", static_cast<std::size_t>(node)}.fail({}, "it is its own ancestor");
            }
            line.push_back(node);
        }
        for (const int node : line | std::views::reverse) {
            placed[node] = true;
            order.push_back(node);
        }
    }
    return order;
}

BonePose pose_of_matrix(const Affine& matrix, const Place& place, LoadContext& context) {
    BonePose pose{.position = matrix.translation(), .orientation = matrix.rotation()};
    const glm::mat3 stretch = glm::transpose(glm::mat3_cast(pose.orientation)) * matrix.linear();
    pose.scale = {stretch[0][0], stretch[1][1], stretch[2][2]};
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(pose.scale[axis]) < 0.9999F * glm::length(stretch[axis])) {
            context.warn(place.str("matrix"), "glTF does not allow shear, so it is left out");
        }
    }
    return pose;
}

BonePose rest_pose_of(const tinygltf::Node& node, const Place& place, LoadContext& context) {
    if (!node.matrix.empty()) {
        place.expect_size(node.matrix, 16, "matrix");
        const glm::mat4 matrix(glm::make_mat4(node.matrix.data()));
        return pose_of_matrix(Affine::from(matrix), place, context);
    }
    return {.position = place.vector(node.translation, "translation", glm::vec3(0)),
            .orientation = rotation_of(place.vector(node.rotation, "rotation", glm::vec4(0))),
            .scale = place.vector(node.scale, "scale", glm::vec3(1))};
}

/// A file without scenes shows all of its nodes.
std::vector<NodeRole> with_scene_roots_shown(const Document& document) {
    std::vector<NodeRole> roles(document.nodes.size(), {.is_shown = document.scenes.empty()});
    if (document.scenes.empty()) {
        return roles;
    }
    const Place place{"scenes", static_cast<std::size_t>(document.scene)};
    if (place.index >= document.scenes.size()) {
        fail_at("/scene", fmt::format("there is no scene {}", place.index));
    }
    for (const int root : document.scenes[place.index]) {
        roles[place.checked(root, roles.size(), "nodes")].is_shown = true;
    }
    return roles;
}

} // namespace

glm::quat rotation_of(glm::vec4 numbers) {
    return glm::normalize(glm::quat(numbers.w, numbers.x, numbers.y, numbers.z));
}

std::vector<NodeRole> read_nodes(const Document& document, Skeleton& skeleton,
                                 LoadContext& context) {
    const std::vector<int> parents = parents_of(document);
    std::vector<NodeRole> roles = with_scene_roots_shown(document);
    UniqueNames names;
    skeleton.bones.reserve(roles.size());
    for (const std::size_t index : parents_first(parents)) {
        const tinygltf::Node& node = document.nodes[index];
        const Place place{"nodes", index};
        const NodeRole parent = parents[index] == no_parent ? NodeRole{} : roles[parents[index]];
        roles[index].bone = static_cast<BoneIndex>(skeleton.bones.size());
        roles[index].is_shown = roles[index].is_shown || parent.is_shown;
        skeleton.bones.push_back(
            {names.take(node.name.empty() ? fmt::format("node{}", index) : node.name), parent.bone,
             rest_pose_of(node, place, context),
             Extension(node.extensions, "KHR_node_visibility", place)["visible"].flag(true)});
    }
    return roles;
}

std::size_t add_skin(const Document& document, const Buffers& buffers, std::size_t skin,
                     std::span<const NodeRole> nodes, Skeleton& skeleton) {
    const Place place{"skins", skin};
    const std::vector<int>& joints = document.skins[skin].joints;
    Accessor matrices;
    if (const int index = document.skins[skin].inverseBindMatrices; index >= 0) {
        matrices = StoredAccessor(document, buffers, index, 16, place, "inverseBindMatrices")
                       .read(0, joints.size());
        if (matrices.size() < joints.size()) {
            place.fail("inverseBindMatrices", "there are fewer matrices than joints");
        }
    }
    const std::size_t first = skeleton.palette_size();
    for (std::size_t i = 0; i < joints.size(); ++i) {
        glm::mat4 inverse_bind(1);
        for (int column = 0; column < 4 && !matrices.empty(); ++column) {
            inverse_bind[column] = matrices.at<4>(i, 4 * column);
        }
        const BoneIndex bone = nodes[place.checked(joints[i], nodes.size(), "joints")].bone;
        skeleton.joints.push_back({bone, Affine::from(inverse_bind)});
    }
    return first;
}

} // namespace cubist::gltf
