#include "physics/bone_geometry.hpp"

namespace cubist::physics {

void each_bone_vertex(const Model& model, FunctionRef<void(BoneIndex, glm::vec3)> visit) {
    const FlatMesh& mesh = model.mesh;
    const Skeleton& skeleton = model.skeleton;
    for (std::size_t vertex = 0; vertex < mesh.bones.size() + mesh.weights.size(); ++vertex) {
        const PaletteIndex matrix = *mesh.leading_matrix(vertex);
        const glm::vec3 position = mesh.vertices[vertex].position;
        if (matrix < skeleton.bones.size()) {
            visit(matrix, position);
        } else {
            const SkinJoint& joint = skeleton.joints[matrix - skeleton.bones.size()];
            visit(joint.bone, joint.inverse_bind.point(position));
        }
    }
}

std::vector<bool> bones_moved_by_bodies(const Model& model) {
    std::vector<bool> moved(model.skeleton.bones.size());
    for (const RigidBody& body : model.bodies) {
        if (body.mode != BodyMode::follows_bone && body.bone != no_bone) {
            moved[body.bone] = true;
        }
    }
    for (std::size_t bone = 0; bone < moved.size(); ++bone) {
        const BoneIndex parent = model.skeleton.bones[bone].parent;
        moved[bone] = moved[bone] || (parent != no_bone && moved[parent]);
    }
    return moved;
}

} // namespace cubist::physics
