#include "gl/studio.hpp"

namespace cubist::test {
namespace {

Material glass(Rgba color) { return unlit({glm::vec3(color) / 255.0F, 0.5F}, AlphaMode::blend); }

Quad turned_round(const Quad& quad) {
    return quad.transformed(Affine::compose({}, rotation_zyx({0, glm::pi<float>(), 0})));
}

class Blending : public Studio {
protected:
    Blending() { background = {0, 0, 0, 1}; }

    /// The pixels of the model that are not `color`, from several slants and distances.
    int flickers(const Model& model, Rgba color) {
        int count = 0;
        for (const double distance : {2.0, 17.0, 150.0}) {
            for (const double slant : {0.13, 0.9, 2.5}) {
                camera = Camera::looking_at(distance * glm::normalize(glm::dvec3(slant, 0.3, 1)),
                                            {}, 1, static_cast<float>(0.2 / distance));
                count += differences(picture_of(model), Image::filled(glm::ivec2(side), color));
            }
        }
        return count;
    }
};

TEST_F(Blending, InstancesOfSeveralModelsBlendFarthestFirst) {
    const ModelPtr reds = frozen(sheet(glass(red)));
    show(reds, {.position = {0, 0, 1}});
    show(reds, {.position = {0, 0, -1}});
    show(sheet(glass(green)));
    EXPECT_THAT(middle(), is_color(255 * 0.625, 255 * 0.25, 0));
}

TEST_F(Blending, ACrowdIsSortedInsideItsOneDraw) {
    const ModelPtr model = frozen(sheet(glass(white)));
    for (int index = 0; index < 100; ++index) {
        const Instance instance = show(model, {.position = {0, 0, -0.05 * index}});
        or_throw(scene.set_look(instance, {.tint = index == 0 ? red : blue}));
    }
    EXPECT_THAT(middle(), is_color(127.5, 0, 127.5));
    EXPECT_EQ(stats.draw_calls, 1);
}

TEST_F(Blending, MingledCrowdsStayWithinTheDrawsAllowed) {
    renderer = make_renderer({.max_sorted_draws = 8});
    const std::array models{frozen(sheet(glass(red))), frozen(sheet(glass(green)))};
    for (int index = 0; index < 100; ++index) {
        show(models[index % 2], {.position = {0, 0, -0.05 * index}});
    }
    const Rgba color = middle();
    EXPECT_NEAR(color.r + color.g, 255, 2);
    EXPECT_THAT(stats.draw_calls, testing::AllOf(testing::Gt(2), testing::Le(8)));
}

TEST_F(Blending, FacesOfOneMeshAreSortedFromEitherSide) {
    Material near = glass(red);
    Material far = glass(blue);
    near.two_sided = far.two_sided = true;
    show(sheets({{near, square({0, 0, 1})},
                 {far, square()},
                 {near, square({0, 0, -1})},
                 {far, square({0, 0, -2})}}));
    EXPECT_THAT(middle(), is_color(255 * 0.625, 0, 255 * 0.3125));
    camera = Camera::looking_at({0, 0, -6}, {}, 1);
    EXPECT_THAT(middle(), is_color(255 * 0.3125, 0, 255 * 0.625));
    EXPECT_EQ(stats.draw_calls, 1);
}

TEST_F(Blending, SurfacesWithLargeImagesOfTheirOwnAreSortedToo) {
    Material glass{
        .shading = Shading::metallic_roughness, .texture = 0, .alpha_mode = AlphaMode::blend};
    Material behind = glass;
    behind.texture = 1;
    Model model = sheets({{unlit(), square({0, 0, 1})}, {unlit({1, 1, 0, 1}), square({0, 0, -1})}});
    model.materials = {glass, behind};
    model.textures = {plain_texture({255, 0, 0, 128}, 520), plain_texture({0, 0, 255, 128}, 520)};
    background = glm::vec4(0);
    EXPECT_NEAR(middle_of(model).a, 191, 2);
    EXPECT_EQ(stats.draw_calls, 2);
}

TEST_F(Blending, ToonMaterialsKeepTheirOrder) {
    Material first = glass(red);
    first.shading = Shading::toon;
    first.toon.colors.ambient = {1, 0, 0};
    Material second{.shading = Shading::toon, .color = {0, 0, 1, 1}};
    second.toon.colors.ambient = {0, 0, 1};
    const Quad in_front = square({0, 0, 1});
    // As in MMD, what is drawn first hides what comes later behind it.
    EXPECT_THAT(middle_of(sheets({{first, in_front}, {second, square()}})), is_color(127.5, 0, 0));
    EXPECT_THAT(middle_of(sheets({{second, square()}, {first, in_front}})),
                is_color(127.5, 0, 127.5));
}

TEST_F(Blending, AnAdditiveLayerAddsItsLight) {
    const Material light = unlit({0.5F, 0.5F, 0, 0.5F}, AlphaMode::additive);
    EXPECT_THAT(middle_of(sheets({{light, square()}, {unlit({0, 0.5F, 0.2F, 1}), square()}})),
                is_color(63.75, 191.25, 51));
    background = {};
    EXPECT_EQ(middle_of(sheet(unlit({0, 0, 0, 1}, AlphaMode::additive))), clear);
}

TEST_F(Blending, AFadedInstanceShowsWhatIsBehindIt) {
    const Instance ghost = show(sheet(unlit({1, 0, 0, 1})), {.position = {0, 0, 1}});
    show(sheet(unlit({0, 0, 1, 1})));
    or_throw(scene.set_look(ghost, {.tint = {255, 255, 255, 51}}));
    EXPECT_THAT(middle(), is_color(51, 0, 204));
}

TEST_F(Blending, AFlatCubeShowsTheFaceThatIsTurnedToTheEye) {
    Material front = unlit({1, 0, 0, 1});
    Material back = unlit({0, 0, 1, 1});
    front.two_sided = back.two_sided = true;
    EXPECT_EQ(flickers(sheets({{front, square()}, {back, turned_round(square())}}), red), 0);
    EXPECT_EQ(flickers(sheets({{back, turned_round(square())}, {front, square()}}), red), 0);
}

TEST_F(Blending, AnEmissiveLayerDoesNotFlicker) {
    for (const AlphaMode mode : {AlphaMode::opaque, AlphaMode::cutout, AlphaMode::blend}) {
        const Material glowing{.color = {0, 1, 0, 1}, .alpha_mode = mode, .glow = 1};
        EXPECT_EQ(
            flickers(sheets({{Material{}, square()}, {glowing, square({0.1F, 0.05F, 0}, 0.7F)}}),
                     green),
            0);
    }
}

TEST_F(Blending, SolidAndTranslucentPassesAddUpToAll) {
    show(sheets({{glass(red), square({0, 0, 1})}, {unlit({0, 0, 1, 1}), square()}}));
    EXPECT_EQ(middle({.pass = gl::Pass::solid}), blue);
    or_throw(renderer.draw(scene, camera, {.pass = gl::Pass::translucent}));
    const Image in_two = canvas.read();
    EXPECT_EQ(differences(in_two, picture()), 0);
    EXPECT_THAT(middle({.pass = gl::Pass::translucent}), is_color(127.5, 0, 0));
}

TEST_F(Blending, TheDepthPassWritesOnlyTheDepthOfWhatIsMostlyOpaque) {
    Image strip = Image::filled({4, 1}, clear);
    strip.pixels = {white, clear, {255, 255, 255, 200}, {255, 255, 255, 60}};
    const Instance caster =
        show(sheet(unlit(glm::vec4(1), AlphaMode::blend), {Texture::from("strip", strip)}),
             {.position = {0, 0, 1}});
    const Rgba black(0, 0, 0, 255);
    EXPECT_EQ(picture({.pass = gl::Pass::depth}).at(8, 32), black);

    scene.remove_instance(caster);
    show(sheet(unlit({0, 1, 0, 1})));
    or_throw(renderer.draw(scene, camera));
    const Image image = canvas.read();
    EXPECT_THAT((std::array{image.at(8, 32), image.at(24, 32), image.at(40, 32), image.at(56, 32)}),
                testing::ElementsAre(black, green, black, green));
}

TEST_F(Blending, ColourPassesOverItsOwnDepthUnlessThatIsBiased) {
    show(sheet(unlit()), {.rotation = rotation_zyx({0.3F, 0.4F, 0})});
    for (const float bias : {0.0F, -100.0F}) {
        picture({.pass = gl::Pass::depth, .depth_bias = {0, bias}});
        or_throw(renderer.draw(scene, camera));
        EXPECT_EQ(canvas.read().at(32, 32).r, bias == 0 ? 255 : 0);
    }
}

TEST_F(Blending, AWireframeLiesOverItsSurface) {
    show(sheet(unlit(), {}, square({}, 0.7F)));
    const Image surface = picture();
    or_throw(renderer.draw(scene, camera, {.wireframe = glm::vec4(1, 0, 0, 1)}));
    const Image image = canvas.read();
    EXPECT_EQ(image.at(20, 20), red);
    EXPECT_EQ(image.at(40, 20), white);
    EXPECT_NEAR(differences(image, surface), 5 * 45, 10);
}

} // namespace
} // namespace cubist::test
