#include "bench/figure.hpp"

#include "animation/channels.hpp"
#include "model/cube.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"

#include <random>

namespace cubist::bench {
namespace {

glm::vec3 random_vector(std::mt19937& random, float reach) {
    std::uniform_real_distribution<float> number(-reach, reach);
    return {number(random), number(random), number(random)};
}

Track random_track(std::mt19937& random, const std::string& bone, Channel channel, int keys) {
    Track track{.target = bone, .channel = channel};
    for (int key = 0; key < keys; ++key) {
        const glm::vec3 value = random_vector(random, channel == Channel::position ? 0.03F : 0.4F);
        track.keys.push_back(
            {.time = 2 * static_cast<float>(key) / static_cast<float>(keys - 1),
             .value = {channel == Channel::orientation ? as_vector(rotation_zyx(value))
                                                       : glm::vec4(value, 0)}});
    }
    return track;
}

} // namespace

ModelPtr make_figure(const FigureShape& shape) {
    std::mt19937 random(shape.seed);
    ModelBuilder builder;
    Clip clip{.name = "move", .length = 2, .loop = LoopMode::loop};
    for (int bone = 0; bone < shape.bones; ++bone) {
        const std::string name = "bone" + std::to_string(bone);
        builder.add_bone({name,
                          bone == 0 ? no_bone : static_cast<BoneIndex>((bone - 1) / 2),
                          {.position = random_vector(random, 0.25F)}});
        clip.tracks.push_back(random_track(random, name, Channel::position, shape.keys));
        clip.tracks.push_back(random_track(
            random, name, shape.quaternions ? Channel::orientation : Channel::angles, shape.keys));
    }

    const std::uint32_t material = builder.add_material(
        {.texture = builder.add_texture(Texture::from("skin", test::coordinate_image({64, 64}))),
         .alpha_mode = AlphaMode::cutout});
    for (int cube = 0; cube < shape.cubes; ++cube) {
        const glm::vec3 center = random_vector(random, 0.15F);
        for (const Direction side : all_directions) {
            builder.add_quad(cube_face(center - 0.1F, center + 0.1F, side, {0, 0, 0.125F, 0.125F}),
                             {material, static_cast<BoneIndex>(cube % shape.bones)});
        }
    }
    builder.model().animations.clips.push_back(std::make_shared<const Clip>(std::move(clip)));
    return test::frozen(std::move(builder).finish());
}

} // namespace cubist::bench
