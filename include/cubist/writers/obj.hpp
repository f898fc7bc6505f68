#pragma once

#include "cubist/animation/pose.hpp"
#include "cubist/base/executor.hpp"
#include "cubist/resource/source.hpp"

#include <string_view>

namespace cubist {

/// The first line of each `.mtl`, by which an earlier export can be told from a user's own file.
inline constexpr std::string_view mtl_signature = "# Written by cubist\n";

/// The posed surface as `<name>.obj`, with an `.mtl` and PNGs to be saved beside it.
///
/// Texels are as authored, with colours in `Kd`. A flipbook shows its first frame, and a two-sided
/// face is written once. Wrapping that MTL cannot state is painted into the image.
[[nodiscard]] Result<FileMap> write_obj(const ModelPtr& model, const PoseView& pose,
                                        std::string_view name, Executor& executor);

} // namespace cubist
