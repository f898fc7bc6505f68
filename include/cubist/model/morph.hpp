#pragma once

#include "cubist/model/material.hpp"
#include "cubist/model/skeleton.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cubist {

/// Added to a vertex before skinning.
struct VertexOffset {
    std::uint32_t vertex = 0;
    glm::vec3 position{0};
    glm::vec3 normal{0};
    glm::vec2 uv{0};
};

struct BoneOffset {
    BoneIndex bone = 0;
    glm::vec3 position{0};
    glm::quat rotation = no_rotation;
};

/// A value becomes `base · Π lerp(1, factor, weight) + Σ weight · addend`.
struct MaterialOffset {
    /// Every material, if there is none.
    std::optional<std::uint32_t> material;
    bool multiplies = false;
    glm::vec4 color{0};
    ToonColors toon;
};

/// Another morph that this one drives.
struct MorphLink {
    std::uint32_t morph = 0;
    float weight = 1;
};

/// A push on a rigid body, for a physics stage. A push of zero stops the body.
struct Impulse {
    std::uint32_t body = 0;
    bool in_body_frame = false;
    glm::vec3 velocity{0};
    glm::vec3 torque{0};
};

/// A named change that applies by a weight.
struct Morph {
    std::string name;
    float rest_weight = 0;
    std::vector<VertexOffset> vertices;
    std::vector<BoneOffset> bones;
    std::vector<MaterialOffset> materials;
    std::vector<Impulse> impulses;
    /// Each gains this morph's weight times its own. Links form no cycle.
    std::vector<MorphLink> links;
    /// A flip morph: its weight picks one of the links, which applies at the link's own weight.
    bool picks_one_link = false;
};

} // namespace cubist
