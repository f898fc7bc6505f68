#pragma once

#include "cubist/loading/model_request.hpp"
#include "state/files.hpp"

#include <array>
#include <string_view>

namespace viewer {

/// A model of the bundled packs.
struct Sample {
    std::string_view name;
    std::string_view format;
    std::string_view key;
    /// A file that holds its clip, if the model does not.
    std::string_view motion;
    std::string_view clip;

    [[nodiscard]] cubist::ModelRequest request() const;
};

/// The build of blocks, which is no model of a pack.
inline constexpr Sample house_sample{.name = "house", .format = "blocks"};

inline constexpr std::array<Sample, 7> samples{{
    {"robot", "bbmodel", "cubist:models/robot.bbmodel", "", "idle"},
    {"tortoise", "bedrock", "cubist:geo/tortoise.geo.json", "", "walk"},
    {"mossback", "entity", "minecraft:entity/mossback.entity.json"},
    {"lantern", "java", "cubist:models/lantern.json"},
    {"toadstools", "obj", "cubist:models/toadstools.obj"},
    {"windmill", "gltf", "cubist:models/windmill.glb", "", "turn"},
    {"gardener", "pmx", "cubist:models/gardener.pmx", "cubist:animations/wave.vmd", "wave"},
}};

/// By short name or format, in any letter case. The error lists them.
[[nodiscard]] cubist::Result<const Sample*> find_sample(std::string_view name);

/// Those in `../share/cubist` beside the program, or else those of the source tree.
[[nodiscard]] std::vector<Pack> bundled_packs();

} // namespace viewer
