#pragma once

#include "cubist/loading/model_request.hpp"
#include "resource/reach.hpp"

namespace cubist {

/// What a load of `request` may read. `outer` is the reach of the load that asks for it, or null if
/// the host does. A file in a pack reaches no bare file, whoever names it.
[[nodiscard]] Reach reach_of(const ModelRequest& request, const Reach* outer);

} // namespace cubist
