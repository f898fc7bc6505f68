#pragma once

#include "cubist/pipeline/library.hpp"

namespace cubist::fuzz {

/// Does with a model what a host would: plays, simulates, picks and exports it. Any step may
/// refuse.
void exercise(Library& library, const ModelPtr& model);

} // namespace cubist::fuzz
