#include "cubist/model/model_builder.hpp"
#include "cubist/writers/glb.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <rapidcheck/gtest.h>

#include <algorithm>

namespace cubist::test {
namespace {

using testing::SizeIs;

constexpr glm::vec3 facing{0, 0, 1};

Quad unit_square(float z = 0) {
    return {{{{0, 1, z}, {0, 0, z}, {1, 0, z}, {1, 1, z}}}, {{{0, 0}, {0, 1}, {1, 1}, {1, 0}}}};
}

/// "arm" and its child "hand" have a textured square each, the hand's at z = 1.
Model arm_model() {
    ModelBuilder builder;
    const TextureIndex texture =
        builder.add_texture(Texture::from("grid", coordinate_image({4, 4})));
    const std::uint32_t material = builder.add_material({.name = "skin", .texture = texture});
    const BoneIndex arm = builder.add_bone({.name = "arm"});
    const BoneIndex hand = builder.add_bone({"hand", arm, {.position = {0, 0, 1}}});
    builder.add_quad(unit_square(), {material, arm});
    builder.add_quad(unit_square(), {material, hand});
    return std::move(builder).finish();
}

Keyframe key_at(float time, glm::vec3 value, Interpolation interpolation = Interpolation::linear) {
    return {.time = time, .value = {glm::vec4(value, 0)}, .interpolation = interpolation};
}

Model with_clip(Model model, Clip clip) {
    clip.name = "move";
    model.animations.clips.push_back(std::make_shared<const Clip>(std::move(clip)));
    return model;
}

ModelPtr animated_arm(Channel channel, std::vector<Keyframe> keys) {
    Clip clip{.length = 2, .loop = LoopMode::loop};
    clip.tracks.push_back({.target = "arm", .channel = channel, .keys = std::move(keys)});
    return frozen(with_clip(arm_model(), std::move(clip)));
}

Bytes glb_of(const ModelPtr& model, std::size_t threads = 1) {
    return write_glb(model, *make_thread_pool(threads)).value();
}

ModelPtr round_trip(const ModelPtr& model) {
    return load({{"demo:out.glb", glb_of(model)}}, "demo:out.glb");
}

/// How far the furthest corner of one surface is from any corner of the other.
float gap_between(const Surface& one, const Surface& other) {
    float widest = one.triangle_count() == other.triangle_count() ? 0 : 1e9F;
    for (const std::uint32_t index : one.mesh().indices) {
        const Vertex& vertex = one.mesh().vertices[index];
        float nearest = 1e9F;
        for (const Vertex& candidate : other.mesh().vertices) {
            nearest = std::min(nearest, glm::distance(vertex.position, candidate.position) +
                                            glm::distance(vertex.uv, candidate.uv));
        }
        widest = std::max(widest, nearest);
    }
    return widest;
}

/// Over the whole of the clip "move" and beyond, at times that no key has.
float widest_gap_in_motion(const ModelPtr& model) {
    const ModelPtr copy = round_trip(model);
    float widest = gap_between(Surface(model), Surface(copy));
    for (int i = 0; i < 70; ++i) {
        const double time = 0.0031 + 0.037 * i;
        widest = std::max(widest,
                          gap_between(Surface(model, "move", time), Surface(copy, "move", time)));
    }
    return widest;
}

constexpr float close_enough = 3e-3F;

TEST(Glb, KeepsBonesTexelsAndSamplers) {
    const ModelPtr copy = round_trip(frozen(arm_model()));
    EXPECT_THAT(bone_matrix(copy, "hand"), is_near(Affine::compose({0, 0, 1})));
    EXPECT_EQ(Surface(copy).texel_at({0.6, 0.9, 1}, facing), texel(2, 0));
    EXPECT_EQ(copy->textures.at(0).sampler, Sampler{});
    EXPECT_THAT(copy->skeleton.joints, SizeIs(0));
}

TEST(Glb, AModelWithoutBonesOrTrianglesIsWrittenToo) {
    ModelBuilder builder;
    builder.add_quad(unit_square(), {builder.add_material({})});
    EXPECT_FLOAT_EQ(Surface(round_trip(frozen(std::move(builder).finish()))).area(), 1);
    EXPECT_EQ(Surface(round_trip(frozen({}))).triangle_count(), 0);
    EXPECT_FALSE(write_glb({}, *make_thread_pool(1)));
}

TEST(Glb, HiddenBonesKeepTheirNodesAndLoseTheirFaces) {
    Model model = arm_model();
    model.skeleton.bones[1].visible = false;
    model.skeleton.locators.push_back({"grip", 1, Affine::compose({2, 0, 0})});
    const ModelPtr copy = round_trip(frozen(std::move(model)));
    EXPECT_FLOAT_EQ(Surface(copy).area(), 1);
    EXPECT_THAT(bone_matrix(copy, "grip").translation(), is_near(2, 0, 1));
}

TEST(Glb, ColorsBecomeLinearAndAFlipbookItsFirstFrame) {
    Model model = arm_model();
    model.materials[0].color = {0.5, 1, 1, 1};
    model.materials[0].glow = 0.5;
    model.materials[0].alpha_mode = AlphaMode::cutout;
    model.mesh.colors.assign(model.mesh.vertices.size(), {128, 255, 255, 255});
    model.textures[0].flipbook = {{1, 2}, {{.cell = 1}, {.cell = 0}}};
    const auto hit =
        Surface(round_trip(frozen(std::move(model)))).probe({0.1, 0.9, 0}, facing).value();
    EXPECT_THAT(hit.material.color, is_near(glm::vec4(0.214, 1, 1, 1), 1e-3));
    EXPECT_THAT(hit.material.surface.emissive, is_near(glm::vec3(0.107, 0.5, 0.5), 1e-3));
    EXPECT_EQ(hit.material.alpha_mode, AlphaMode::cutout);
    EXPECT_EQ(hit.vertex_color, Rgba(55, 255, 255, 255));
    EXPECT_EQ(hit.texel, texel(0, 2));
}

TEST(Glb, KeepsAMetallicRoughnessMaterial) {
    Model model = arm_model();
    Material& material = model.materials[0];
    material.shading = Shading::metallic_roughness;
    material.two_sided = true;
    material.surface = {.metallic = 0.5, .roughness = 0.25, .emissive = {4, 2, 0}};
    material.surface.emissive_map = {0, true, glm::mat3x2({2, 0}, {0, -3}, {0.5, 0})};
    model.mesh.second_uvs.assign(model.mesh.vertices.size(), {7, 8});
    const ModelPtr copy = round_trip(frozen(model));
    EXPECT_EQ(copy->materials.at(0), material);
    EXPECT_EQ(copy->mesh.second_uvs, model.mesh.second_uvs);
}

TEST(Glb, AnyNameStaysText) {
    Model model = arm_model();
    model.skeleton.bones[0].name = "\"a\"\n\xFF";
    EXPECT_TRUE(round_trip(frozen(std::move(model)))->skeleton.find_bone("\"a\"\n\xEF\xBF\xBD"));
}

TEST(Glb, ThreadsDoNotChangeTheBytes) {
    const ModelPtr model = animated_arm(Channel::angles, {key_at(0, {}), key_at(2, {1, 2, 3})});
    EXPECT_EQ(glb_of(model), glb_of(model, 3));
}

TEST(GlbClip, KeepsOnlyTheKeysAndChannelsThatItNeeds) {
    const ModelPtr copy =
        round_trip(animated_arm(Channel::position, {key_at(0, {}), key_at(0.5, {1, 0, 0}),
                                                    key_at(1, {2, 0, 0}), key_at(2, {})}));
    const Clip& clip = *copy->animations.clips.at(0);
    ASSERT_THAT(clip.tracks, SizeIs(1));
    EXPECT_THAT(clip.tracks[0].keys, SizeIs(3));
    EXPECT_EQ(clip.length, 2);
    EXPECT_EQ(clip.loop, LoopMode::loop);
}

TEST(GlbClip, AClipThatMovesNothingKeepsItsNameAndLength) {
    const ModelPtr copy = round_trip(frozen(with_clip(arm_model(), {.length = 3})));
    EXPECT_EQ(copy->find_clip("move")->length, 3);
}

TEST(GlbClip, ATrackMovesItsOwnBoneInAnyLetterCase) {
    Clip clip{.length = 2};
    clip.tracks.push_back({.target = "HAND", .keys = {key_at(0, {0, 0, 0}), key_at(2, {0, 4, 0})}});
    clip.tracks.push_back({.target = "tail", .keys = clip.tracks[0].keys});
    const ModelPtr copy = round_trip(frozen(with_clip(arm_model(), std::move(clip))));
    const std::vector<Track>& tracks = copy->animations.clips.at(0)->tracks;
    ASSERT_THAT(tracks, SizeIs(1));
    EXPECT_EQ(tracks[0].target, "hand");
    EXPECT_THAT(tracks[0].keys.back().value.constant, is_near(glm::vec4(0, 4, 1, 0)));
}

TEST(GlbClip, WholeTurnsOfEulerAnglesSurvive) {
    const float turns = 4 * glm::two_pi<float>();
    EXPECT_LT(widest_gap_in_motion(
                  animated_arm(Channel::angles, {key_at(0, {}), key_at(2, {0, turns, 0})})),
              close_enough);
}

TEST(GlbClip, StepsAreHeldKeysUnlessTheTrackAlsoGlides) {
    std::vector keys{key_at(0, {}, Interpolation::step),
                     key_at(0.7F, {1, 0, 0}, Interpolation::step)};
    const ModelPtr copy = round_trip(animated_arm(Channel::position, keys));
    EXPECT_EQ(copy->find_clip("move")->tracks.at(0).keys[0].interpolation, Interpolation::step);

    keys.insert(keys.end(), {key_at(1, {}), key_at(2, {0, 1, 0})});
    const ModelPtr mixed = round_trip(animated_arm(Channel::position, keys));
    EXPECT_THAT(bone_matrix(mixed, "arm", "move", 0.6999).translation(), is_near(0, 0, 0));
    EXPECT_THAT(bone_matrix(mixed, "arm", "move", 0.7001).translation(), is_near(1, 0, 0));
    EXPECT_THAT(bone_matrix(mixed, "arm", "move", 1.5).translation(), is_near(0, 0.5, 0));
}

TEST(GlbClip, AnEndlessExpressionIsBakedForTheChosenTime) {
    Clip clip;
    clip.programs.push_back(molang::Program::compile("math.sin(query.anim_time * 700)").value());
    Keyframe key = key_at(0, {1, 0, 0});
    key.value.programs[0] = 0;
    clip.tracks.push_back({.target = "arm", .channel = Channel::angles, .keys = {key}});
    const ModelPtr model = frozen(with_clip(arm_model(), std::move(clip)));
    EXPECT_LT(widest_gap_in_motion(model), close_enough);
    EXPECT_EQ(round_trip(model)->find_clip("move")->length, default_endless_seconds);
}

TEST(GlbClip, TheScaleOfTheWholeModelIsKept) {
    Model model = arm_model();
    model.behavior.scale = {molang::Program(2), molang::Program(3), molang::Program(4)};
    EXPECT_THAT(Surface(round_trip(frozen(std::move(model)))).bounds(),
                is_near(Bounds{{0, 0, 0}, {2, 3, 4}}));
}

TEST(GlbClip, SkinsMorphsAndTheRigAreBaked) {
    Model model = arm_model();
    // The hand is bound twice, and one vertex names it twice.
    model.skeleton.joints.push_back({1, Affine::compose({0, 0, -1})});
    model.mesh.bones.clear();
    model.mesh.weights.assign(8, {{0, 1, 2, 0}, {0.2, 0.3, 0.5, 0}});
    std::fill_n(model.mesh.weights.begin(), 4, SkinWeights{{2, 2, 0, 0}, {0.5, 0.5, 0, 0}});
    model.rig.push_back(
        {.bone = 1, .append = Append{.source = 0, .ratio = -0.5, .rotation = true}});
    model.morphs.push_back({.name = "both", .links = {{1, 0.5}, {2, 1}}});
    model.morphs.push_back({"bulge", 0.25, {{.vertex = 5, .position = {0, 0, 2}, .uv = {0.5, 0}}}});
    model.morphs.push_back({.name = "reach", .bones = {{.bone = 1, .position = {1, 0, 0}}}});

    Clip clip{.length = 2};
    clip.tracks.push_back({.target = "arm",
                           .channel = Channel::angles,
                           .keys = {key_at(0, {}), key_at(2, {1, 1, 0})}});
    clip.tracks.push_back({.target = "both",
                           .channel = Channel::morph,
                           .keys = {key_at(0.5, {}), key_at(1, {1, 0, 0})}});
    const ModelPtr original = frozen(with_clip(std::move(model), std::move(clip)));
    EXPECT_LT(widest_gap_in_motion(original), close_enough);
    EXPECT_EQ(round_trip(original)->morphs.at(0).name, "bulge");
}

TEST(GlbClip, AMaterialThatAMorphShowsHasNoAreaUntilThen) {
    for (const bool is_skinned : {false, true}) {
        Model model = arm_model();
        model.materials.push_back({.color = {1, 1, 1, 0}, .alpha_mode = AlphaMode::blend});
        model.mesh.parts = {{0, 6, 0}, {6, 6, 1}};
        if (is_skinned) {
            model.mesh.bones.clear();
            model.mesh.weights.assign(8, {{0, 1, 0, 0}, {0.5, 0.5, 0, 0}});
        }
        model.morphs.push_back(
            {.name = "show", .materials = {{.material = 1, .color = {0, 0, 0, 0.5}}}});
        Clip clip{.length = 2};
        clip.tracks.push_back({.target = "show",
                               .channel = Channel::morph,
                               .keys = {key_at(1, {}), key_at(1.5, {1, 0, 0})}});
        clip.tracks.push_back({.target = "hand", .keys = {key_at(0, {}), key_at(2, {4, 0, 0})}});
        const ModelPtr original = frozen(with_clip(std::move(model), std::move(clip)));
        const ModelPtr copy = round_trip(original);
        EXPECT_FLOAT_EQ(Surface(copy).area(), 1);
        EXPECT_FLOAT_EQ(Surface(copy, "move", 0.99).area(), 1);
        EXPECT_LT(gap_between(Surface(original, "move", 1.01), Surface(copy, "move", 1.01)),
                  close_enough);
        EXPECT_EQ(copy->materials.at(1).color.a, 0.5);
    }
}

RC_GTEST_PROP(GlbClip, AnyCurveIsFollowed, ()) {
    const auto any_value = [] { return static_cast<float>(*rc::gen::inRange(-10, 10)) / 10; };
    std::vector<Keyframe> keys;
    for (const float time : {0.0F, 0.6F, 1.25F, 2.0F}) {
        keys.push_back(key_at(time, {any_value(), any_value(), any_value()},
                              *rc::gen::element(Interpolation::step, Interpolation::linear,
                                                Interpolation::catmull_rom)));
        keys.back().easing =
            Easing::named(*rc::gen::element("linear", "easeInOutBack", "easeOutBounce")).value();
    }
    const Channel channel = *rc::gen::element(Channel::position, Channel::angles);
    const ModelPtr model = animated_arm(channel, keys);
    const double time = 0.0031 + 0.037 * *rc::gen::resize(100, rc::gen::inRange(0, 54));
    RC_ASSERT(gap_between(Surface(model, "move", time), Surface(round_trip(model), "move", time)) <
              close_enough);
}

} // namespace
} // namespace cubist::test
