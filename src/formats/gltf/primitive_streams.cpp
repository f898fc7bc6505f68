// The streams that a mesh has beside its vertices.

#include "formats/gltf/primitive.hpp"

#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>

namespace cubist::gltf {
namespace {

/// Puts a joint in the place of the lightest one, if it is heavier.
void keep_heaviest(SkinWeights& skin, PaletteIndex joint, float weight) {
    int lightest = 0;
    for (int i = 1; i < 4; ++i) {
        lightest = skin.weights[i] < skin.weights[lightest] ? i : lightest;
    }
    if (weight > skin.weights[lightest]) {
        skin.matrices[lightest] = joint;
        skin.weights[lightest] = weight;
    }
}

} // namespace

void Primitive::append_colors(bool as_srgb, std::vector<Rgba>& colors) const {
    const Accessor values = attribute("COLOR_0", 3).read();
    if (values.empty()) {
        return;
    }
    colors.resize(first_vertex_, Rgba(255));
    for (std::size_t i = 0; i < vertex_count(); ++i) {
        glm::vec4 color = values.components() > 3 ? values.at<4>(source_of(i))
                                                  : glm::vec4(values.at<3>(source_of(i)), 1);
        color = glm::mix(color, glm::vec4(1), glm::isnan(color));
        colors.push_back(
            glm::packUnorm<glm::u8>(as_srgb ? glm::convertLinearToSRGB(color) : color));
    }
}

void Primitive::append_uvs(int set, std::vector<glm::vec2>& uvs) const {
    const Accessor values = attribute(uv_attribute(set), 2).read();
    uvs.resize(first_vertex_, glm::vec2(0));
    for (std::size_t i = 0; i < vertex_count(); ++i) {
        uvs.push_back(values.empty() ? glm::vec2(0) : finite_uv(values.at<2>(source_of(i))));
    }
}

void Primitive::append_weights(JointRange joints, std::vector<SkinWeights>& weights) const {
    const auto first = static_cast<PaletteIndex>(joints.first);
    weights.resize(first_vertex_ + vertex_count(), {glm::u16vec4(first), glm::vec4(0)});
    const std::span added = std::span(weights).subspan(first_vertex_);
    constexpr int most_sets = 8;
    for (int set = 0; set < most_sets; ++set) {
        const std::string name = fmt::format("JOINTS_{}", set);
        if (!source_.attributes.contains(name)) {
            break;
        }
        const Accessor indices = attribute(name, 4).read();
        const Accessor shares = attribute(fmt::format("WEIGHTS_{}", set), 4).read();
        for (std::size_t i = 0; i < added.size() && !indices.empty() && !shares.empty(); ++i) {
            const glm::vec4 joint = indices.at<4>(source_of(i));
            const glm::vec4 share = shares.at<4>(source_of(i));
            for (int k = 0; k < 4; ++k) {
                if (joint[k] >= 0 && joint[k] < static_cast<float>(joints.count)) {
                    const auto index = joints.first + static_cast<std::size_t>(joint[k]);
                    keep_heaviest(added[i], static_cast<PaletteIndex>(index), share[k]);
                } else if (share[k] > 0) {
                    place_.fail("attributes/" + name,
                                fmt::format("joint {} is out of range: the skin has {}", joint[k],
                                            joints.count));
                }
            }
        }
    }
    for (SkinWeights& skin : added) {
        const float sum = glm::dot(skin.weights, glm::vec4(1));
        skin.weights = sum > 1e-12F ? skin.weights / sum : glm::vec4(1, 0, 0, 0);
    }
}

} // namespace cubist::gltf
