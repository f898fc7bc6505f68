#pragma once

#include "cubist/model/model.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace cubist {

/// How many instances are posed side by side.
inline constexpr std::size_t pose_lanes = 16;

/// Numbers everything that a clip can drive in one model: four channels for each bone, in the order
/// of `Channel`, then each morph's weight, then each rig step's IK switch.
struct ChannelLayout {
    static constexpr std::size_t per_bone = 4;

    std::size_t bones = 0;
    std::size_t morphs = 0;
    std::size_t switches = 0;

    [[nodiscard]] static std::size_t of_bone(std::size_t bone, Channel channel) {
        return per_bone * bone + static_cast<std::size_t>(channel);
    }
    [[nodiscard]] std::size_t of_morph(std::size_t morph) const { return per_bone * bones + morph; }
    [[nodiscard]] std::size_t of_switch(std::size_t step) const { return of_morph(morphs) + step; }
    [[nodiscard]] std::size_t size() const { return of_switch(switches); }
};

[[nodiscard]] inline glm::vec4 as_vector(glm::quat q) { return {q.x, q.y, q.z, q.w}; }
[[nodiscard]] inline glm::quat as_quaternion(glm::vec4 v) { return {v.w, v.x, v.y, v.z}; }

/// One channel of every instance in a block.
struct alignas(64) LaneChannel {
    std::array<glm::vec4, pose_lanes> lanes;
    /// Without it one lane's channels would lie a power of two apart, in a few sets of the cache.
    std::array<std::byte, 64> padding;
};

/// One instance's channels: a lane of a block. Orientations need not be unit. The w of `angles` is
/// 1 where a bone ignores its parents' rotation.
class Channels {
public:
    Channels(LaneChannel* block, std::size_t lane) : block_(block), lane_(lane) {}

    glm::vec4& operator[](std::size_t channel) const { return block_[channel].lanes[lane_]; }

    [[nodiscard]] glm::vec4& of(std::size_t bone, Channel channel) const {
        return (*this)[ChannelLayout::of_bone(bone, channel)];
    }

    [[nodiscard]] BonePose bone(std::size_t index) const {
        return {of(index, Channel::position), of(index, Channel::angles),
                glm::normalize(as_quaternion(of(index, Channel::orientation))),
                of(index, Channel::scale)};
    }

    void set_bone(std::size_t index, const BonePose& pose) const {
        of(index, Channel::position) = {pose.position, 0};
        of(index, Channel::angles) = {pose.angles, 0};
        of(index, Channel::orientation) = as_vector(pose.orientation);
        of(index, Channel::scale) = {pose.scale, 0};
    }

    void copy_from(Channels source, const ChannelLayout& layout) const {
        for (std::size_t channel = 0; channel < layout.size(); ++channel) {
            (*this)[channel] = source[channel];
        }
    }

private:
    LaneChannel* block_;
    std::size_t lane_;
};

/// Whether Euler angles that are more than half a turn apart are mixed through the nearer way
/// round.
enum class Turns : std::uint8_t { as_written, shortest };

/// Moves `pose` towards `target` by `amount`, and for each bone by its entry in `mask` too, if
/// there is one.
void mix_channels(Channels pose, Channels target, const ChannelLayout& layout, float amount,
                  std::span<const float> mask, Turns turns);

} // namespace cubist
