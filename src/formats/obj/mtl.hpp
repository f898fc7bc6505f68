#pragma once

#include "cubist/base/files.hpp"
#include "cubist/base/function_ref.hpp"
#include "formats/obj/tinyobj.hpp"

#include <string_view>

namespace cubist::obj {

/// Gives `add` the name and the statements of each material.
void split_mtl(Bytes file, FunctionRef<void(std::string_view, std::string_view)> add);

/// An absent `Kd` is white, and an absent `Pr` is negative.
[[nodiscard]] tinyobj::material_t parse_material(std::string_view name,
                                                 std::string_view statements);

} // namespace cubist::obj
