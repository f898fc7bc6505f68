#pragma once

#include "cubist/base/executor.hpp"
#include "cubist/base/files.hpp"
#include "cubist/model/model.hpp"

namespace cubist {

/// How long a clip that has no length, and so never ends, is baked for.
inline constexpr float default_endless_seconds = 4;

/// A binary glTF of the model with its skeleton, morphs, materials, textures and clips. Clips are
/// baked to linear keys, so that expressions, easings and the rig play in any engine.
///
/// The same model always gives the same bytes.
[[nodiscard]] Result<Bytes> write_glb(const ModelPtr& model, Executor& executor,
                                      float endless_seconds = default_endless_seconds);

} // namespace cubist
