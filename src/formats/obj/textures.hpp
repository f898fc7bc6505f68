#pragma once

#include "cubist/loading/load_context.hpp"
#include "formats/obj/tinyobj.hpp"

#include <span>
#include <string_view>

namespace cubist::obj {

/// A material as an MTL file gives it.
struct Definition {
    tinyobj::material_t values;
    Key library;
};

/// The file that `name` means in `from`: beside it, or else a resource location, or else a path on
/// its author's machine whose file was copied beside it.
[[nodiscard]] Key locate(const LoadContext& context, const Key& from, std::string_view name,
                         std::string_view folder, std::string_view suffix);

/// Applies `-s` and `-o`, and then counts V from the top.
[[nodiscard]] glm::mat3 uv_matrix_of(const tinyobj::texture_option_t& options);

/// Gives each of the model's materials the textures of its definition, which may be null. Images
/// are decoded in parallel.
void bind_textures(std::span<const Definition* const> definitions, Model& model,
                   LoadContext& context);

} // namespace cubist::obj
