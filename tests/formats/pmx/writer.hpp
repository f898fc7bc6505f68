#pragma once

#include "cubist/base/files.hpp"
#include "cubist/base/math.hpp"

#include <array>
#include <string>
#include <vector>

// Small PMX and VMD files, described in the files' own space and units.
namespace cubist::test::mmd {

struct Vertex {
    glm::vec3 position{0};
    glm::vec2 uv{0};
    /// BDEF1, BDEF2, BDEF4, SDEF or QDEF, from 0.
    int skin = 0;
    glm::ivec4 bones{0, -1, -1, -1};
    glm::vec4 weights{1, 0, 0, 0};
    std::array<glm::vec3, 3> sdef{};
    glm::vec4 extra_uv{0};
    float edge_scale = 1;
};

struct Material {
    int index_count = 3;
    glm::vec4 diffuse{1};
    int flags = 0;
    int texture = -1;
    int sphere = -1;
    int sphere_mode = 0;
    bool shared_toon = false;
    int toon = -1;
};

struct IkLink {
    int bone = 0;
    /// None, or the least and the greatest angles.
    std::vector<glm::vec3> limits;
};

struct Bone {
    std::u16string name;
    glm::vec3 position{0};
    int parent = -1;
    int layer = 0;
    int flags = 0;
    int append_source = -1;
    float append_ratio = 1;
    int ik_effector = -1;
    int ik_iterations = 100;
    std::vector<IkLink> ik_links;
};

struct Offset {
    int index = 0;
    std::vector<float> values;
    /// For material and impulse morphs.
    int flag = 0;
};

struct Morph {
    std::u16string name;
    int kind = 1;
    std::vector<Offset> offsets;
};

struct Body {
    int bone = 0;
    int shape = 0;
    glm::vec3 size{1};
    glm::vec3 position{0};
    glm::vec3 rotation{0};
    float mass = 1;
    int mode = 1;
};

struct Joint {
    int kind = 0;
    int body_a = 0;
    int body_b = 1;
    /// Position, rotation, move min and max, turn min and max, move spring, turn spring.
    std::array<glm::vec3, 8> vectors{};
};

/// By default, one triangle that faces -Z, on one bone.
struct Pmx {
    float version = 2.0F;
    /// Then names must be ASCII.
    bool utf8 = false;
    int extra_uvs = 0;
    int index_width = 2;
    std::vector<Vertex> vertices{{{0, 0, 5}, {0, 1}}, {{0, 10, 5}, {0, 0}}, {{10, 0, 5}, {1, 1}}};
    std::vector<int> indices{0, 1, 2};
    std::vector<std::u16string> textures;
    std::vector<Material> materials{{}};
    std::vector<Bone> bones{{u"root"}};
    std::vector<Morph> morphs;
    std::vector<Body> bodies;
    std::vector<Joint> joints;
    std::vector<std::u16string> soft_bodies;

    [[nodiscard]] Bytes bytes() const;
};

struct BoneKey {
    /// Shift-JIS, like every name in a motion.
    std::string name;
    int frame = 0;
    glm::vec3 offset{0};
    glm::vec4 rotation{0, 0, 0, 1};
    /// x1, y1, x2 and y2 for X, Y, Z and the rotation.
    std::array<glm::ivec4, 4> curves{};
};

/// Of a morph, or of an IK switch.
struct NumberKey {
    std::string name;
    int frame = 0;
    float value = 0;
};

struct Vmd {
    std::vector<BoneKey> bones;
    std::vector<NumberKey> morphs;
    std::vector<NumberKey> switches;
    int camera_keys = 0;

    [[nodiscard]] Bytes bytes() const;
};

} // namespace cubist::test::mmd
