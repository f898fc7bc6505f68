#pragma once

#include "cubist/loading/load_context.hpp"

#include <span>
#include <string_view>

namespace cubist::obj {

/// An image that a material names, with its options.
struct MapSource {
    /// Empty if there is none.
    std::string name;
    /// Applies `-s` and `-o`, and then counts V from the top.
    glm::mat3 uv_matrix{{1, 0, 0}, {0, -1, 0}, {0, 1, 1}};
    bool clamps = false;
    float strength = 1;
};

/// The images of a material, as an MTL file gives them.
struct Maps {
    Key library;
    MapSource base;
    std::string mask;
    MapSource emissive;
    MapSource normals;
    /// The normals were named as a bump map, so they may be heights instead.
    bool is_bump = false;
    bool states_illum = false;
};

/// The file that `name` means in `from`: beside it, or else a resource location, or else a path on
/// its author's machine whose file was copied beside it or into a texture folder.
[[nodiscard]] Key locate(const LoadContext& context, const Key& from, std::string_view name,
                         std::string_view folder, std::string_view suffix);

/// Gives each of the model's materials the textures of its maps. Images are decoded in parallel.
void bind_textures(std::span<const Maps> maps, Model& model, LoadContext& context);

} // namespace cubist::obj
