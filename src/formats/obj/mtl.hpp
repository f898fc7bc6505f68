#pragma once

#include "cubist/base/files.hpp"
#include "cubist/base/limits.hpp"
#include "formats/obj/tinyobj.hpp"

#include <vector>

namespace cubist::obj {

/// An absent `Kd` is white, and an absent `Pr` is negative.
[[nodiscard]] std::vector<tinyobj::material_t> parse_mtl(Bytes file, const Limits& limits);

} // namespace cubist::obj
