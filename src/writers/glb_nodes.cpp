#include "writers/glb_nodes.hpp"

#include "base/failure.hpp"

#include <ranges>

namespace cubist::glb {
namespace {

Tree describe_node(const std::string& name, const BonePose& bone) {
    const NodePose pose = node_pose_of(bone);
    Tree node = Tree::object();
    if (!name.empty()) {
        node["name"] = name;
    }
    for (std::size_t path = 0; path < node_paths.size(); ++path) {
        if (pose[path] != identity_pose[path]) {
            node[node_paths[path]] =
                path == rotation_path ? list_of(pose[path]) : list_of(glm::vec3(pose[path]));
        }
    }
    return node;
}

} // namespace

NodeWriter::NodeWriter(const Skeleton& skeleton, const Pose& rest, File& file)
    : skeleton_(skeleton), rest_(rest), file_(file), copies_(skeleton.bones.size()) {
    for (std::size_t i = 0; i < top(); ++i) {
        nodes_.push_back(describe_node(skeleton.bones[i].name, rest.bones[i]));
    }
    add_node(Tree::object(), std::nullopt);
    for (std::size_t i = 0; i < top(); ++i) {
        const BoneIndex parent = skeleton.bones[i].parent;
        nodes_[parent == no_bone ? top() : parent]["children"].push_back(i);
    }
    for (const Locator& locator : skeleton.locators) {
        const BonePose pose{.position = locator.offset.translation(),
                            .orientation = locator.offset.rotation()};
        add_node(describe_node(locator.name, pose), locator.bone == no_bone ? top() : locator.bone);
    }
}

std::size_t NodeWriter::add_node(Tree node, std::optional<std::size_t> parent) {
    const std::size_t index = nodes_.size();
    nodes_.push_back(std::move(node));
    if (parent) {
        nodes_[*parent]["children"].push_back(index);
    } else {
        roots_.push_back(index);
    }
    return index;
}

std::size_t NodeWriter::node_of(BoneIndex bone, Switch under) {
    if (!under) {
        return bone == no_bone ? top() : bone;
    }
    if (!switches_.contains(*under)) {
        const float scale = rest_.materials[*under].is_invisible() ? 0 : 1;
        switches_[*under] = add_node(describe_node({}, {.scale = glm::vec3(scale)}), top());
        switched_bones_[{under, no_bone}] = switches_[*under];
    }
    std::vector<BoneIndex> missing;
    for (; !switched_bones_.contains({under, bone}); bone = skeleton_.bones[bone].parent) {
        missing.push_back(bone);
    }
    std::size_t node = switched_bones_[{under, bone}];
    for (const BoneIndex child : missing | std::views::reverse) {
        node = add_node(describe_node({}, rest_.bones[child]), node);
        switched_bones_[{under, child}] = node;
        copies_[child].push_back(node);
    }
    return node;
}

std::uint16_t NodeWriter::use_joint(PaletteIndex entry, Switch under) {
    const auto [place, is_new] =
        joint_places_.try_emplace({under, entry}, static_cast<std::uint16_t>(joint_nodes_.size()));
    if (is_new) {
        if (joint_nodes_.size() == no_bone) {
            fail("the model needs more joints than a glTF skin can have");
        }
        const std::size_t node = node_of(skeleton_.bone_of(entry), under);
        // A skin can list a node once, so a bone's second binding gets a child to stand for it.
        joint_nodes_.push_back(nodes_in_skin_.insert(node).second ? node
                                                                  : add_node(Tree::object(), node));
        inverse_binds_.push_back(
            entry < top() ? glm::mat4(1) : skeleton_.joints[entry - top()].inverse_bind.matrix());
    }
    return place->second;
}

std::size_t NodeWriter::add_rigid_mesh(std::size_t mesh, BoneIndex bone, Switch under) {
    const std::size_t node = node_of(bone, under);
    nodes_[node]["mesh"] = mesh;
    return node;
}

std::size_t NodeWriter::add_skinned_mesh(std::size_t mesh) {
    return add_node({{"mesh", mesh}, {"skin", 0}}, std::nullopt);
}

void NodeWriter::finish() {
    for (const Tree& node : nodes_) {
        file_.add("nodes", node);
    }
    if (!joint_nodes_.empty()) {
        file_.add("skins", {{"joints", joint_nodes_},
                            {"inverseBindMatrices", file_.add_accessor(inverse_binds_)}});
    }
    file_.add("scenes", {{"nodes", roots_}});
}

} // namespace cubist::glb
