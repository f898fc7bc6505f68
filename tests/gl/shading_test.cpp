#include "gl/studio.hpp"

#include <glm/gtc/color_space.hpp>

namespace cubist::test {
namespace {

auto is_linear_color(glm::vec3 linear) {
    const glm::vec3 srgb = 255.0F * glm::convertLinearToSRGB(linear);
    return is_color(srgb.r, srgb.g, srgb.b);
}

Texture data_texture(Rgba color) {
    Texture texture = plain_texture(color);
    texture.color_space = ColorSpace::linear;
    return texture;
}

/// The same light from all round, and no sun.
gl::DrawOptions overcast(float level) {
    return {.lighting = {.sun = {}, .sky = glm::vec3(level), .ground = glm::vec3(level)}};
}

gl::DrawOptions sunlit(glm::vec3 to_sun) {
    return {.lighting = {.to_sun = to_sun, .sky = {}, .ground = {}}};
}

Material physical(glm::vec3 color, float metallic = 0, float roughness = 1) {
    return {.shading = Shading::metallic_roughness,
            .color = {color, 1},
            .surface = {metallic, roughness}};
}

/// White under MMD's light.
Material cartoon() {
    Material material{.shading = Shading::toon};
    material.toon.colors.ambient = glm::vec3(0.4F);
    return material;
}

class Shades : public Studio {
protected:
    /// The colour of a model that has been turned so that its front faces that way.
    Rgba facing(Model model, glm::vec3 normal, const gl::DrawOptions& options = {}) {
        camera = Camera::looking_at(glm::dvec3(normal) * 3.0, {}, 1);
        return middle_of(std::move(model), {.rotation = camera.rotation}, options);
    }
};

TEST_F(Shades, ABlockHasTheGamesBrightnessOnEachSide) {
    EXPECT_THAT(facing(sheet({}), {0, 1, 0}), is_grey(1));
    EXPECT_THAT(facing(sheet({}), {0, 0, -1}), is_grey(0.8));
    EXPECT_THAT(facing(sheet({}), {1, 0, 0}), is_grey(0.6));
    EXPECT_THAT(facing(sheet({}), {0, -1, 0}), is_grey(0.5));
    EXPECT_THAT(facing(sheet(unlit()), {0, -1, 0}), is_grey(1));
}

TEST_F(Shades, AnEntityIsLitByTwoLamps) {
    Model entity = sheet({});
    entity.skeleton.bones.push_back({"body"});
    entity.mesh.bones.assign(4, 0);
    const double length = std::sqrt(0.04 + 1 + 0.49);
    EXPECT_THAT(facing(entity, {0, 1, 0}), is_grey(1));
    EXPECT_THAT(facing(entity, {0, 0, 1}), is_grey(0.4 + 0.6 * 0.7 / length));
    EXPECT_THAT(facing(entity, {-1, 0, 0}), is_grey(0.4 + 0.6 * 0.2 / length));
    EXPECT_THAT(facing(entity, {0, -1, 0}), is_grey(0.4));
}

TEST_F(Shades, TheInventoryLightsABlockFromTheLeftAndAnItemFromTheFront) {
    const glm::mat3 gui = glm::mat3_cast(rotation_xyz(glm::radians(glm::vec3(30, 225, 0))));
    const gl::DrawOptions side_lit{.lighting = gl::Lighting::inventory(false)};
    EXPECT_THAT(facing(sheet({}), gui[1], side_lit), is_grey(1));
    EXPECT_THAT(facing(sheet({}), gui[0], side_lit), is_grey(0.65));
    EXPECT_THAT(facing(sheet({}), -gui[2], side_lit), is_grey(0.4));
    EXPECT_THAT(facing(sheet({}), {0, 0, 1}, {.lighting = gl::Lighting::inventory(true)}),
                is_grey(1));
}

TEST_F(Shades, TheBackOfATwoSidedFaceHasItsOwnLight) {
    camera = Camera::looking_at({0, -3, 0}, {}, 1);
    const Transform face_up{.rotation = rotation_zyx({-glm::half_pi<float>(), 0, 0})};
    EXPECT_THAT(middle_of(sheet({.two_sided = true}), face_up), is_grey(0.5));
    EXPECT_EQ(middle_of(sheet({}), face_up), clear);
}

TEST_F(Shades, TintVertexColourAndTexelMultiply) {
    Model model = sheet({.color = {1, 0.5F, 1, 1}}, {plain_texture({200, 200, 200, 255})});
    model.mesh.colors.assign(4, {255, 255, 51, 255});
    EXPECT_THAT(middle_of(model), is_color(160, 80, 32));
}

TEST_F(Shades, LightLevelsFollowTheGamesCurve) {
    const Instance instance = show(sheet(unlit()));
    const auto shown = [](double light) { return (light + 1 - std::pow(1 - light, 4)) / 2; };
    or_throw(scene.set_look(instance, {.sky_light = 10}));
    EXPECT_THAT(middle(), is_grey(shown(0.03 + 1.0 / 3)));
    or_throw(scene.set_look(instance, {}));
    EXPECT_THAT(middle({.lighting = {.daylight = 0.2F}}), is_grey(shown(0.23)));

    or_throw(scene.set_look(instance, {.block_light = 10, .sky_light = 0}));
    const Rgba torchlit = middle();
    EXPECT_NEAR(torchlit.r, 255 * shown(0.03 + 1.0 / 3), 1);
    EXPECT_LT(torchlit.b, torchlit.r - 40);
    or_throw(scene.set_look(instance, {.block_light = 15}));
    EXPECT_EQ(middle({.lighting = {.daylight = 0}}), white);
}

TEST_F(Shades, WhatGlowsIgnoresShadeAndDarkness) {
    const gl::DrawOptions night{.lighting = {.daylight = 0}};
    EXPECT_THAT(middle_of(sheet({.glow = 1}), {}, night), is_grey(1));
    EXPECT_THAT(middle_of(sheet({.glow = 0.4F}), {}, night), is_grey(0.4));
}

TEST_F(Shades, ADielectricMultipliesInLinearLight) {
    Model model = sheet(physical({1, 0.5F, 1}), {plain_texture({128, 128, 128, 255})});
    model.mesh.colors.assign(4, {255, 255, 51, 255});
    const glm::vec3 base = 0.2159F * glm::vec3(1, 0.5F, 0.2F);
    EXPECT_THAT(middle_of(model, {}, overcast(0.7F)),
                is_linear_color(0.7F * (0.96F * base + 0.04F)));
}

TEST_F(Shades, TheSunFollowsTheSpecificationsBrdf) {
    // Seen and lit head on, the specular lobe is 1 / (4·roughness⁴), over pi.
    const glm::vec3 gold(0.25F, 0.2F, 0.05F);
    EXPECT_THAT(middle_of(sheet(physical(gold, 1, 0.5F)), {}, sunlit({0, 0, 1})),
                is_linear_color(0.6F * gold * 4.0F));
    EXPECT_THAT(middle_of(sheet(physical(gold)), {}, sunlit({0, 0, 1})),
                is_linear_color(0.6F * (0.96F * gold + 0.01F)));
    EXPECT_THAT(middle_of(sheet(physical(gold)), {}, sunlit({0, 0, -1})), is_grey(0));
}

TEST_F(Shades, ASmoothMetalMirrorsSkyAndGround) {
    const gl::DrawOptions options{
        .lighting = {.sun = {}, .sky = {0, 0, 0.5F}, .ground = {0.5F, 0, 0}}};
    const Model mirror = sheet(physical(glm::vec3(1), 1, 0));
    EXPECT_THAT(middle_of(mirror, {.rotation = rotation_zyx({-0.2F, 0, 0})}, options),
                is_linear_color({0, 0, 0.5F}));
    EXPECT_THAT(middle_of(mirror, {.rotation = rotation_zyx({0.2F, 0, 0})}, options),
                is_linear_color({0.5F, 0, 0}));
}

TEST_F(Shades, MapsScaleMetalOcclusionAndEmission) {
    Material material = physical({0.5F, 0, 0}, 1, 1);
    material.surface.emissive = {0, 0, 0.5F};
    material.surface.metallic_roughness_map = {1};
    material.surface.occlusion_map = {.texture = 1, .strength = 0.5F};
    material.surface.emissive_map = {2};
    const Model model = sheet(material, {plain_texture(white), data_texture({51, 255, 0, 255}),
                                         plain_texture({0, 0, 128, 255}, 600)});
    EXPECT_THAT(middle_of(model, {}, overcast(1)),
                is_linear_color(0.6F * glm::vec3(0.52F, 0.04F, 0.04F) + glm::vec3(0, 0, 0.108F)));
}

TEST_F(Shades, AMapHasItsOwnUvs) {
    Material material = physical({});
    material.surface.emissive = glm::vec3(1);
    material.surface.emissive_map = {
        .texture = 1, .uses_second_uvs = true, .uv_transform = {{1, 0}, {0, 1}, {0.5F, 0}}};
    Model model = sheet(
        material, {plain_texture(white), Texture::from("places", coordinate_image({100, 100}))});
    model.mesh.second_uvs.assign(4, {0.205F, 0.405F});
    EXPECT_THAT(middle_of(model, {}, overcast(0)), is_color(70, 40, 0));
}

TEST_F(Shades, ANormalMapTurnsRightAndUpWithItsImage) {
    Material material = physical(glm::vec3(0.5F));
    material.surface.normal_map = {1};
    const Model bumped =
        sheet(material, {plain_texture(white), data_texture({189, 173, 230, 255})});
    Model tilted = sheet(physical(glm::vec3(0.5F)));
    for (Vertex& vertex : tilted.mesh.vertices) {
        vertex.normal = {0.48F, 0.36F, 0.8F};
    }
    for (const glm::vec3 to_sun : {glm::vec3(1, 0, 0.3F), glm::vec3(0, 1, 0.3F)}) {
        for (const Transform transform : {Transform{}, Transform{.scale = {-1, 1, 1}}}) {
            EXPECT_THAT(middle_of(bumped, transform, sunlit(to_sun)),
                        is_near(middle_of(tilted, transform, sunlit(to_sun)), 3));
        }
    }
}

TEST_F(Shades, AToonAddsAmbientAndHighlight) {
    Material material{.shading = Shading::toon, .color = {0.5F, 1, 0, 1}};
    material.toon.colors = {.specular = {0, 0, 0.5F}, .shininess = 8, .ambient = {0.1F, 0.9F, 0}};
    const double highlight = std::pow(std::cos(glm::pi<double>() / 8), 8);
    EXPECT_THAT(
        middle_of(sheet(material, {plain_texture({200, 200, 200, 255})}), {}, sunlit({1, 0, 1})),
        is_color(80, 200, 255 * 0.3 * highlight));
}

TEST_F(Shades, AToonRampRunsFromLitAtItsTopToShadow) {
    Image ramp = Image::filled({1, 4}, white);
    ramp.pixels = {white, green, blue, red};
    Material own = cartoon();
    own.toon.ramp = 1;
    const Model model = sheet(own, {plain_texture(white), Texture::from("ramp", ramp)});
    EXPECT_EQ(middle_of(model, {}, sunlit({0, 0, 1})), white);
    EXPECT_EQ(middle_of(model, {}, sunlit({1, 0, 0.3F})), green);
    EXPECT_EQ(middle_of(model, {}, sunlit({0, 0, -1})), red);

    Material shared = cartoon();
    shared.toon.shared_ramp = 1;
    EXPECT_EQ(middle_of(sheet(shared), {}, sunlit({0, 0, 1})), white);
    EXPECT_THAT(middle_of(sheet(shared), {}, sunlit({0, 0, -1})), is_color(245, 225, 225));
    shared.toon.shared_ramp = 5;
    EXPECT_THAT(middle_of(sheet(shared), {}, sunlit({0, 0, 1})), is_color(255, 237, 97));
    EXPECT_THAT(middle_of(sheet(shared), {}, sunlit({0, 0, -1})), is_color(195, 172, 3));
}

TEST_F(Shades, ASphereMapIsReadByTheNormalInView) {
    const auto with_sphere = [this](SphereMode mode) {
        Material material = cartoon();
        material.toon.sphere = 1;
        material.toon.sphere_mode = mode;
        Model model = sheet(material, {plain_texture({51, 51, 51, 255}),
                                       Texture::from("places", coordinate_image({200, 200}))});
        for (Vertex& vertex : model.mesh.vertices) {
            vertex.normal = {0.48F, 0.36F, 0.8F};
        }
        model.mesh.second_uvs.assign(4, {0.25F, 0.75F});
        return facing(model, {1, 0, 0});
    };
    EXPECT_THAT(with_sphere(SphereMode::add), is_color(51 + 148, 51 + 64, 51));
    EXPECT_THAT(with_sphere(SphereMode::multiply), is_color(148 * 0.2, 64 * 0.2, 0));
    EXPECT_THAT(with_sphere(SphereMode::second_texture), is_color(10, 30, 0));
}

TEST_F(Shades, AnOutlineIsAHullOfBackFaces) {
    Material material = cartoon();
    material.toon.has_outline = true;
    material.toon.colors.outline_color = {1, 0, 0, 1};
    // Four of this picture's pixels.
    material.toon.colors.outline_width = 4 * 720.0F / side;
    const Quad front = square({0, 0, 0.1F}, 0.5F);
    Model model =
        sheets({{material, front},
                {material, front.transformed(Affine::compose({}, no_rotation, {1, 1, -1}))}});
    for (Vertex& vertex : model.mesh.vertices) {
        vertex.normal = {2 * vertex.position.x, 0, 0};
    }
    for (const float mirror : {1.0F, -1.0F}) {
        const Image image = picture_of(model, {.scale = {mirror, 1, 1}});
        EXPECT_THAT(
            (std::array{image.at(11, 32), image.at(12, 32), image.at(15, 32), image.at(16, 32)}),
            testing::ElementsAre(clear, red, red, white));
    }
    model.mesh.outline_scales.assign(8, 0.5F);
    EXPECT_EQ(covered(picture_of(model)), 32 * 36);
}

} // namespace
} // namespace cubist::test
