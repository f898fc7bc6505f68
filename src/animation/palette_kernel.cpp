#include "animation/palette_kernel.hpp"

#include <algorithm>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animation/palette_kernel.cpp"
#include <hwy/foreach_target.h>
#include "animation/lanes-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace cubist::HWY_NAMESPACE {
namespace {

static_assert(pose_lanes % width == 0);

/// By rows.
using Matrix = std::array<Quads, 3>;

/// One vector for each lane, in the order of the instances.
struct alignas(64) Vectors : std::array<glm::vec4, width> {};

HWY_INLINE Vectors vectors_of(const Quads& quads) {
    Vectors vectors;
    store_quads(quads, &vectors[0].x);
    return vectors;
}

HWY_INLINE Quads splat_each(glm::vec4 vector) {
    return {splat(vector.x), splat(vector.y), splat(vector.z), splat(vector.w)};
}

HWY_INLINE Matrix load(const LaneMatrix& source, std::size_t lane) {
    Matrix matrix;
    for (std::size_t row = 0; row < 3; ++row) {
        const auto* numbers = &source.numbers[4 * row];
        matrix[row] = {hn::Load(tag, &numbers[0][lane]), hn::Load(tag, &numbers[1][lane]),
                       hn::Load(tag, &numbers[2][lane]), hn::Load(tag, &numbers[3][lane])};
    }
    return matrix;
}

HWY_INLINE void store(const Matrix& matrix, LaneMatrix& target, std::size_t lane) {
    for (std::size_t row = 0; row < 3; ++row) {
        auto* numbers = &target.numbers[4 * row];
        hn::Store(matrix[row].x, tag, &numbers[0][lane]);
        hn::Store(matrix[row].y, tag, &numbers[1][lane]);
        hn::Store(matrix[row].z, tag, &numbers[2][lane]);
        hn::Store(matrix[row].w, tag, &numbers[3][lane]);
    }
}

/// The palettes of the lanes from `lane` on, that one SIMD register holds.
HWY_INLINE Palettes palettes_from(std::size_t lane, Palettes palettes) {
    return palettes.subspan(lane, std::min(width, palettes.size() - lane));
}

/// A palette for every lane. Spare lanes write to the first's, which is written last.
using Targets = std::array<Affine*, width>;

HWY_INLINE Targets targets_from(std::size_t lane, Palettes palettes) {
    Targets targets;
    targets.fill(palettes[lane]);
    std::ranges::copy(palettes_from(lane, palettes), targets.begin());
    return targets;
}

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void scatter(const Matrix& matrix, std::size_t index, const Targets& targets) {
    for (std::size_t row = 0; row < 3; ++row) {
        store_quads(matrix[row], &targets[0][index].rows[row].x);
    }
}
#else
/// Each 128 bits of `x`, `y` and `z` are the rows of one instance's matrix.
template <class Tag>
HWY_INLINE void scatter_rows(hn::Vec<Tag> x, hn::Vec<Tag> y, hn::Vec<Tag> z, std::size_t index,
                             Affine* const* targets) {
    constexpr std::size_t instances = hn::MaxLanes(Tag()) / 4;
    if constexpr (instances == 1) {
        Affine& target = (*targets)[index];
        hn::StoreU(x, Tag(), &target.rows[0].x);
        hn::StoreU(y, Tag(), &target.rows[1].x);
        hn::StoreU(z, Tag(), &target.rows[2].x);
    } else {
        using Half = hn::Half<Tag>;
        scatter_rows<Half>(hn::UpperHalf(Half(), x), hn::UpperHalf(Half(), y),
                           hn::UpperHalf(Half(), z), index, targets + instances / 2);
        scatter_rows<Half>(hn::LowerHalf(x), hn::LowerHalf(y), hn::LowerHalf(z), index, targets);
    }
}

HWY_INLINE void scatter(const Matrix& matrix, std::size_t index, const Targets& targets) {
    using Tag = hn::DFromV<Floats>;
    const std::array rows{transposed(matrix[0]), transposed(matrix[1]), transposed(matrix[2])};
    scatter_rows<Tag>(rows[0].w, rows[1].w, rows[2].w, index, &targets[3 * width / 4]);
    scatter_rows<Tag>(rows[0].z, rows[1].z, rows[2].z, index, &targets[width / 2]);
    scatter_rows<Tag>(rows[0].y, rows[1].y, rows[2].y, index, &targets[width / 4]);
    scatter_rows<Tag>(rows[0].x, rows[1].x, rows[2].x, index, targets.data());
}
#endif

HWY_INLINE Matrix multiply(const Matrix& outer, const Matrix& inner) {
    const auto& [a, b, c] = inner;
    Matrix product;
    for (std::size_t row = 0; row < 3; ++row) {
        const Quads& left = outer[row];
        product[row] = {dot(left, {a.x, b.x, c.x, left.w}), dot(left, {a.y, b.y, c.y, left.w}),
                        dot(left, {a.z, b.z, c.z, left.w}),
                        dot(left, {a.w, b.w, c.w, left.w}) + left.w};
    }
    return product;
}

/// Turns `q` about one axis from the left. `along` is q's component on that axis, and `next` and
/// `last` those that follow it in x, y, z, x, y. Lanes whose angle is 0 stay exactly as they are.
HWY_INLINE void turn(Floats angle, Floats& along, Floats& next, Floats& last, Floats& w) {
    if (hn::AllTrue(tag, hn::Eq(angle, splat(0)))) {
        return;
    }
    // Taylor's series for half the angle, which is within a quarter turn of 0.
    const Floats laps = hn::Round(angle * splat(1 / glm::two_pi<float>()));
    const Floats rest = hn::NegMulAdd(laps, splat(glm::two_pi<float>()), angle);
    const Floats half = hn::Clamp(rest * splat(0.5F), splat(-2), splat(2));
    const Floats square = half * half;
    Floats sine = splat(-1 / 39'916'800.0F);
    Floats cosine = splat(1 / 479'001'600.0F);
    for (const float term : {1 / 362'880.0F, -1 / 5040.0F, 1 / 120.0F, -1 / 6.0F, 1.0F}) {
        sine = hn::MulAdd(sine, square, splat(term));
    }
    for (const float term :
         {-1 / 3'628'800.0F, 1 / 40'320.0F, -1 / 720.0F, 1 / 24.0F, -0.5F, 1.0F}) {
        cosine = hn::MulAdd(cosine, square, splat(term));
    }
    sine = sine * half;

    const Quads old{along, next, last, w};
    along = hn::MulAdd(sine, old.w, cosine * old.x);
    next = hn::NegMulAdd(sine, old.z, cosine * old.y);
    last = hn::MulAdd(sine, old.y, cosine * old.z);
    w = hn::NegMulAdd(sine, old.x, cosine * old.w);
}

HWY_INLINE Matrix local_matrix(const LaneChannel* channels, std::size_t lane) {
    const Quads position = load_quads(&channels[0].lanes[lane].x);
    const Quads angles = load_quads(&channels[1].lanes[lane].x);
    Quads q = load_quads(&channels[2].lanes[lane].x);
    const Quads scale = load_quads(&channels[3].lanes[lane].x);
    turn(angles.x, q.x, q.y, q.z, q.w);
    turn(angles.y, q.y, q.z, q.x, q.w);
    turn(angles.z, q.z, q.x, q.y, q.w);

    const Floats one = splat(1);
    const Floats twice = splat(2) / hn::Max(hn::MulAdd(q.w, q.w, dot(q, q)), splat(1e-30F));
    const Floats x = q.x * twice;
    const Floats y = q.y * twice;
    const Floats z = q.z * twice;
    return {{{(one - q.y * y - q.z * z) * scale.x, (q.x * y - q.w * z) * scale.y,
              (q.x * z + q.w * y) * scale.z, position.x},
             {(q.x * y + q.w * z) * scale.x, (one - q.x * x - q.z * z) * scale.y,
              (q.y * z - q.w * x) * scale.z, position.y},
             {(q.x * z - q.w * y) * scale.x, (q.y * z + q.w * x) * scale.y,
              (one - q.x * x - q.y * y) * scale.z, position.z}}};
}

void fill_channels_in_lanes(std::span<const glm::vec4> rest, LaneChannel* channels) {
    for (const glm::vec4& value : rest) {
#if HWY_TARGET == HWY_SCALAR
        channels->lanes.fill(value);
#else
        const Floats repeated = hn::LoadDup128(tag, &value.x);
        for (std::size_t lane = 0; lane < pose_lanes; lane += width / 4) {
            hn::Store(repeated, tag, &channels->lanes[lane].x);
        }
#endif
        ++channels;
    }
}

void compose_bones_in_lanes(std::span<const BoneIndex> parents, const LaneChannel* channels,
                            LaneMatrix* matrices, Palettes palettes) {
    for (std::size_t lane = 0; lane < palettes.size(); lane += width) {
        const Targets targets = targets_from(lane, palettes);
        for (std::size_t bone = 0; bone < parents.size(); ++bone) {
            Matrix matrix = local_matrix(channels + bone * ChannelLayout::per_bone, lane);
            if (parents[bone] != no_bone) {
                matrix = multiply(load(matrices[parents[bone]], lane), matrix);
            }
            store(matrix, matrices[bone], lane);
            scatter(matrix, bone, targets);
        }
    }
}

void gather_bones_in_lanes(std::size_t bone_count, Palettes palettes, LaneMatrix* matrices) {
    std::array<Vectors, 3> rows{};
    for (std::size_t lane = 0; lane < palettes.size(); lane += width) {
        const Palettes sources = palettes_from(lane, palettes);
        for (std::size_t bone = 0; bone < bone_count; ++bone) {
            for (std::size_t i = 0; i < sources.size(); ++i) {
                for (std::size_t row = 0; row < 3; ++row) {
                    rows[row][i] = sources[i][bone].rows[row];
                }
            }
            store({load_quads(&rows[0][0].x), load_quads(&rows[1][0].x), load_quads(&rows[2][0].x)},
                  matrices[bone], lane);
        }
    }
}

void compose_joints_in_lanes(const Skeleton& skeleton, LaneMatrix* matrices, Palettes palettes) {
    for (std::size_t lane = 0; lane < palettes.size(); lane += width) {
        const Targets targets = targets_from(lane, palettes);
        std::size_t index = skeleton.bones.size();
        for (const SkinJoint& joint : skeleton.joints) {
            const auto& [x, y, z] = joint.inverse_bind.rows;
            const Matrix matrix = multiply(load(matrices[joint.bone], lane),
                                           {splat_each(x), splat_each(y), splat_each(z)});
            store(matrix, matrices[index], lane);
            scatter(matrix, index++, targets);
        }
    }
}

void measure_lanes(std::span<const MatrixReach> reaches, const Bounds& still,
                   const LaneMatrix* matrices, std::size_t lane,
                   std::span<PoseExtent* const> extents) {
    std::array<Floats, 3> low{splat(still.min.x), splat(still.min.y), splat(still.min.z)};
    std::array<Floats, 3> high{splat(still.max.x), splat(still.max.y), splat(still.max.z)};
    Floats least_volume = splat(1);
    for (const MatrixReach& reach : reaches) {
        const Matrix matrix = load(matrices[reach.matrix], lane);
        const Quads center = splat_each({reach.center, 0});
        const Quads half_size = splat_each({reach.half_size, 0});
        least_volume = hn::Min(least_volume, dot(matrix[0], cross(matrix[1], matrix[2])));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Quads& row = matrix[axis];
            const Floats middle = dot(row, center) + row.w;
            const Floats spread =
                dot({hn::Abs(row.x), hn::Abs(row.y), hn::Abs(row.z), row.w}, half_size);
            low[axis] = hn::Min(low[axis], middle - spread);
            high[axis] = hn::Max(high[axis], middle + spread);
        }
    }
    const Vectors lows = vectors_of({low[0], low[1], low[2], least_volume});
    const Vectors highs = vectors_of({high[0], high[1], high[2], least_volume});
    for (std::size_t i = 0; i < width && lane + i < extents.size(); ++i) {
        extents[lane + i]->bounds = {lows[i], highs[i]};
        extents[lane + i]->mirrors = lows[i].w < 0;
    }
}

void measure_poses_in_lanes(std::span<const MatrixReach> reaches, const Bounds& still,
                            const LaneMatrix* matrices, std::span<PoseExtent* const> extents) {
    for (std::size_t lane = 0; lane < extents.size(); lane += width) {
        measure_lanes(reaches, still, matrices, lane, extents);
    }
}

} // namespace
} // namespace cubist::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cubist {

