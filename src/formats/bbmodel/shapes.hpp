#pragma once

#include "formats/bbmodel/paints.hpp"

namespace cubist::bbmodel {

/// Adds every shape's faces, each in its bone's frame.
void add_shapes(const Project& project, const Outline& outline, Paints& paints,
                ModelBuilder& builder);

} // namespace cubist::bbmodel
