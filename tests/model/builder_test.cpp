#include "model/cube.hpp"
#include "model/names.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

Quad unit_face(Direction side, int quarter_turns = 0) {
    return cube_face(glm::vec3(0), glm::vec3(1), side, {0, 0, 1, 1}, quarter_turns);
}

Surface surface_of(const std::vector<Quad>& quads, const Texture& texture) {
    ModelBuilder builder;
    const std::uint32_t material = builder.add_material({.texture = builder.add_texture(texture)});
    for (const Quad& quad : quads) {
        builder.add_quad(quad, {material});
    }
    return Surface(frozen(std::move(builder).finish()));
}

TEST(ModelBuilder, GathersFacesIntoOnePartAMaterial) {
    ModelBuilder builder;
    const std::uint32_t first = builder.add_material({.name = "a"});
    builder.add_material({.name = "unused"});
    const std::uint32_t second = builder.add_material({.name = "b"});
    builder.add_quad(unit_face(Direction::up), {second});
    builder.add_quad(unit_face(Direction::down), {first});
    builder.add_quad(unit_face(Direction::east), {second});
    builder.add_quad(Quad{}, {first});

    const ModelPtr model = frozen(std::move(builder).finish());
    ASSERT_EQ(model->mesh.parts.size(), 2U);
    EXPECT_EQ(model->mesh.parts[0].index_count, 6U);
    EXPECT_EQ(model->mesh.parts[1].index_count, 12U);
    EXPECT_EQ(Surface(model).probe({1, 0.5, 0.5}, {1, 0, 0}).value().material.name, "b");
    EXPECT_TRUE(model->mesh.bones.empty() && model->mesh.colors.empty());
}

TEST(ModelBuilder, AddsEqualTexturesAndMaterialsOnce) {
    ModelBuilder builder;
    Texture texture = Texture::from("t", Image::filled({1, 1}, red));
    EXPECT_EQ(builder.add_texture(texture), 0U);
    EXPECT_EQ(builder.add_texture(Texture::from("t", Image::filled({1, 1}, red))), 0U);
    EXPECT_EQ(builder.add_texture(Texture::from("t", Image::filled({1, 1}, blue))), 1U);
    texture.sampler.filter = Filter::linear;
    EXPECT_EQ(builder.add_texture(texture), 2U);

    EXPECT_EQ(builder.add_material({}), 0U);
    EXPECT_EQ(builder.add_material({.two_sided = true}), 1U);
    EXPECT_EQ(builder.add_material({}), 0U);
}

TEST(ModelBuilder, EachFaceKeepsItsPlaceWhenBonesWeightsAndLooseFacesMix) {
    ModelBuilder builder;
    builder.add_material({});
    const BoneIndex bone = builder.add_bone({.name = "b", .rest = {.position = {10, 0, 0}}});
    builder.model().skeleton.joints.push_back({bone, Affine::compose({10, 0, 0})});
    builder.add_quad(unit_face(Direction::south), {});
    builder.add_quad(unit_face(Direction::south), {.bone = bone, .color = red});
    const std::array<Vertex, 3> corners{{{{0, 0, 1}}, {{2, 0, 1}}, {{0, 2, 1}}}};
    const SkinWeights by_joint{.matrices = glm::u16vec4(1)};
    builder.add_polygon(corners, {}, std::array{by_joint, by_joint, by_joint});

    const Surface surface(frozen(std::move(builder).finish()));
    EXPECT_EQ(surface.probe({0.5, 0.5, 1}, {0, 0, 1}).value().vertex_color, white);
    EXPECT_EQ(surface.probe({10.5, 0.5, 1}, {0, 0, 1}).value().vertex_color, red);
    EXPECT_EQ(surface.probe({20.5, 0.5, 1}, {0, 0, 1}).value().vertex_color, white);
}

RC_GTEST_PROP(UniqueNames, NeverRepeats, ()) {
    UniqueNames names;
    std::set<std::string> given;
    for (const std::string& wanted : *rc::gen::container<std::vector<std::string>>(
             rc::gen::element<std::string>("a", "a.2", "a.3", "a.2.2", ""))) {
        const bool was_free = !given.contains(wanted);
        const std::string name = names.take(wanted);
        RC_ASSERT(given.insert(name).second);
        RC_ASSERT((name == wanted) == was_free);
    }
}

TEST(Cube, FacesPointOutwardEvenWhenMirrored) {
    for (const Direction side : all_directions) {
        const glm::vec3 outward(offset_of(side));
        const glm::vec3 mirror(-1, 1, 1);
        EXPECT_THAT(unit_face(side).normal(), is_near(outward));
        EXPECT_THAT(unit_face(side).transformed(Affine::compose({}, no_rotation, mirror)).normal(),
                    is_near(outward * mirror));
    }
}

TEST(Cube, USeenFromOutsideRunsRightAndVDown) {
    for (const Direction side : all_directions) {
        const glm::vec3 outward(offset_of(side));
        const glm::vec3 down = outward.y == 0 ? glm::vec3(0, -1, 0) : glm::vec3(0, 0, outward.y);
        const Quad quad = unit_face(side);
        EXPECT_EQ(quad.uvs, (std::array<glm::vec2, 4>{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}}));
        EXPECT_THAT(quad.positions[1] - quad.positions[0], is_near(down));
        EXPECT_THAT(quad.positions[3] - quad.positions[0], is_near(glm::cross(outward, down)));
    }
}

