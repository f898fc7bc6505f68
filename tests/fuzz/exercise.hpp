#pragma once

#include "cubist/pipeline/library.hpp"

namespace cubist::fuzz {

/// Does with a model what a host would: plays, simulates, picks and exports it. Any step may
/// refuse.
/// Long clips are slow to bake, so a model that has one is written as a GLB only if `is_patient`.
void exercise(Library& library, const ModelPtr& model, bool is_patient);

} // namespace cubist::fuzz
