#pragma once

#include "base/failure.hpp"
#include "cubist/model/model.hpp"

#include <fmt/core.h>

#include <cmath>
#include <string_view>

namespace cubist {

[[nodiscard]] inline bool is_finite(float value) { return std::isfinite(value); }

template <glm::length_t Size>
[[nodiscard]] bool is_finite(const glm::vec<Size, float>& vector) {
    // Infinity and NaN times 0 are NaN.
    return glm::dot(vector * 0.0F, glm::vec<Size, float>(1)) == 0;
}

[[nodiscard]] inline bool is_finite(const glm::quat& rotation) {
    return is_finite(glm::vec4(rotation.x, rotation.y, rotation.z, rotation.w));
}

[[nodiscard]] inline bool is_finite(const Affine& matrix) {
    return is_finite(matrix.rows[0]) && is_finite(matrix.rows[1]) && is_finite(matrix.rows[2]);
}

/// The part of a model that is being checked, such as bone "arm".
class Subject {
public:
    Subject(std::string_view kind, std::string_view name) : kind_(kind), name_(name) {}

    void require(bool condition, std::string_view otherwise) const {
        if (!condition) {
            fail_at(name_.empty() ? std::string(kind_) : fmt::format("{} \"{}\"", kind_, name_),
                    std::string(otherwise));
        }
    }

    template <class... Values>
    void require_finite(const Values&... values) const {
        require((is_finite(values) && ...), "a number is not finite");
    }

    void require_index(std::size_t index, std::size_t count, std::string_view what) const {
        if (index >= count) {
            require(false, fmt::format("refers to {} {}, but there are {}", what, index, count));
        }
    }

private:
    std::string_view kind_;
    std::string_view name_;
};

inline void check_list(std::size_t size, std::string_view what, const Limits& limits) {
    check_limit(size, limits.list_entries, what, "list_entries");
}

/// Throws a `Failure`.
void check_animations(const Animations& animations, const Limits& limits);

} // namespace cubist
