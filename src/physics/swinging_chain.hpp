#pragma once

#include "cubist/physics/outline.hpp"
#include "physics/frame.hpp"

#include <vector>

namespace cubist::physics {

/// One instance's chain: a particle at the end of each bone, on a spring towards its animated
/// place.
///
/// Each particle is put back at its distance from the one before, in one pass from the root, which
/// cannot stretch or blow up. Points are measured from the instance, along the world's axes.
class SwingingChain {
public:
    /// Fails if the model lacks a bone, or the bones are no chain.
    SwingingChain(const Model& model, const Chain& chain);

    [[nodiscard]] BoneIndex root_bone() const { return links_.front().bone; }
    [[nodiscard]] bool is_asleep() const { return calm_seconds_ > 0.5F; }

    /// Simulates the frame, and turns the bones.
    void advance(const Frame& frame, const Subject& subject);

    void outline(std::vector<Line>& lines) const;

private:
    struct Link {
        BoneIndex bone = 0;
        float length = 0;
        /// From the particle before: as animated, and after the last step but one and the last.
        glm::vec3 animated{0};
        glm::vec3 earlier{0};
        glm::vec3 latest{0};
        glm::vec3 velocity{0};
        /// From the animated pose to the swung one, in model space.
        Affine change;
    };

    /// A bone that a link takes along.
    struct Passenger {
        BoneIndex bone = 0;
        std::uint16_t link = 0;
    };

    struct Capsule {
        BoneIndex bone = 0;
        float radius = 0;
        /// In the bone's frame, and then from the instance.
        std::array<glm::vec3, 2> on_bone{};
        std::array<glm::vec3, 2> ends{};
    };

    struct NearBox {
        glm::vec3 center;
        glm::vec3 half_size;
        glm::quat rotation;
    };

    void read_animation(const Subject& subject);
    void find_boxes(const Environment& environment, glm::vec3 root);
    void step(const Frame& frame, glm::vec3 root);
    [[nodiscard]] glm::vec3 way_out(glm::vec3 point) const;
    void turn_bones(const Subject& subject, float blend);

    std::vector<Link> links_;
    std::vector<Passenger> passengers_;
    std::vector<Capsule> capsules_;
    std::vector<NearBox> boxes_;
    Surroundings surroundings_;
    glm::vec3 tip_;
    float stiffness_;
    float damping_;
    float weight_;
    float radius_;

    bool has_started_ = false;
    float calm_seconds_ = 0;
    Stance stance_;
    /// The first bone's pivot in the last frame, and at the last step.
    glm::vec3 root_{0};
    glm::vec3 stepped_root_{0};
};

} // namespace cubist::physics
