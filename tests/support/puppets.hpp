#pragma once

#include "cubist/model/model.hpp"

#include <initializer_list>
#include <string>
#include <string_view>

// Small models and clips made in code.

namespace cubist::test {

/// Bones `body`, at the origin, and its children `head`, at (0, 1, 0), and `arm`, at (1, 0, 0). The
/// arm has a child `hand` one further along X, with a locator `grip` half a unit above it. Each
/// bone has a white cube of side 0.5 about its own origin.
[[nodiscard]] Model puppet();

struct TimedValue {
    float time = 0;
    glm::vec3 value{0};
};

/// For an orientation, the values are Euler angles.
[[nodiscard]] Track track(std::string target, Channel channel,
                          std::initializer_list<TimedValue> keys,
                          Interpolation interpolation = Interpolation::linear);

/// A looping clip that holds one bone at an offset.
[[nodiscard]] Clip offset_clip(std::string name, std::string bone, glm::vec3 offset,
                               float length = 1);

/// A track whose x is that expression, which is added to the clip's programs.
void add_script_track(Clip& clip, std::string target, Channel channel, std::string_view x);

/// Throws if it does not compile.
[[nodiscard]] molang::Program program(std::string_view source);

[[nodiscard]] ModelPtr with_clips(Model model, std::initializer_list<Clip> clips);

} // namespace cubist::test
