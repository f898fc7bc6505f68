#pragma once

#include "cubist/base/function_ref.hpp"
#include "cubist/model/clip.hpp"

#include <array>
#include <optional>

// A track of n keys has n + 1 spans: span i ends at key i, and the last never ends.

namespace cubist {

/// A polynomial in a span's progress, lowest power first.
struct Cubic {
    std::array<glm::vec4, 4> terms{};

    [[nodiscard]] glm::vec4 at(float progress) const {
        return ((terms[3] * progress + terms[2]) * progress + terms[1]) * progress + terms[0];
    }
};

/// Runs a key's programs, if it has any.
using KeyResolver = FunctionRef<glm::vec4(const KeyValue&)>;

/// The span as a polynomial, unless it has programs or a shape that none follows closely. A
/// quaternion comes out a little off unit length.
[[nodiscard]] std::optional<Cubic> span_as_cubic(const Track& track, std::size_t span);

/// The value of any span. `rest_angles` is for a track that slerps its angles.
[[nodiscard]] glm::vec4 sample_span(const Track& track, std::size_t span, float progress,
                                    KeyResolver resolve, glm::vec3 rest_angles);

} // namespace cubist
