#pragma once

#include "gl/api.hpp"

#include <bitset>
#include <string>
#include <unordered_map>

namespace cubist::gl {

/// What a shader is compiled to do. Each is a macro there, and costs nothing where it is off.
enum class Feature : std::uint8_t {
    // Of the mesh
    bones,
    weights,
    blends,
    morphs,
    colors,
    // Of the instances
    mirrors,
    hiding,
    looks,
    // Of the materials
    one_material,
    metallic_roughness,
    toon,
    lamps,
    maps,
    flipbooks,
    two_sided,
    cuts,
    blended,
    additive,
    outline,
    // Of the view
    multisampled,
    depth_only,
    wireframe,
    host_code
};

class Features {
public:
    Features& set(Feature feature, bool on = true) {
        bits_.set(static_cast<std::size_t>(feature), on);
        return *this;
    }
    [[nodiscard]] bool has(Feature feature) const {
        return bits_[static_cast<std::size_t>(feature)];
    }
    [[nodiscard]] unsigned long bits() const { return bits_.to_ulong(); }

    Features& operator|=(Features more) {
        bits_ |= more.bits_;
        return *this;
    }
    bool operator==(const Features&) const = default;

private:
    std::bitset<32> bits_;
};

struct Program {
    GLuint name = 0;
    GLint view = -1;
    GLint material = -1;
    GLint material_rows = -1;
    /// The number of the view whose uniforms it holds.
    std::uint64_t view_number = 0;
};

/// Compiles each set of features when it is first needed.
class Programs {
public:
    Programs(const Api& api, std::string host_code) : api_(api), host_code_(std::move(host_code)) {}
    Programs(const Programs&) = delete;
    Programs& operator=(const Programs&) = delete;
    ~Programs();

    [[nodiscard]] bool has_host_code() const { return !host_code_.empty(); }

    /// May change the current program. Throws a `Failure` if the driver refuses the shaders.
    Program& get(Features features);

private:
    [[nodiscard]] std::string attach(GLuint program, GLenum stage, Features features) const;
    [[nodiscard]] Program build(Features features) const;

    const Api& api_;
    std::string host_code_;
    std::unordered_map<unsigned long, Program> programs_;
};

} // namespace cubist::gl
