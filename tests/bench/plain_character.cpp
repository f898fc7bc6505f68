#include "bench/plain_character.hpp"

#include <btBulletDynamicsCommon.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace cubist::bench {
namespace {

constexpr float mmd_units = 12.5F;

btVector3 bullet_vector(glm::vec3 vector) { return {vector.x, vector.y, vector.z}; }

btTransform bullet_transform(glm::mat4 matrix) {
    matrix[3] *= mmd_units;
    btTransform transform;
    transform.setFromOpenGLMatrix(glm::value_ptr(matrix));
    return transform;
}

glm::mat4 glm_matrix(const btTransform& transform) {
    glm::mat4 matrix;
    transform.getOpenGLMatrix(glm::value_ptr(matrix));
    matrix[3] = glm::vec4(glm::vec3(matrix[3]) / mmd_units, 1);
    return matrix;
}

std::unique_ptr<btCollisionShape> plain_shape(const RigidBody& body) {
    const glm::vec3 size = body.size * mmd_units;
    switch (body.shape) {
    case BodyShape::box:
        return std::make_unique<btBoxShape>(bullet_vector(size));
    case BodyShape::capsule:
        return std::make_unique<btCapsuleShape>(size.x, size.y);
    default:
        return std::make_unique<btSphereShape>(size.x);
    }
}

struct PlainBody {
    glm::mat4 on_bone;
    glm::mat4 bone_on_body;
    std::unique_ptr<btCollisionShape> shape;
    std::unique_ptr<btDefaultMotionState> motion;
    std::unique_ptr<btRigidBody> solid;
};

} // namespace

struct PlainCharacter::State {
    const Model& model;
    std::vector<PlainBody> bodies;
    std::vector<std::unique_ptr<btTypedConstraint>> joints;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    std::vector<glm::mat4> matrices;
    std::vector<const PlainBody*> drivers;

    explicit State(const Model& character)
        : model(character), matrices(model.skeleton.palette_size()),
          drivers(model.skeleton.bones.size()) {}

    void add_body(const RigidBody& body, const Affine& rest_bone, const Affine& bone) {
        PlainBody& made = bodies.emplace_back();
        made.on_bone =
            (rest_bone.inverse() * Affine::compose(body.position, body.rotation)).matrix();
        made.bone_on_body = glm::inverse(made.on_bone);
        made.shape = plain_shape(body);
        made.motion =
            std::make_unique<btDefaultMotionState>(bullet_transform(bone.matrix() * made.on_bone));
        const bool follows = body.mode == BodyMode::follows_bone;
        btRigidBody::btRigidBodyConstructionInfo info(follows ? 0 : body.mass, made.motion.get(),
                                                      made.shape.get());
        made.shape->calculateLocalInertia(info.m_mass, info.m_localInertia);
        info.m_linearDamping = body.linear_damping;
        info.m_angularDamping = body.angular_damping;
        info.m_friction = body.friction;
        made.solid = std::make_unique<btRigidBody>(info);
        made.solid->setCollisionFlags(follows ? btCollisionObject::CF_KINEMATIC_OBJECT : 0);
        made.solid->setActivationState(DISABLE_DEACTIVATION);
        world.addRigidBody(made.solid.get(), 1 << body.group, body.collides_with);
        drivers[body.bone] = follows ? drivers[body.bone] : &made;
    }

    void add_joint(const Constraint& joint) {
        const auto frame_in = [&](std::uint32_t index) {
            const RigidBody& body = model.bodies[index];
            return bullet_transform((Affine::compose(body.position, body.rotation).inverse() *
                                     Affine::compose(joint.position, joint.rotation))
                                        .matrix());
        };
        auto made = std::make_unique<btGeneric6DofSpringConstraint>(
            *bodies[joint.body_a].solid, *bodies[joint.body_b].solid, frame_in(joint.body_a),
            frame_in(joint.body_b), true);
        made->setLinearLowerLimit(bullet_vector(joint.move_min * mmd_units));
        made->setLinearUpperLimit(bullet_vector(joint.move_max * mmd_units));
        made->setAngularLowerLimit(bullet_vector(-joint.turn_max));
        made->setAngularUpperLimit(bullet_vector(-joint.turn_min));
        for (int axis = 0; axis < 6; ++axis) {
            const float stiffness = axis < 3
                                        ? joint.move_stiffness[axis]
                                        : joint.turn_stiffness[axis - 3] * mmd_units * mmd_units;
            made->enableSpring(axis, stiffness != 0);
            made->setStiffness(axis, stiffness);
        }
        world.addConstraint(made.get());
        joints.push_back(std::move(made));
    }

