#pragma once

#include "cubist/base/limits.hpp"
#include "cubist/base/math.hpp"
#include "cubist/base/result.hpp"

#include <cstdint>
#include <optional>
#include <span>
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
    enum class Kind : std::uint8_t { library, material, object, group, smoothing };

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
    /// Each has at least three corners.
    std::vector<Face> faces;
    std::vector<Setting> settings;
    std::size_t triangle_count = 0;
    /// The first face that has fewer, and was left out.
    std::optional<std::uint32_t> short_face_line;
    std::uint32_t line_count = 0;
    /// How many lines of the file come before it.
    std::uint32_t lines_before = 0;

    [[nodiscard]] Triple counts() const { return {positions.size(), uvs.size(), normals.size()}; }
    [[nodiscard]] std::string place(std::uint32_t line) const {
        return "line " + std::to_string(lines_before + line);
    }
};

inline constexpr glm::vec3 no_color{-1};

struct ParsedChunk {
    Result<Chunk> chunk;
    /// Where the error is, if there is one.
    std::uint32_t line = 0;
};

/// `text` is whole statements.
[[nodiscard]] ParsedChunk parse_chunk(std::span<char> text, const Limits& limits);

} // namespace cubist::obj
