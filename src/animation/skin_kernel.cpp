#include "animation/skin_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstring>

// Vectors of unknown size cannot be kept in structs.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animation/skin_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace cubist::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A multiple of every SIMD width.
constexpr std::size_t block_size = 64;

constexpr hn::CappedTag<float, block_size> tag;
using Floats = hn::Vec<decltype(tag)>;

struct Vectors {
    Floats x, y, z, w;
};

HWY_INLINE Vectors load(const glm::vec4& first) {
    Vectors result{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
    hn::LoadInterleaved4(tag, &first.x, result.x, result.y, result.z, result.w);
    return result;
}

HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
    return {hn::MulSub(a.y, b.z, a.z * b.y), hn::MulSub(a.z, b.x, a.x * b.z),
            hn::MulSub(a.x, b.y, a.y * b.x), a.w};
}

HWY_INLINE Vectors carry_normals(const Vectors& top, const Vectors& middle, const Vectors& bottom,
                                 const Vectors& normal) {
    const Vectors first_cofactors = cross(middle, bottom);
    const Vectors turned{dot(first_cofactors, normal), dot(cross(bottom, top), normal),
                         dot(cross(top, middle), normal), normal.w};
    const Floats length = hn::Sqrt(dot(turned, turned));
    const auto has_direction = hn::And(length > hn::Set(tag, 1e-18F), length < hn::Set(tag, 1e18F));
    const Floats mirroring = hn::IfThenElse(dot(top, first_cofactors) < hn::Zero(tag),
                                            hn::Set(tag, -1.0F), hn::Set(tag, 1.0F));
    const Floats factor = mirroring / length;
    return {hn::IfThenElse(has_direction, turned.x * factor, normal.x),
            hn::IfThenElse(has_direction, turned.y * factor, normal.y),
            hn::IfThenElse(has_direction, turned.z * factor, normal.z), normal.w};
}

/// Vertices and their matrices, one array for each four numbers, as lanes load them.
struct Block {
    using Quads = std::array<glm::vec4, block_size>;
    std::array<Quads, 3> rows;
    /// The position and normal.x.
    Quads fronts;
    /// The rest of the normal, and the UV.
    Quads backs;
};

static_assert(sizeof(Vertex) == 2 * sizeof(glm::vec4) && offsetof(Vertex, normal) == 12);

/// Sums the first `Count` matrices into place `index` of the block.
template <int Count>
HWY_INLINE void blend(const Affine* palette, const SkinWeights& skin, Block& block,
                      std::size_t index) {
    constexpr hn::CappedTag<float, 4> quad;
    constexpr std::size_t width = hn::MaxLanes(quad);
#pragma GCC unroll 3
    for (std::size_t at = 0; at < 12; at += width) {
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
    const Vectors top = load(block.rows[0][first]);
    const Vectors middle = load(block.rows[1][first]);
    const Vectors bottom = load(block.rows[2][first]);
    const Vectors front = load(block.fronts[first]);
    const Vectors back = load(block.backs[first]);
    const Vectors normal = carry_normals(top, middle, bottom, {front.w, back.x, back.y, back.z});
    hn::StoreInterleaved4(dot(top, front) + top.w, dot(middle, front) + middle.w,
                          dot(bottom, front) + bottom.w, normal.x, tag, &block.fronts[first].x);
    hn::StoreInterleaved4(normal.y, normal.z, back.z, back.w, tag, &block.backs[first].x);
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
        for (std::size_t i = 0; i < count; i += hn::Lanes(tag)) {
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