    void simulate(const Pose& pose, float seconds) {
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            if (bodies[i].solid->isKinematicObject()) {
                bodies[i].motion->setWorldTransform(
                    bullet_transform(matrices[model.bodies[i].bone] * bodies[i].on_bone));
            }
        }
        world.stepSimulation(seconds, 10, 1.0F / 120);
        for (std::size_t bone = 0; bone < drivers.size(); ++bone) {
            const BoneIndex parent = model.skeleton.bones[bone].parent;
            if (const PlainBody* body = drivers[bone]) {
                matrices[bone] =
                    glm_matrix(body->motion->m_graphicsWorldTrans) * body->bone_on_body;
            } else if (parent != no_bone && drivers[parent] != nullptr) {
                matrices[bone] = matrices[parent] * pose.bones[bone].matrix().matrix();
            }
        }
    }

    [[nodiscard]] glm::mat4 blended(const SkinWeights& skin) const {
        if (skin.weights.x == 1) {
            return matrices[skin.matrices.x];
        }
        const glm::mat4 two =
            matrices[skin.matrices.x] * skin.weights.x + matrices[skin.matrices.y] * skin.weights.y;
        if (skin.weights.z == 0 && skin.weights.w == 0) {
            return two;
        }
        return two + matrices[skin.matrices.z] * skin.weights.z +
               matrices[skin.matrices.w] * skin.weights.w;
    }
};

PlainCharacter::PlainCharacter(const Model& model, const Pose& first)
    : state_(std::make_unique<State>(model)) {
    const std::vector<Affine> rest = model.skeleton.rest_palette();
    state_->world.setGravity({0, -9.81F * mmd_units, 0});
    state_->bodies.reserve(model.bodies.size());
    for (const RigidBody& body : model.bodies) {
        state_->add_body(body, rest.at(body.bone), first.palette.at(body.bone));
    }
    for (const Constraint& joint : model.constraints) {
        state_->add_joint(joint);
    }
}

PlainCharacter::~PlainCharacter() = default;

void PlainCharacter::frame(const Pose& pose, float seconds, std::span<Vertex> posed) {
    const Model& model = state_->model;
    std::vector<glm::mat4>& matrices = state_->matrices;
    const std::size_t bones = model.skeleton.bones.size();
    std::ranges::transform(std::span(pose.palette).first(bones), matrices.begin(), &Affine::matrix);
    state_->simulate(pose, seconds);
    std::ranges::transform(
        model.skeleton.joints, matrices.begin() + std::ssize(model.skeleton.bones),
        [&](const SkinJoint& joint) { return matrices[joint.bone] * joint.inverse_bind.matrix(); });

    std::ranges::copy(model.mesh.vertices, posed.begin());
    for (std::size_t morph = 0; morph < model.morphs.size(); ++morph) {
        if (const float weight = pose.morph_weights[morph]; weight != 0) {
            for (const VertexOffset& offset : model.morphs[morph].vertices) {
                posed[offset.vertex].position += weight * offset.position;
            }
        }
    }
    for (std::size_t i = 0; i < posed.size(); ++i) {
        const glm::mat4 matrix = state_->blended(model.mesh.weights[i]);
        posed[i].position = matrix * glm::vec4(posed[i].position, 1);
        posed[i].normal = glm::normalize(glm::mat3(matrix) * posed[i].normal);
    }
}

} // namespace cubist::bench
