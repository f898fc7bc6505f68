#include "project_text.hpp"

namespace cubist::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A cube whose south face has these members, and otherwise shows the canvas's first 16 texels.
std::string south_faced(const std::string& face = R"("texture": 0)") {
    return unit_cube(R"("faces": {"south": {"uv": [0, 0, 16, 16], )" + face + "}}");
}

/// What the south face shows 2.5 units from its left and 4.5 from its top.
Surface::Hit south_hit(const ModelPtr& model) {
    return Surface(model).probe(units(2.5, 11.5, 16), toward(Direction::south)).value();
}

Surface::Hit hit_with(const std::string& textures, const std::string& format = "free") {
    return south_hit(
        load_project({.format = format, .elements = south_faced(), .textures = textures}));
}

std::string plain(Rgba color, const std::string& more = {}) {
    return embedded(Image::filled({16, 16}, color), more);
}

std::string chart(const std::string& more = {}) {
    return embedded(coordinate_image({16, 16}), more);
}

TEST(BbmodelUv, RunsRightAndDownAndTurnsClockwise) {
    const auto texel_with = [](const std::string& face) {
        return south_hit(load_project({.elements = south_faced(R"("texture": 0, )" + face),
                                       .textures = chart()}))
            .texel;
    };
    EXPECT_EQ(texel_with(R"("rotation": 0)"), texel(2, 4));
    EXPECT_EQ(texel_with(R"("rotation": 90)"), texel(4, 13));
    EXPECT_EQ(texel_with(R"("uv": [16, 0, 0, 16])"), texel(13, 4));
}

TEST(BbmodelUv, TheCanvasIsUvSizeThenDeclaredSizeThenResolutionAndNeverTheImage) {
    const Image image = coordinate_image({64, 64});
    const auto uv_with = [&image](const std::string& more, const std::string& format = "free") {
        return hit_with(embedded(image, more), format).uv;
    };
    const std::string declared = R"("width": 32, "height": 32)";
    const std::string both = declared + R"(, "uv_width": 128, "uv_height": 128)";
    const glm::vec2 texels(2.5, 4.5);
    EXPECT_THAT(uv_with(both), is_near(texels / 128.0F));
    EXPECT_THAT(uv_with(declared), is_near(texels / 32.0F));
    EXPECT_THAT(uv_with({}), is_near(texels / 16.0F));
    for (const std::string format :
         {"java_block", "bedrock", "geckolib_model", "azure_model", "modded_entity"}) {
        EXPECT_THAT(uv_with(both, format), is_near(texels / 16.0F)) << format;
    }
}

/// The u, in texels, at the middle of the north face of a 2.5 by 3 by 4 cube.
float north_u(ProjectText project, const std::string& more = R"("name": "box")") {
    project.elements = unit_cube(R"("to": [2.5, 3, 4], "uv_offset": [1, 0], )" + more);
    const Surface surface(load_project(project));
    return surface.probe(units(1.875, 1, 0), toward(Direction::north)).value().uv.x * 16;
}

TEST(BbmodelUv, BoxUvIsFlooredMirroredAndChosenByTheElement) {
    EXPECT_NEAR(north_u({.box_uv = true}), 5.5, 1e-4);
    EXPECT_NEAR(north_u({}, R"("box_uv": true)"), 5.5, 1e-4);
    EXPECT_NEAR(north_u({.box_uv = true}, R"("box_uv": false)"), 0, 1e-4);
    EXPECT_NEAR(north_u({.format = "modded_entity", .box_uv = true}), 5.625, 1e-4);
    EXPECT_NEAR(north_u({.box_uv = true}, R"("mirror_uv": true)"), 6.5, 1e-4);
}

TEST(BbmodelUv, UnshadedMeansMirroredBeforeVersion45) {
    EXPECT_NEAR(north_u({.version = "4.0", .box_uv = true}, R"("shade": false)"), 6.5, 1e-4);
    EXPECT_NEAR(north_u({.version = "4.10", .box_uv = true}, R"("shade": false)"), 5.5, 1e-4);
}

