#include "animation/ik_chain.hpp"

#include <algorithm>
#include <array>

namespace cubist {
namespace {

/// The links nearest the effector that take part.
constexpr std::size_t max_fabrik_links = 255;

struct FabrikJoint {
    glm::vec3 position;
    /// To the joint before it, which is nearer the effector.
    float length;
    BoneIndex bone;
};

/// Moves `point` to `length` from `anchor`. If they coincide, it goes along `fallback`.
void pull(glm::vec3& point, glm::vec3 anchor, float length, glm::vec3 fallback) {
    point = anchor + length * normalize_or(point - anchor, fallback);
}

/// `joints` run from the effector to the root, which stays where it is.
void reach(const IkProblem& problem, std::span<FabrikJoint> joints) {
    const glm::vec3 root = joints.back().position;
    for (std::uint32_t iteration = 0; iteration < problem.chain.iterations; ++iteration) {
        if (problem.is_at_goal(joints[0].position)) {
            return;
        }
        joints[0].position = problem.goal;
        for (std::size_t i = 1; i < joints.size(); ++i) {
            pull(joints[i].position, joints[i - 1].position, joints[i].length, {1, 0, 0});
        }
        joints.back().position = root;
        for (std::size_t i = joints.size() - 1; i > 0; --i) {
            pull(joints[i - 1].position, joints[i].position, joints[i].length, {0, 0, 1});
        }
    }
}

} // namespace

void solve_fabrik(const IkProblem& problem) {
    const IkChain& chain = problem.chain;
    const auto links = std::span(chain.links).first(std::min(chain.links.size(), max_fabrik_links));
    for (const IkLink& link : links) {
        const BonePose& rest = problem.skeleton.bones[link.bone].rest;
        problem.pose.bones[link.bone].angles = rest.angles;
        problem.pose.bones[link.bone].orientation = rest.orientation;
    }
    problem.update_from(problem.path.front());

    std::array<FabrikJoint, max_fabrik_links + 1> joints;
    joints[0] = {problem.position(chain.effector), 0, chain.effector};
    for (std::size_t i = 0; i < links.size(); ++i) {
        const glm::vec3 position = problem.position(links[i].bone);
        joints[i + 1] = {position, glm::distance(position, joints[i].position), links[i].bone};
    }
    reach(problem, std::span(joints).first(links.size() + 1));

    for (std::size_t i = links.size(); i > 0; --i) {
        const BoneIndex bone = joints[i].bone;
        const Affine to_link = problem.to_turning_frame(bone);
        problem.pose.bones[bone].orientation *=
            turn_towards(to_link.point(problem.position(joints[i - 1].bone)),
                         to_link.point(joints[i - 1].position), glm::pi<float>());
        problem.update_from(bone);
    }
}

} // namespace cubist
