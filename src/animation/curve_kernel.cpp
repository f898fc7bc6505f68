#include "animation/curve_kernel.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animation/curve_kernel.cpp"
#include <hwy/foreach_target.h>
#include "animation/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace cubist::HWY_NAMESPACE {
namespace {

template <std::size_t TermCount>
HWY_INLINE void add_polynomials(const CurveRow& row, float weight, Channels pose) {
    constexpr hn::CappedTag<float, 4> quad;
    const auto progress = hn::Set(quad, row.progress);
    const auto share = hn::Set(quad, weight);
    const glm::vec4* terms = row.terms;
#pragma GCC unroll 2
    for (const BoundTrack& track : row.tracks) {
        float* const channel = &pose[track.channel].x;
        for (std::size_t at = 0; at < 4; at += hn::MaxLanes(quad)) {
            auto value = hn::LoadU(quad, &terms[TermCount - 1].x + at);
            for (std::size_t term = TermCount - 1; term-- > 0;) {
                value = hn::MulAdd(value, progress, hn::LoadU(quad, &terms[term].x + at));
            }
            hn::StoreU(hn::MulAdd(value, share, hn::LoadU(quad, channel + at)), quad, channel + at);
        }
        terms += TermCount;
    }
}

void add_curves_in_lanes(const CurveRow& row, float weight, Channels pose) {
    if (row.terms_each == 2) {
        add_polynomials<2>(row, weight, pose);
    } else {
        add_polynomials<4>(row, weight, pose);
    }
}

} // namespace
} // namespace cubist::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cubist {

HWY_EXPORT(add_curves_in_lanes);

void add_curves(const CurveRow& row, float weight, Channels pose) {
    HWY_DYNAMIC_DISPATCH(add_curves_in_lanes)(row, weight, pose);
}

} // namespace cubist
#endif
