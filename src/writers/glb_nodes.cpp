#include "writers/glb_nodes.hpp"

namespace cubist::glb {
namespace {

Tree describe_node(const std::string& name, const NodePose& pose) {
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

NodeWriter::NodeWriter(const Skeleton& skeleton, const Frame& rest, File& file)
    : skeleton_(skeleton), file_(file), joint_places_(skeleton.palette_size()),
      top_(skeleton.bones.size()) {
    for (std::size_t i = 0; i < top_; ++i) {
        file.add("nodes", describe_node(skeleton.bones[i].name, rest.nodes[i]));
    }
    add_node(Tree::object(), std::nullopt);
    for (std::size_t i = 0; i < top_; ++i) {
        const BoneIndex parent = skeleton.bones[i].parent;
        file.at("nodes", parent == no_bone ? top_ : parent)["children"].push_back(i);
    }
    for (const Locator& locator : skeleton.locators) {
        const BonePose pose{.position = locator.offset.translation(),
                            .orientation = locator.offset.rotation()};
        add_node(describe_node(locator.name, node_pose_of(pose)),
                 locator.bone == no_bone ? top_ : locator.bone);
    }
}

std::size_t NodeWriter::add_node(Tree node, std::optional<std::size_t> parent) {
    const std::size_t index = file_.add("nodes", std::move(node));
    if (parent) {
        file_.at("nodes", *parent)["children"].push_back(index);
    } else {
        roots_.push_back(index);
    }
    return index;
}

std::uint16_t NodeWriter::use_joint(PaletteIndex entry) {
    std::optional<std::uint16_t>& place = joint_places_[entry];
    if (!place) {
        place = static_cast<std::uint16_t>(joint_nodes_.size());
        const BoneIndex bone = skeleton_.bone_of(entry);
        // A skin can list a node once, so a bone's second binding gets a child to stand for it.
        joint_nodes_.push_back(bones_in_skin_.insert(bone).second ? bone
                                                                  : add_node(Tree::object(), bone));
        inverse_binds_.push_back(
            entry < top_ ? glm::mat4(1) : skeleton_.joints[entry - top_].inverse_bind.matrix());
    }
    return *place;
}

std::size_t NodeWriter::add_mesh(std::size_t mesh, BoneIndex bone, bool is_skinned) {
    std::size_t node = bone;
    if (is_skinned) {
        node = add_node({{"skin", 0}}, std::nullopt);
    } else if (bone == no_bone) {
        node = top_;
    }
    file_.at("nodes", node)["mesh"] = mesh;
    return node;
}

void NodeWriter::finish() {
    if (!joint_nodes_.empty()) {
        file_.add("skins", {{"joints", joint_nodes_},
                            {"inverseBindMatrices", file_.add_accessor(inverse_binds_)}});
    }
    file_.add("scenes", {{"nodes", roots_}});
}

} // namespace cubist::glb
