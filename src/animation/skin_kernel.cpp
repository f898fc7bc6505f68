#include "animation/skin_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstring>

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

/// Vertices and their matrices, one array for each four numbers, as lanes load them.
struct Block {
    using Vectors = std::array<glm::vec4, block_size>;
    std::array<Vectors, 3> rows;
    /// The position and normal.x.
    Vectors fronts;
    /// The rest of the normal, and the UV.
    Vectors backs;
};

static_assert(sizeof(Vertex) == 2 * sizeof(glm::vec4) && offsetof(Vertex, normal) == 12);

/// Sums the first `Count` matrices into place `index` of the block.
template <int Count>
HWY_INLINE void blend(const Affine* palette, const SkinWeights& skin, Block& block,
                      std::size_t index) {
    constexpr hn::CappedTag<float, 4> quad;

#pragma GCC unroll 3
    for (std::size_t at = 0; at < 12; at += hn::MaxLanes(quad)) {
        auto sum = hn::Zero(quad);
#pragma GCC unroll 4
        for (int slot = 0; slot < Count; ++slot) {
            const float* numbers = &palette[skin.matrices[slot]].rows[at / 4].x + at % 4;
            sum = hn::MulAdd(hn::Set(quad, skin.weights[slot]), hn::LoadU(quad, numbers), sum);
        }
        hn::StoreU(sum, quad, &block.rows[at / 4][index].x + at % 4);
    }
}

HWY_INLINE void carry_lanes(Block& block, std::size_t first) {
    const Quads top = load_quads(&block.rows[0][first].x);
    const Quads middle = load_quads(&block.rows[1][first].x);
    const Quads bottom = load_quads(&block.rows[2][first].x);
    const Quads front = load_quads(&block.fronts[first].x);
    const Quads back = load_quads(&block.backs[first].x);
    const Quads normal = carry_normals(top, middle, bottom, {front.w, back.x, back.y, back.z});
    store_quads({dot(top, front) + top.w, dot(middle, front) + middle.w,
                 dot(bottom, front) + bottom.w, normal.x},
                &block.fronts[first].x);
    store_quads({normal.y, normal.z, back.z, back.w}, &block.backs[first].x);
}

} // namespace

void skin_in_lanes(std::span<const Affine> palette, std::span<const SkinWeights> weights,
                   std::span<Vertex> vertices) {
    constexpr std::size_t half = sizeof(glm::vec4);
    alignas(64) Block block{};
    for (std::size_t first = 0; first < vertices.size(); first += block_size) {
        const std::size_t count = std::min(block_size, vertices.size() - first);
        auto* bytes = reinterpret_cast<char*>(&vertices[first]);
        for (std::size_t i = 0; i < count; ++i) {
            const SkinWeights& skin = weights[first + i];
            if (skin.weights.z == 0 && skin.weights.w == 0) {
                blend<2>(palette.data(), skin, block, i);
            } else {
                blend<4>(palette.data(), skin, block, i);
            }
            std::memcpy(&block.fronts[i].x, bytes + 2 * i * half, half);
            std::memcpy(&block.backs[i].x, bytes + (2 * i + 1) * half, half);
        }
        for (std::size_t i = 0; i < count; i += width) {
            carry_lanes(block, i);
        }
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(bytes + 2 * i * half, &block.fronts[i].x, half);
            std::memcpy(bytes + (2 * i + 1) * half, &block.backs[i].x, half);
        }
    }
}

} // namespace cubist::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cubist {

HWY_EXPORT(skin_in_lanes);

void skin_linearly(std::span<const Affine> palette, std::span<const SkinWeights> weights,
                   std::span<Vertex> vertices) {
    HWY_DYNAMIC_DISPATCH(skin_in_lanes)(palette, weights, vertices);
}

} // namespace cubist
#endif
