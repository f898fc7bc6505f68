#include "animation/palette_kernel.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

// Vectors of unknown size cannot be kept in arrays.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animation/palette_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace cubist::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, pose_lanes>;
using Floats = hn::Vec<Tag>;
using Row = std::array<Floats, 4>;
using Matrix = std::array<Row, 3>;

constexpr Tag tag;
constexpr std::size_t width = hn::MaxLanes(tag);

struct Quaternion {
    Floats x, y, z, w;
};

HWY_INLINE Floats splat(float value) { return hn::Set(tag, value); }

HWY_INLINE Quaternion load_vectors(const LaneChannel& channel, std::size_t lane) {
    Quaternion result{splat(0), splat(0), splat(0), splat(0)};
    hn::LoadInterleaved4(tag, &channel.lanes[lane].x, result.x, result.y, result.z, result.w);
    return result;
}

HWY_INLINE Matrix load(const LaneMatrix& source, std::size_t lane) {
    Matrix matrix;
    for (std::size_t i = 0; i < 12; ++i) {
        matrix[i / 4][i % 4] = hn::Load(tag, &source.numbers[i][lane]);
    }
    return matrix;
}

/// Stores the lanes from `lane` on, both side by side and each in its own palette.
HWY_INLINE void store(const Matrix& matrix, std::size_t index, std::size_t lane,
                      LaneMatrix* matrices, Palettes palettes) {
    alignas(64) std::array<std::array<float, 4 * width>, 3> rows;
    for (std::size_t row = 0; row < 3; ++row) {
        const Row& numbers = matrix[row];
        hn::StoreInterleaved4(numbers[0], numbers[1], numbers[2], numbers[3], tag,
                              rows[row].data());
        for (std::size_t column = 0; column < 4; ++column) {
            hn::Store(numbers[column], tag, &matrices[index].numbers[4 * row + column][lane]);
        }
    }
    const std::size_t count = std::min(width, palettes.size() - lane);
    for (std::size_t i = 0; i < count; ++i) {
        Affine& target = palettes[lane + i][index];
        for (std::size_t row = 0; row < 3; ++row) {
            std::memcpy(&target.rows[row].x, &rows[row][4 * i], sizeof(glm::vec4));
        }
    }
}

HWY_INLINE Matrix multiply(const Matrix& outer, const Matrix& inner) {
    Matrix product;
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            Floats sum = column == 3 ? outer[row][3] : splat(0);
            for (std::size_t k = 0; k < 3; ++k) {
                sum = hn::MulAdd(outer[row][k], inner[k][column], sum);
            }
            product[row][column] = sum;
        }
    }
    return product;
}

/// Turns `q` about one axis from the left. `along` is q's component on that axis, and `next` and
/// `last` those that follow it in x, y, z, x, y. Lanes whose angle is 0 stay exactly as they are.
HWY_INLINE void turn(Floats angle, Floats& along, Floats& next, Floats& last, Floats& w) {
    const auto still = hn::Eq(angle, splat(0));
    if (hn::AllTrue(tag, still)) {
        return;
    }
    const Floats laps = hn::Round(angle * splat(1 / glm::two_pi<float>()));
    const Floats half = hn::NegMulAdd(laps, splat(glm::two_pi<float>()), angle) * splat(0.5F);
    const Floats sine = hn::IfThenZeroElse(still, hn::Sin(tag, half));
    const Floats cosine = hn::IfThenElse(still, splat(1), hn::Cos(tag, half));
    const Quaternion old{along, next, last, w};
    along = hn::MulAdd(sine, old.w, cosine * old.x);
    next = hn::NegMulAdd(sine, old.z, cosine * old.y);
    last = hn::MulAdd(sine, old.y, cosine * old.z);
    w = hn::NegMulAdd(sine, old.x, cosine * old.w);
}

HWY_INLINE Matrix local_matrix(const LaneChannel* channels, std::size_t lane) {
    const Quaternion position = load_vectors(channels[0], lane);
    const Quaternion angles = load_vectors(channels[1], lane);
    Quaternion q = load_vectors(channels[2], lane);
    const Quaternion scale = load_vectors(channels[3], lane);
    turn(angles.x, q.x, q.y, q.z, q.w);
    turn(angles.y, q.y, q.z, q.x, q.w);
    turn(angles.z, q.z, q.x, q.y, q.w);

    const Floats one = splat(1);
    const Floats twice =
        splat(2) / hn::Max(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, splat(1e-30F));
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

HWY_INLINE Floats determinant(const Matrix& m) {
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) +
           m[0][1] * (m[1][2] * m[2][0] - m[1][0] * m[2][2]) +
           m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
}

