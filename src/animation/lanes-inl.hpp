// Highway includes this once for each instruction set, so its guard toggles.
#if defined(CUBIST_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CUBIST_LANES_INL
#undef CUBIST_LANES_INL
#else
#define CUBIST_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace cubist::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, 16> tag;
inline constexpr std::size_t width = hn::MaxLanes(tag);
using Floats = hn::Vec<decltype(tag)>;

/// The components of `width` vectors. Lanes are in an order of their own, which storing undoes.
struct Quads {
    Floats x, y, z, w;
};

HWY_INLINE Floats splat(float value) { return hn::Set(tag, value); }

/// Within each 128 bits only, which takes half the shuffles of keeping the lanes in order.
HWY_INLINE Quads transposed(const Quads& rows) {
#if HWY_TARGET == HWY_SCALAR
    return rows;
#else
    const Floats low_xz = hn::InterleaveLower(tag, rows.x, rows.z);
    const Floats low_yw = hn::InterleaveLower(tag, rows.y, rows.w);
    const Floats high_xz = hn::InterleaveUpper(tag, rows.x, rows.z);
    const Floats high_yw = hn::InterleaveUpper(tag, rows.y, rows.w);
    return {hn::InterleaveLower(tag, low_xz, low_yw), hn::InterleaveUpper(tag, low_xz, low_yw),
            hn::InterleaveLower(tag, high_xz, high_yw), hn::InterleaveUpper(tag, high_xz, high_yw)};
#endif
}

/// Reads `width` vectors of four floats.
HWY_INLINE Quads load_quads(const float* first) {
    return transposed({hn::LoadU(tag, first), hn::LoadU(tag, first + width),
                       hn::LoadU(tag, first + 2 * width), hn::LoadU(tag, first + 3 * width)});
}

HWY_INLINE void store_quads(const Quads& quads, float* first) {
    const Quads rows = transposed(quads);
    hn::StoreU(rows.x, tag, first);
    hn::StoreU(rows.y, tag, first + width);
    hn::StoreU(rows.z, tag, first + 2 * width);
    hn::StoreU(rows.w, tag, first + 3 * width);
}

/// Fills a vector from groups of four floats that lie `stride` floats apart.
/// The operations on halves are unqualified, because the scalar target lacks them.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_spaced(Tag lanes, const float* first, std::size_t stride) {
    if constexpr (hn::MaxLanes(Tag()) <= 4) {
        return hn::LoadU(lanes, first);
    } else {
        constexpr hn::Half<Tag> half;
        return Combine(lanes, load_spaced(half, first + hn::MaxLanes(half) / 4 * stride, stride),
                       load_spaced(half, first, stride));
    }
}

template <class Tag>
HWY_INLINE void store_spaced(hn::Vec<Tag> values, Tag lanes, float* first, std::size_t stride) {
    if constexpr (hn::MaxLanes(Tag()) <= 4) {
        hn::StoreU(values, lanes, first);
    } else {
        constexpr hn::Half<Tag> half;
        store_spaced(LowerHalf(half, values), half, first, stride);
        store_spaced(UpperHalf(half, values), half, first + hn::MaxLanes(half) / 4 * stride,
                     stride);
    }
}

/// Where the floats for one of a `Quads`' four vectors begin.
constexpr std::size_t spaced_start(std::size_t vector, std::size_t stride) {
    return vector * width / 4 * stride + vector * width % 4;
}

/// `load_quads` for vectors that lie `stride` floats apart.
HWY_INLINE Quads load_quads(const float* first, std::size_t stride) {
    return transposed({load_spaced(tag, first, stride),
                       load_spaced(tag, first + spaced_start(1, stride), stride),
                       load_spaced(tag, first + spaced_start(2, stride), stride),
                       load_spaced(tag, first + spaced_start(3, stride), stride)});
}

HWY_INLINE void store_quads(const Quads& quads, float* first, std::size_t stride) {
    const Quads rows = transposed(quads);
    store_spaced(rows.x, tag, first, stride);
    store_spaced(rows.y, tag, first + spaced_start(1, stride), stride);
    store_spaced(rows.z, tag, first + spaced_start(2, stride), stride);
    store_spaced(rows.w, tag, first + spaced_start(3, stride), stride);
}

HWY_INLINE Floats dot(const Quads& a, const Quads& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

HWY_INLINE Quads cross(const Quads& a, const Quads& b) {
    return {hn::MulSub(a.y, b.z, a.z * b.y), hn::MulSub(a.z, b.x, a.x * b.z),
            hn::MulSub(a.x, b.y, a.y * b.x), a.w};
}

} // namespace cubist::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
