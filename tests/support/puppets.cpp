#include "support/puppets.hpp"

#include "base/failure.hpp"
#include "model/cube.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"

namespace cubist::test {

Model puppet() {
    ModelBuilder builder;
    const BoneIndex body = builder.add_bone({"body"});
    builder.add_bone({"head", body, {.position = {0, 1, 0}}});
    const BoneIndex arm = builder.add_bone({"arm", body, {.position = {1, 0, 0}}});
    const BoneIndex hand = builder.add_bone({"hand", arm, {.position = {1, 0, 0}}});
    builder.model().skeleton.locators.push_back({"grip", hand, Affine::compose({0, 0.5F, 0})});

    const TextureIndex skin =
        builder.add_texture(Texture::from("skin", Image::filled({2, 2}, white)));
    const std::uint32_t material = builder.add_material({.name = "skin", .texture = skin});
    for (BoneIndex bone = 0; bone <= hand; ++bone) {
        for (const Direction side : all_directions) {
            builder.add_quad(cube_face(glm::vec3(-0.25F), glm::vec3(0.25F), side, {0, 0, 1, 1}),
                             {material, bone});
        }
    }
    return std::move(builder).finish();
}

Track track(std::string target, Channel channel, std::initializer_list<TimedValue> keys,
            Interpolation interpolation) {
    Track result{.target = std::move(target), .channel = channel};
    for (const auto& [time, value] : keys) {
        const glm::quat turn = rotation_zyx(value);
        const glm::vec4 stored = channel == Channel::orientation
                                     ? glm::vec4(turn.x, turn.y, turn.z, turn.w)
                                     : glm::vec4(value, 0);
        result.keys.push_back({.time = time, .value = {stored}, .interpolation = interpolation});
    }
    return result;
}

Clip offset_clip(std::string name, std::string bone, glm::vec3 offset, float length) {
    return {std::move(name),
            length,
            LoopMode::loop,
            {track(std::move(bone), Channel::position, {{0, offset}})}};
}

void add_script_track(Clip& clip, std::string target, Channel channel, std::string_view x) {
    clip.tracks.push_back(track(std::move(target), channel, {{0, {1, 0, 0}}}));
    clip.tracks.back().keys.front().value.programs[0] =
        static_cast<ProgramIndex>(clip.programs.size());
    clip.programs.push_back(program(x));
}

molang::Program program(std::string_view source) {
    return or_throw(molang::Program::compile(source));
}

ModelPtr with_clips(Model model, std::initializer_list<Clip> clips) {
    for (const Clip& clip : clips) {
        model.animations.clips.push_back(std::make_shared<const Clip>(clip));
    }
    return frozen(std::move(model));
}

} // namespace cubist::test
