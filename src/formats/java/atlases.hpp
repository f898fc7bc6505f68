#pragma once

#include "cubist/loading/load_context.hpp"
#include "formats/java/ids.hpp"

#include <memory>

namespace cubist::java {

using TexturePtr = std::shared_ptr<const Texture>;

/// The sprite of an id such as `ns:block/stone`, made once a session: by a source of the block or
/// the item atlas, or else from the file of that name. One that cannot be had is a placeholder, and
/// is reported at `origin`. Throws a `Failure` only if the load has no steps left.
[[nodiscard]] TexturePtr load_sprite(LoadContext& context, const Key& id,
                                     FunctionRef<Origin()> origin);

} // namespace cubist::java