TEST(Cube, AQuarterTurnIsClockwise) {
    // The picture's top left corner goes to the face's top right.
    EXPECT_EQ(unit_face(Direction::south, 1).uvs[3], glm::vec2(0, 0));
    EXPECT_EQ(unit_face(Direction::south, -1).uvs, unit_face(Direction::south, 3).uvs);
}

TEST(Cube, BoxUvUnfoldsAndMirrors) {
    const auto rect = [](Direction side, bool mirrored) {
        return box_uv({10, 20}, {4, 6, 2}, mirrored)[index_of(side)];
    };
    EXPECT_EQ(rect(Direction::east, false), UvRect(10, 22, 12, 28));
    EXPECT_EQ(rect(Direction::north, false), UvRect(12, 22, 16, 28));
    EXPECT_EQ(rect(Direction::up, false), UvRect(16, 22, 12, 20));
    EXPECT_EQ(rect(Direction::north, true), UvRect(16, 22, 12, 28));
    EXPECT_EQ(rect(Direction::west, true), UvRect(12, 22, 10, 28));
}

RC_GTEST_PROP(Extrude, HasAWallInTheTexelsColourAtEachOpenEdgeAndNoOther, ()) {
    constexpr int side = 4;
    Image image = coordinate_image(glm::ivec2(side));
    for (Rgba& pixel : image.pixels) {
        pixel.a = *rc::gen::resize(100, rc::gen::element<std::uint8_t>(0, 255));
    }
    const auto is_solid = [&image](glm::ivec2 at) {
        return at == glm::clamp(at, 0, side - 1) && image.at(at.x, at.y).a > 0;
    };
    const Texture texture = Texture::from("t", image);
    const Surface surface = surface_of(extrude(texture, {}), texture);
    for (int index = 0; index < side * side; ++index) {
        const glm::ivec2 at(index % side, index / side);
        for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            const glm::vec2 edge = (glm::vec2(at) + 0.5F + glm::vec2(step) * 0.5F) / float{side};
            const auto hit = surface.probe({edge.x, 1 - edge.y, 0.5}, {step.x, -step.y, 0});
            RC_ASSERT(hit.has_value() == (is_solid(at) && !is_solid(at + step)));
            RC_ASSERT((!hit || hit->texel == texel(at.x, at.y)));
        }
    }
}

TEST(Extrude, HasTheWallsOfEveryFrameUpToALimit) {
    Image image = Image::filled({4, 8}, clear);
    image.at(0, 3) = image.at(2, 4) = red;
    Texture texture = Texture::from("t", image);
    texture.flipbook = {.grid = {1, 2}, .frames = {{0, 1}, {1, 1}}};
    EXPECT_EQ(extrude(texture, {}).size(), 2 + 4 + 4);
    EXPECT_THAT([&] { return extrude(texture, {.list_entries = 6}); },
                testing::ThrowsMessage<std::exception>(testing::HasSubstr("Limits::list_entries")));
}

TEST(Display, SlotsGoByTheirNames) {
    for (std::size_t index = 0; index < display_slot_count; ++index) {
        const auto slot = static_cast<DisplaySlot>(index);
        EXPECT_EQ(display_slot_named(name_of(slot)), slot);
    }
    EXPECT_EQ(name_of(DisplaySlot::thirdperson_lefthand), "thirdperson_lefthand");
    EXPECT_EQ(display_slot_named("pocket"), std::nullopt);
}

TEST(Display, ASlotTurnsAboutThePivotAndTheLeftHandMirrorsTheRight) {
    Display display{.pivot = glm::vec3(0.5F)};
    display.slots[static_cast<std::size_t>(DisplaySlot::firstperson_righthand)] = {
        {1, 2, 3}, {0, glm::half_pi<float>(), 0}, glm::vec3(2)};
    const glm::vec3 south(0.5, 0.5, 1.5);
    EXPECT_THAT(display.matrix(DisplaySlot::firstperson_righthand).point(south), is_near(3, 2, 3));
    EXPECT_THAT(display.matrix(DisplaySlot::firstperson_lefthand).point(south), is_near(-3, 2, 3));
    EXPECT_THAT(display.matrix(DisplaySlot::head).point(south), is_near(0, 0, 1));
}

TEST(Model, FindsAClipByNameLastPartOrIndexAndMergesByName) {
    const auto clip = [](const char* name) { return std::make_shared<const Clip>(Clip{name}); };
    Model model;
    model.animations.clips = {clip("animation.pig.walk"), clip("Idle"), clip("idle")};
    EXPECT_EQ(model.find_clip("walk"), model.animations.clips[0]);
    EXPECT_EQ(model.find_clip("idle"), model.animations.clips[2]);
    EXPECT_EQ(model.find_clip("1"), model.animations.clips[1]);
    EXPECT_EQ(model.find_clip("3"), nullptr);
    EXPECT_EQ(model.find_clip("alk"), nullptr);

    const Animations more{{clip("Idle"), clip("run")}};
    model.animations.merge(more);
    EXPECT_EQ(model.find_clip("1"), more.clips[0]);
    EXPECT_EQ(model.find_clip("3"), more.clips[1]);
}

} // namespace
} // namespace cubist::test
