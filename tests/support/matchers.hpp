#pragma once

#include "cubist/base/bounds.hpp"

#include <gmock/gmock.h>

#include <ostream>

namespace glm {

template <length_t Size, class T, qualifier Qualifier>
std::ostream& operator<<(std::ostream& stream, const vec<Size, T, Qualifier>& vector) {
    for (length_t i = 0; i < Size; ++i) {
        stream << (i == 0 ? "(" : ", ") << +vector[i];
    }
    return stream << ")";
}

} // namespace glm

namespace cubist {

inline std::ostream& operator<<(std::ostream& stream, const Bounds& bounds) {
    return stream << bounds.min << " to " << bounds.max;
}

inline std::ostream& operator<<(std::ostream& stream, const Affine& matrix) {
    return stream << matrix.rows[0] << matrix.rows[1] << matrix.rows[2];
}

namespace test {

template <glm::length_t Size, class T>
double difference(const glm::vec<Size, T>& left, const glm::vec<Size, T>& right) {
    return glm::distance(glm::vec<Size, double>(left), glm::vec<Size, double>(right));
}

inline double difference(const Bounds& left, const Bounds& right) {
    return difference(left.min, right.min) + difference(left.max, right.max);
}

inline double difference(const Affine& left, const Affine& right) {
    return difference(left.rows[0], right.rows[0]) + difference(left.rows[1], right.rows[1]) +
           difference(left.rows[2], right.rows[2]);
}

MATCHER_P2(IsWithin, expected, tolerance, "is near " + testing::PrintToString(expected)) {
    return difference(arg, expected) <= tolerance;
}

/// Matches a vector, `Bounds` or `Affine`.
template <class T>
auto is_near(const T& expected, double tolerance = 1e-4) {
    return IsWithin(expected, tolerance);
}

inline auto is_near(double x, double y, double z) { return is_near(glm::vec3(x, y, z)); }

} // namespace test
} // namespace cubist
