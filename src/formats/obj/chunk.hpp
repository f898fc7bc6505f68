#pragma once

#include "cubist/base/executor.hpp"
#include "cubist/base/files.hpp"
#include "cubist/base/limits.hpp"
#include "cubist/base/math.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace cubist::obj {

/// Something for positions, UVs and normals, in that order: an index or a count.
using Triple = glm::ivec3;

struct Face {
    std::uint32_t line = 0;
    std::uint32_t corner_count = 0;
    /// How many elements the chunk had read by then, for relative indices.
    Triple read{0};
};

/// A statement that changes how later faces are read.
struct Setting {
    enum class Kind : std::uint8_t { library, material, group, smoothing };

    Kind kind = Kind::library;
    std::uint32_t line = 0;
    /// How many of the chunk's faces come before it.
    std::size_t face = 0;
    std::string value;
};

/// What one piece of a file says. Lines and counts are relative to its start.
struct Chunk {
    std::vector<glm::vec3> positions;
    /// Empty, or one for each position, as the file writes it. A negative red means none.
    std::vector<glm::vec3> colors;
    std::vector<glm::vec2> uvs;
    /// Of length 1, or 0.
    std::vector<glm::vec3> normals;
    /// As the file writes them; 0 where it writes none.
    std::vector<Triple> corners;
    std::vector<Face> faces;
    std::vector<Setting> settings;
    /// How many lines of the file come before it.
    std::uint32_t lines_before = 0;

    [[nodiscard]] Triple counts() const { return {positions.size(), uvs.size(), normals.size()}; }
    [[nodiscard]] std::string place(std::uint32_t line) const {
        return "line " + std::to_string(lines_before + line);
    }
};

inline constexpr glm::vec3 no_color{-1};

/// Parses the pieces of a file in parallel.
[[nodiscard]] std::vector<Chunk> parse_chunks(Bytes file, const Limits& limits, Executor& executor);

} // namespace cubist::obj