TEST(BbmodelTexture, AFaceNamesItByIndexOrUuidUnlessTheFormatHasOnlyOne) {
    const auto texel_with = [](const std::string& reference, const std::string& format = "free") {
        return south_hit(load_project({.format = format,
                                       .elements = south_faced(R"("texture": )" + reference),
                                       .textures = plain(red, R"("id": "1")") + "," +
                                                   plain(blue, R"("id": "0", "uuid": "b")")}))
            .texel;
    };
    EXPECT_EQ(texel_with("1"), blue);
    EXPECT_EQ(texel_with(R"("b")"), blue);
    EXPECT_EQ(texel_with("2"), white);
    EXPECT_EQ(texel_with("1", "bedrock"), red);
    EXPECT_EQ(texel_with("false", "bedrock_block"), red);
}

Rgba texel_from(const std::string& texture, const Key& file, const std::string& version = "4.10") {
    return south_hit(
               load_project({.version = version, .elements = south_faced(), .textures = texture},
                            {{file, png({16, 16}, green)}}))
        .texel;
}

TEST(BbmodelTexture, AResourceLocationHasTwoSpellings) {
    const Key file = "mod:textures/cars/red.png";
    EXPECT_EQ(texel_from(R"({"source": "mod:textures/cars/red.png"})", file), green);
    EXPECT_EQ(texel_from(R"({"source": "mod:cars/red"})", file), green);
    EXPECT_EQ(texel_from(R"({"namespace": "mod", "folder": "cars", "name": "red.png"})", file),
              green);
}

TEST(BbmodelTexture, ALinkedFileWinsOverTheEmbeddedCopy) {
    const Key file = "demo:textures/skin.png";
    EXPECT_EQ(texel_from(plain(red, R"("relative_path": "..\\Textures\\skin.png")"), file), green);
    EXPECT_EQ(texel_from(plain(red, R"("relative_path": "../../textures/skin.png")"), file, "4.9"),
              green);
    EXPECT_EQ(texel_from(plain(red, R"("relative_path": "gone.png")"), file), red);
}

TEST(BbmodelTexture, AnAbsolutePathIsNeverFollowed) {
    const TempFolder folder({{"skin.png", png({16, 16}, green)}});
    const std::string path = '"' + (folder / "skin.png").generic_string() + '"';
    const auto outcome = try_project({.elements = south_faced(),
                                      .textures = R"({"name": "skin.png", "path": )" + path +
                                                  R"(, "relative_path": )" + path + "}"});
    EXPECT_THAT(problems(outcome),
                HasSubstr(R"(/textures/0: texture: "skin.png" is not embedded)"));
    EXPECT_TRUE((*outcome.model)->textures.at(0).is_placeholder);
}

TEST(BbmodelTexture, ABrokenOneMattersOnlyIfAFaceUsesIt) {
    const std::string broken = R"({"source": "data:image/png;base64,!!"})";
    EXPECT_EQ(hit_with(plain(red) + "," + broken).texel, red);
    const auto outcome = try_project({.elements = south_faced(), .textures = broken});
    EXPECT_TRUE(outcome.model);
    EXPECT_THAT(problems(outcome), HasSubstr("/textures/0"));
}

TEST(BbmodelTexture, AProjectWithoutOneTakesTheRequests) {
    const Files files{{project_key, ProjectText{}.str()}, {"demo:skin.png", png({16, 16}, blue)}};
    EXPECT_EQ(south_hit(load(files, {project_key, {.texture = "demo:skin.png"}})).texel, blue);
}

Flipbook strip_with(const std::string& more, const std::string& format = "java_block") {
    return load_project({.format = format, .textures = embedded(coordinate_image({16, 64}), more)})
        ->textures.at(0)
        .flipbook;
}

std::vector<int> cells_of(const Flipbook& strip) {
    std::vector<int> cells;
    cells.reserve(strip.frames.size());
    for (const Flipbook::Frame& frame : strip.frames) {
        cells.push_back(frame.cell);
    }
    return cells;
}

TEST(BbmodelStrip, ATallImageIsFramesExceptInFigura) {
    EXPECT_EQ(hit_with(embedded(coordinate_image({16, 64}))).texel, texel(2, 4));
    EXPECT_EQ(strip_with({}, "free").grid, glm::ivec2(1, 4));
    EXPECT_EQ(strip_with({}, "figura").grid, glm::ivec2(1, 1));
}

TEST(BbmodelStrip, IsTimedInTicksInAJavaBlockAndOtherwiseByFps) {
    const std::string timing = R"("frame_time": 4, "fps": 10, "frame_interpolate": true)";
    EXPECT_FLOAT_EQ(strip_with(timing).frames.at(0).seconds, 0.2F);
    EXPECT_TRUE(strip_with(timing).interpolate);
    EXPECT_FLOAT_EQ(strip_with(timing, "free").frames.at(0).seconds, 0.1F);
    EXPECT_FLOAT_EQ(strip_with({}, "free").frames.at(0).seconds, 1.0F / 7);
}

