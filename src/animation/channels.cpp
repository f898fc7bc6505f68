#include "animation/channels.hpp"

namespace cubist {

void mix_channels(Channels pose, Channels target, const ChannelLayout& layout, float amount,
                  std::span<const float> mask, Turns turns) {
    for (std::size_t bone = 0; bone < layout.bones; ++bone) {
        const float share = mask.empty() ? amount : amount * mask[bone];
        for (const Channel channel : {Channel::position, Channel::scale}) {
            pose.of(bone, channel) =
                glm::mix(pose.of(bone, channel), target.of(bone, channel), share);
        }

        glm::vec4& angles = pose.of(bone, Channel::angles);
        glm::vec4 turn = target.of(bone, Channel::angles) - angles;
        if (turns == Turns::shortest) {
            turn -= glm::two_pi<float>() * glm::round(turn / glm::two_pi<float>());
        }
        angles += share * turn;

        glm::vec4& orientation = pose.of(bone, Channel::orientation);
        const glm::vec4 wanted = target.of(bone, Channel::orientation);
        if (orientation != wanted) {
            orientation = as_vector(glm::slerp(glm::normalize(as_quaternion(orientation)),
                                               glm::normalize(as_quaternion(wanted)), share));
        }
    }
    for (std::size_t channel = layout.of_morph(0); channel < layout.size(); ++channel) {
        pose[channel] = glm::mix(pose[channel], target[channel], amount);
    }
}

} // namespace cubist
