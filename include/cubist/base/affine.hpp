#pragma once

#include "cubist/base/math.hpp"

#include <array>

namespace cubist {

/// A 3x4 matrix stored by rows, as a GPU reads it: each row is (linear part, translation).
struct Affine {
    std::array<glm::vec4, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

    [[nodiscard]] static Affine from(const glm::mat3& linear, glm::vec3 translation) {
        const glm::mat3 by_row = glm::transpose(linear);
        return {
            {{{by_row[0], translation.x}, {by_row[1], translation.y}, {by_row[2], translation.z}}}};
    }

    /// Drops the matrix's last row.
    [[nodiscard]] static Affine from(const glm::mat4& matrix) {
        return from(glm::mat3(matrix), glm::vec3(matrix[3]));
    }

    /// Scales, then rotates, then translates.
    [[nodiscard]] static Affine compose(glm::vec3 translation, glm::quat rotation = no_rotation,
                                        glm::vec3 scale = glm::vec3(1)) {
        const glm::mat3 axes = glm::mat3_cast(rotation);
        return from({axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z}, translation);
    }

    /// Scales and rotates about a point that stays still.
    [[nodiscard]] static Affine about(glm::vec3 pivot, glm::quat rotation,
                                      glm::vec3 scale = glm::vec3(1)) {
        return compose(pivot - rotation * (scale * pivot), rotation, scale);
    }

    [[nodiscard]] glm::mat3 linear() const {
        return glm::transpose(glm::mat3(rows[0], rows[1], rows[2]));
    }
    [[nodiscard]] glm::vec3 translation() const { return {rows[0].w, rows[1].w, rows[2].w}; }
    [[nodiscard]] glm::mat4 matrix() const {
        return glm::transpose(glm::mat4(rows[0], rows[1], rows[2], {0, 0, 0, 1}));
    }

    [[nodiscard]] glm::vec3 point(glm::vec3 point) const { return *this * glm::vec4(point, 1); }
    [[nodiscard]] glm::vec3 vector(glm::vec3 vector) const { return *this * glm::vec4(vector, 0); }

    /// Whether it turns a right-handed frame into a left-handed one.
    [[nodiscard]] bool mirrors() const { return glm::determinant(linear()) < 0; }

    /// Carries normals, up to length. Unlike the inverse transpose it exists at zero scale.
    [[nodiscard]] glm::mat3 normal_matrix() const;

    /// The rotation that is left once scale and shear are taken out.
    [[nodiscard]] glm::quat rotation() const;

    /// The lengths of its axes. The first is negative if it mirrors.
    [[nodiscard]] glm::vec3 scale() const;

    /// Not finite when a scale is zero.
    [[nodiscard]] Affine inverse() const;

    [[nodiscard]] glm::vec3 operator*(glm::vec4 column) const {
        return {glm::dot(rows[0], column), glm::dot(rows[1], column), glm::dot(rows[2], column)};
    }

    [[nodiscard]] Affine operator*(const Affine& inner) const {
        const auto& [a, b, c] = inner.rows;
        const auto& [x, y, z] = rows;
        const glm::vec4 d(0, 0, 0, 1);
        return {{x.x * a + x.y * b + x.z * c + x.w * d, y.x * a + y.y * b + y.z * c + y.w * d,
                 z.x * a + z.y * b + z.z * c + z.w * d}};
    }

    bool operator==(const Affine&) const = default;
};

} // namespace cubist