HWY_EXPORT(fill_channels_in_lanes);
HWY_EXPORT(compose_bones_in_lanes);
HWY_EXPORT(gather_bones_in_lanes);
HWY_EXPORT(compose_joints_in_lanes);
HWY_EXPORT(measure_poses_in_lanes);

void fill_channels(std::span<const glm::vec4> rest, LaneChannel* channels) {
    HWY_DYNAMIC_DISPATCH(fill_channels_in_lanes)(rest, channels);
}

void compose_bones(std::span<const BoneIndex> parents, const LaneChannel* channels,
                   LaneMatrix* matrices, Palettes palettes) {
    HWY_DYNAMIC_DISPATCH(compose_bones_in_lanes)(parents, channels, matrices, palettes);
}

void gather_bones(std::size_t bone_count, Palettes palettes, LaneMatrix* matrices) {
    HWY_DYNAMIC_DISPATCH(gather_bones_in_lanes)(bone_count, palettes, matrices);
}

void compose_joints(const Skeleton& skeleton, LaneMatrix* matrices, Palettes palettes) {
    HWY_DYNAMIC_DISPATCH(compose_joints_in_lanes)(skeleton, matrices, palettes);
}

void measure_poses(std::span<const MatrixReach> reaches, const Bounds& still,
                   const LaneMatrix* matrices, std::span<PoseExtent* const> extents) {
    HWY_DYNAMIC_DISPATCH(measure_poses_in_lanes)(reaches, still, matrices, extents);
}

} // namespace cubist
#endif
