#pragma once

#include "gl/api.hpp"

#include <bitset>
#include <unordered_map>

namespace cubist::gl {

/// What a shader is compiled to do. Each is a macro there, and costs nothing where it is off.
enum class Feature : std::uint8_t {
    bones,
    weights,
    blends,
    morphs,
    colors,
    flipbooks,
    mirrors,
    hiding,
    cuts,
    blended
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

private:
    std::bitset<16> bits_;
};

struct Program {
    GLuint name = 0;
    GLint view_projection = -1;
    GLint material = -1;
    GLint two_sided = -1;
};

/// Compiles each set of features when it is first needed.
class Programs {
public:
    explicit Programs(const Api& api) : api_(api) {}
    Programs(const Programs&) = delete;
    Programs& operator=(const Programs&) = delete;
    ~Programs();

    /// May change the current program. Throws a `Failure` if the driver refuses the shaders.
    [[nodiscard]] const Program& get(Features features);

private:
    [[nodiscard]] Program build(Features features) const;

    const Api& api_;
    std::unordered_map<unsigned long, Program> programs_;
};

} // namespace cubist::gl