HWY_INLINE std::array<float, width> numbers_of(Floats lanes) {
    std::array<float, width> numbers{};
    hn::StoreU(lanes, tag, numbers.data());
    return numbers;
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
        for (std::size_t bone = 0; bone < parents.size(); ++bone) {
            Matrix matrix = local_matrix(channels + bone * ChannelLayout::per_bone, lane);
            if (parents[bone] != no_bone) {
                matrix = multiply(load(matrices[parents[bone]], lane), matrix);
            }
            store(matrix, bone, lane, matrices, palettes);
        }
    }
}

void compose_joints_in_lanes(const Skeleton& skeleton, LaneMatrix* matrices, Palettes palettes) {
    for (std::size_t lane = 0; lane < palettes.size(); lane += width) {
        std::size_t index = skeleton.bones.size();
        for (const SkinJoint& joint : skeleton.joints) {
            Matrix inverse_bind;
            for (std::size_t i = 0; i < 12; ++i) {
                inverse_bind[i / 4][i % 4] =
                    splat(joint.inverse_bind.rows[i / 4][static_cast<glm::length_t>(i % 4)]);
            }
            store(multiply(load(matrices[joint.bone], lane), inverse_bind), index++, lane, matrices,
                  palettes);
        }
    }
}

void measure_lanes(std::span<const MatrixReach> reaches, const LaneMatrix* matrices,
                   std::size_t lane, std::span<PoseExtent> extents) {
    const Floats most = splat(std::numeric_limits<float>::max());
    std::array<Floats, 3> low{most, most, most};
    std::array<Floats, 3> high{hn::Neg(most), hn::Neg(most), hn::Neg(most)};
    Floats least_volume = most;
    for (const MatrixReach& reach : reaches) {
        const Matrix matrix = load(matrices[reach.matrix], lane);
        least_volume = hn::Min(least_volume, determinant(matrix));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            Floats center = matrix[axis][3];
            Floats half_size = splat(0);
            for (glm::length_t k = 0; k < 3; ++k) {
                center = hn::MulAdd(matrix[axis][k], splat(reach.center[k]), center);
                half_size =
                    hn::MulAdd(hn::Abs(matrix[axis][k]), splat(reach.half_size[k]), half_size);
            }
            low[axis] = hn::Min(low[axis], center - half_size);
            high[axis] = hn::Max(high[axis], center + half_size);
        }
    }
    const std::array lows{numbers_of(low[0]), numbers_of(low[1]), numbers_of(low[2])};
    const std::array highs{numbers_of(high[0]), numbers_of(high[1]), numbers_of(high[2])};
    const std::array volumes = numbers_of(least_volume);
    for (std::size_t i = 0; i < width && lane + i < extents.size(); ++i) {
        extents[lane + i] = {
            {{lows[0][i], lows[1][i], lows[2][i]}, {highs[0][i], highs[1][i], highs[2][i]}},
            volumes[i] < 0};
    }
}

void measure_poses_in_lanes(std::span<const MatrixReach> reaches, const LaneMatrix* matrices,
                            std::span<PoseExtent> extents) {
    for (std::size_t lane = 0; lane < extents.size(); lane += width) {
        measure_lanes(reaches, matrices, lane, extents);
    }
}

} // namespace
} // namespace cubist::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cubist {

HWY_EXPORT(fill_channels_in_lanes);
HWY_EXPORT(compose_bones_in_lanes);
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
    for (std::size_t lane = 0; lane < palettes.size(); ++lane) {
        for (std::size_t bone = 0; bone < bone_count; ++bone) {
            for (std::size_t i = 0; i < 12; ++i) {
                matrices[bone].numbers[i][lane] =
                    palettes[lane][bone].rows[i / 4][static_cast<glm::length_t>(i % 4)];
            }
        }
    }
}

void compose_joints(const Skeleton& skeleton, LaneMatrix* matrices, Palettes palettes) {
    HWY_DYNAMIC_DISPATCH(compose_joints_in_lanes)(skeleton, matrices, palettes);
}

void measure_poses(std::span<const MatrixReach> reaches, const LaneMatrix* matrices,
                   std::span<PoseExtent> extents) {
    HWY_DYNAMIC_DISPATCH(measure_poses_in_lanes)(reaches, matrices, extents);
}

} // namespace cubist
#endif
