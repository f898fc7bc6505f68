#include "animation/skin_kernel.hpp"

#include <algorithm>
#include <array>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animation/skin_kernel.cpp"
#include <hwy/foreach_target.h>
#include "animation/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace cubist::HWY_NAMESPACE {
namespace {

/// A multiple of every SIMD width.
constexpr std::size_t block_size = 64;

HWY_INLINE Quads carry_normals(const Quads& top, const Quads& middle, const Quads& bottom,
                               const Quads& normal) {
    const Quads first_cofactors = cross(middle, bottom);
    const Quads turned{dot(first_cofactors, normal), dot(cross(bottom, top), normal),
                       dot(cross(top, middle), normal), normal.w};
    const Floats length = hn::Sqrt(dot(turned, turned));
    const auto has_direction = hn::And(length > splat(1e-18F), length < splat(1e18F));
    const Floats mirroring =
        hn::IfThenElse(dot(top, first_cofactors) < hn::Zero(tag), splat(-1.0F), splat(1.0F));
    const Floats factor = mirroring / length;
    return {hn::IfThenElse(has_direction, turned.x * factor, normal.x),
            hn::IfThenElse(has_direction, turned.y * factor, normal.y),
            hn::IfThenElse(has_direction, turned.z * factor, normal.z), normal.w};
}

constexpr std::size_t vertex_floats = 8;
static_assert(sizeof(Vertex) == vertex_floats * sizeof(float) && offsetof(Vertex, normal) == 12);

/// Sums the first `Count` of a vertex's matrices.
template <int Count>
HWY_INLINE void blend(const WideMatrix* palette, const SkinWeights& skin, WideMatrix& sum) {
#pragma GCC unroll 3
    for (std::size_t at = 0; at < 12; at += width) {
        Floats part = hn::Zero(tag);
#pragma GCC unroll 4
        for (int slot = 0; slot < Count; ++slot) {
            const float* numbers = palette[skin.matrices[slot]].numbers.data() + at;
            part = hn::MulAdd(splat(skin.weights[slot]), hn::Load(tag, numbers), part);
        }
        hn::Store(part, tag, sum.numbers.data() + at);
    }
}

/// Moves `width` vertices, each by its own matrix.
HWY_INLINE void carry_lanes(const WideMatrix* matrices, const Vertex* from, Vertex* to) {
    constexpr std::size_t matrix_floats = sizeof(WideMatrix) / sizeof(float);
    const float* rows = matrices->numbers.data();
    const Quads top = load_quads(rows, matrix_floats);
    const Quads middle = load_quads(rows + 4, matrix_floats);
    const Quads bottom = load_quads(rows + 8, matrix_floats);
    // The position and normal.x, and then the rest of the normal and the UV.
    const Quads front = load_quads(&from->position.x, vertex_floats);
    const Quads back = load_quads(&from->normal.y, vertex_floats);
    const Quads normal = carry_normals(top, middle, bottom, {front.w, back.x, back.y, back.z});
    store_quads({dot(top, front) + top.w, dot(middle, front) + middle.w,
                 dot(bottom, front) + bottom.w, normal.x},
                &to->position.x, vertex_floats);
    store_quads({normal.y, normal.z, back.z, back.w}, &to->normal.y, vertex_floats);
}

} // namespace

void skin_in_lanes(std::span<const WideMatrix> palette, std::span<const SkinWeights> weights,
                   const Vertex* from, Vertex* to) {
    std::array<WideMatrix, block_size> matrices{};
    for (std::size_t first = 0; first < weights.size(); first += block_size) {
        const std::size_t count = std::min(block_size, weights.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            const SkinWeights& skin = weights[first + i];
            if (skin.weights.z == 0 && skin.weights.w == 0) {
                blend<2>(palette.data(), skin, matrices[i]);
            } else {
                blend<4>(palette.data(), skin, matrices[i]);
            }
        }
        std::size_t done = 0;
        for (; done + width <= count; done += width) {
            carry_lanes(&matrices[done], from + first + done, to + first + done);
        }
        if (done < count) {
            std::array<Vertex, width> last;
            std::copy(from + first + done, from + first + count, last.begin());
            carry_lanes(&matrices[done], last.data(), last.data());
            std::copy_n(last.begin(), count - done, to + first + done);
        }
    }
}

} // namespace cubist::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cubist {

HWY_EXPORT(skin_in_lanes);

void skin_linearly(std::span<const WideMatrix> palette, std::span<const SkinWeights> weights,
                   const Vertex* from, Vertex* to) {
    HWY_DYNAMIC_DISPATCH(skin_in_lanes)(palette, weights, from, to);
}

} // namespace cubist
#endif