TEST(BbmodelStrip, AFilesOwnMcmetaComesFirst) {
    const auto model =
        load_project({.textures = R"({"source": "demo:fire"})"},
                     {{"demo:textures/fire.png", png({16, 64}, red)},
                      {"demo:textures/fire.png.mcmeta", R"({"animation": {"frames": [3, 1]}})"}});
    EXPECT_THAT(cells_of(model->textures.at(0).flipbook), ElementsAre(3, 1));
}

TEST(BbmodelStrip, HasFourOrders) {
    EXPECT_THAT(cells_of(strip_with({})), ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(cells_of(strip_with(R"("frame_order_type": "backwards")")),
                ElementsAre(3, 2, 1, 0));
    EXPECT_THAT(cells_of(strip_with(R"("frame_order_type": "back_and_forth")")),
                ElementsAre(0, 1, 2, 3, 2, 1));
    const Flipbook custom =
        strip_with(R"("frame_order_type": "custom", "frame_order": "2  0:10 9")");
    ASSERT_THAT(cells_of(custom), ElementsAre(2, 0));
    EXPECT_FLOAT_EQ(custom.frames[1].seconds, 0.5F);
}

TEST(BbmodelMaterial, FollowsTheRenderModeSidesAndWrap) {
    const Rgba glass{0, 0, 255, 100};
    EXPECT_EQ(hit_with(plain(glass)).material.alpha_mode, AlphaMode::blend);
    EXPECT_EQ(hit_with(plain(glass, R"("render_mode": "additive")")).material.alpha_mode,
              AlphaMode::additive);
    const Material emissive = hit_with(plain(glass, R"("render_mode": "emissive")")).material;
    EXPECT_EQ(emissive.alpha_mode, AlphaMode::cutout);
    EXPECT_EQ(emissive.glow, 1);

    EXPECT_TRUE(hit_with(plain(red)).material.two_sided);
    EXPECT_FALSE(hit_with(plain(red), "java_block").material.two_sided);
    EXPECT_FALSE(hit_with(plain(red, R"("render_sides": "front")")).material.two_sided);

    const auto repeating = load_project({.textures = plain(red, R"("wrap_mode": "repeat")")});
    EXPECT_EQ(repeating->textures.at(0).sampler.wrap_v, Wrap::repeat);
}

TEST(BbmodelMaterial, LayersArePaintedOverEachOther) {
    const std::string layered = R"("render_mode": "layered")";
    EXPECT_EQ(hit_with(plain(red, layered) + "," + plain({0, 0, 255, 51}, layered) + "," +
                           plain(green, layered + R"(, "visible": false)"),
                       "bedrock")
                  .texel,
              Rgba(204, 0, 51, 255));
}

TEST(BbmodelMaterial, AJavaBlocksCubesMayGlowOrGoUnshaded) {
    const auto model = load_project(
        {.format = "java_block", .elements = unit_cube(R"("shade": false, "light_emission": 3)")});
    ASSERT_EQ(model->materials.size(), 1);
    EXPECT_EQ(model->materials[0].shading, Shading::unlit);
    EXPECT_FLOAT_EQ(model->materials[0].glow, 0.2F);
}

TEST(BbmodelTexture, AnOptifineFaceTakesItsGroupsOrTheDefault) {
    ProjectText project{.format = "optifine_entity",
                        .elements = south_faced(),
                        .textures = plain(red) + "," + plain(green, R"("uuid": "moss")") + "," +
                                    plain(blue, R"("use_as_default": true)")};
    EXPECT_EQ(south_hit(load_project(project)).texel, blue);
    project.outliner = R"({"texture": "moss", "children": ["cube"]})";
    EXPECT_EQ(south_hit(load_project(project)).texel, green);
}

TEST(BbmodelSkin, WithoutItsCubesSaysWhatToDo) {
    const Files files{
        {"demo:a.bbmodel", R"({"meta": {"model_format": "skin"}, "skin_model": "steve"})"}};
    EXPECT_THAT(problems(try_load(files, "demo:a.bbmodel")), HasSubstr("convert the project"));
}

} // namespace
} // namespace cubist::test
