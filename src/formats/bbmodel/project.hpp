#pragma once

#include "loading/counted_json.hpp"
#include "loading/steps.hpp"

#include <cstdint>
#include <utility>

namespace cubist::bbmodel {

/// Blockbench's unit, in blocks.
inline constexpr float block_unit = 1.0F / 16;

/// Where a face gets its texture.
enum class TextureChoice : std::uint8_t { per_face, per_face_or_default, per_group, single };

/// What `meta.model_format` changes.
struct Format {
    TextureChoice texture_choice = TextureChoice::per_face;
    bool has_canvas_per_texture = false;
    bool has_strips = true;
    bool floors_box_uv = true;
    bool may_slerp = false;
    /// Groups do not transform, back faces are culled, and strips are timed in ticks.
    bool is_java_block = false;
};

/// Major and minor, so that 4.10 is newer than 4.9.
using Version = std::pair<int, int>;

/// A file's header, which decides how the rest is read.
struct Project {
    Project(Json document, LoadContext& load_context);

    void spend(Json source, std::size_t steps) const { spend_at(source, steps, context); }

    /// The list or object, once its length has been checked and paid for.
    [[nodiscard]] Json paid(Json list) const { return counted_list(context, list, entry_steps); }

    Json root;
    LoadContext& context;
    Version version;
    Format format;
    bool uses_box_uv = false;
    glm::vec2 resolution{16};
};

/// Blockbench saves a number that is not finite as null, which is `fallback` too.
template <glm::length_t Size = 3>
[[nodiscard]] glm::vec<Size, double> read_vector(Json vector, double fallback = 0);

/// In blocks.
[[nodiscard]] glm::vec3 read_point(Json point);

/// In radians.
[[nodiscard]] glm::vec3 read_angles(Json degrees);

/// A width or height, which counts only if it is positive.
[[nodiscard]] float read_extent(Json extent, float fallback);

/// Empty for anything but a string, such as the `false` that stands for no reference.
[[nodiscard]] std::string_view read_text(Json text);

/// The lines of a script that are not blank, without their white space.
[[nodiscard]] std::vector<std::string_view> read_lines(const Project& project, Json script);

/// For a member that has been renamed.
[[nodiscard]] inline Json either(Json preferred, Json other) {
    return preferred ? preferred : other;
}

} // namespace cubist::bbmodel
