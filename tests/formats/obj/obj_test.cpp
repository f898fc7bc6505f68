#include "cubist/pipeline/library.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <fmt/core.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace cubist::test {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

constexpr const char* model_key = "demo:models/a.obj";
constexpr glm::vec3 front{0, 0, 1};

const std::string square_corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
const std::string textured_square = "mtllib a.mtl\n" + square_corners +
                                    "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                                    "usemtl skin\nf 1/1 2/2 3/3 4/4\n";

ModelPtr load_obj(const std::string& text) { return load({{model_key, text}}, model_key); }

std::string problems_of(const std::string& text, const Limits& limits = {}) {
    return problems(try_load({{model_key, text}}, model_key, {limits}));
}

/// The textured square, with these statements as its material.
Files with_material(const std::string& statements, Files images = {}) {
    images.emplace("demo:models/grid.png", png(coordinate_image({4, 4})));
    images.emplace("demo:models/a.mtl", "newmtl skin\n" + statements);
    images.emplace(model_key, textured_square);
    return images;
}

Material material_of(const std::string& statements, const Files& images = {}) {
    return load(with_material(statements, images), model_key)->materials.at(0);
}

Rgba top_left_texel(const Files& files) {
    return Surface(load(files, model_key)).texel_at({0.1, 0.9, 0}, front);
}

TEST(Obj, CornersThatAgreeShareAVertex) {
    const ModelPtr model =
        load_obj(square_corners + "vn 0 0 2\nf 1//1 2//1 3//1\nf 1//1 3//1 4//1");
    EXPECT_THAT(model->mesh.vertices, SizeIs(4));
    EXPECT_THAT(model->mesh.indices, testing::ElementsAre(0, 1, 2, 0, 2, 3));
    EXPECT_THAT(model->mesh.vertices[0].normal, is_near(front));
}

TEST(Obj, RelativeIndicesCountBackFromWhatHasBeenRead) {
    const Surface surface(load_obj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n"
                                   "v 0 0 5\nv 2 0 5\nv 0 2 5\nf -3 -2 -1\n"));
    EXPECT_FLOAT_EQ(surface.area(), 2.5);
    EXPECT_TRUE(surface.probe({0.2, 0.2, 0}, front));
}

TEST(Obj, AConcaveFaceKeepsItsNotch) {
    const Surface surface(load_obj("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n"));
    EXPECT_FLOAT_EQ(surface.area(), 4);
    EXPECT_FALSE(surface.probe({2, 0.5, 0}, front));
}

TEST(Obj, AFileGivesTheSameHoweverItWasSaved) {
    for (const std::string& text : std::vector<std::string>{
             "\xEF\xBB\xBFv 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n",
             "v 0 0 0\r\nv 2 0 0\r\nv 0 1 0\r\nf 1 2 3", "v 0 0 0\rv 2 0 0\rv 0 1 0\rf 1 2 3\r",
             " v\t0 0 0\nv +2. 0 0 1\nv 0 1e0 .0\n\n\tf 1\t2  3 \n",
             "v 0 0 \\\r\n0\nv 2 0 0\nv 0 1 0\nf 1 \\\n2 \\ \n3\\",
             "# old\nv 0 0 0\rv 2 0 0\r\r\nv 0 1 0\r\rf 1.0 2. 3.00",
             "# C:\\models\\\nv 0 0 0 # first\nv 2 0 0\nv 0 1 0\nf 1 2 3 # 4\n"}) {
        const Surface surface(load_obj(text));
        EXPECT_THAT(surface.bounds(), is_near(Bounds{{0, 0, 0}, {2, 1, 0}})) << text;
        EXPECT_EQ(surface.triangle_count(), 1) << text;
    }
}

TEST(Obj, ReadsUtf16) {
    Bytes wide = "\xFF\xFE";
    Bytes big_endian = "\xFE\xFF";
    for (const char letter : square_corners + "f 1 2 3 4\n") {
        wide += {letter, '\0'};
        big_endian += {'\0', letter};
    }
    EXPECT_FLOAT_EQ(Surface(load_obj(big_endian)).area(), 1);
    EXPECT_FLOAT_EQ(Surface(load_obj(wide)).area(), 1);
}

TEST(Obj, NormalsAreSharedOnlyWithinASmoothingGroup) {
    const auto ridge_normal = [](const char* first, const char* second) {
        const ModelPtr roof = load_obj(fmt::format(
            "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns {}\nf 1 2 3\ns {}\nf 2 1 4\n", first, second));
        return roof->mesh.vertices[0].normal;
    };
    const glm::vec3 slope = glm::normalize(glm::vec3(1, 1, 0));
    EXPECT_THAT(ridge_normal("1", "1"), is_near(0, 1, 0));
    EXPECT_THAT(ridge_normal("1", "2"), is_near(slope));
    EXPECT_THAT(ridge_normal("off", "off"), is_near(slope));
}

TEST(Obj, ANormalThatIsNotANumberIsWorkedOut) {
    for (const char* normal : {"vn nan nan nan", "vn -1.#IND00 -1.#IND00 -1.#IND00"}) {
        const ModelPtr model = load_obj(square_corners + normal + "\nf 1//1 2//1 3//1\n");
        EXPECT_THAT(model->mesh.vertices[0].normal, is_near(front));
    }
}

TEST(Obj, VertexColorsBecomeLinear) {
    for (const char* text : {"v 0 0 0\nv 1 0 0 1 0 0\nv 0 1 0 0 0.502 0\nf 1 2 3\n",
                             "v 0 0 0\nv 1 0 0 255 0 0\nv 0 1 0 0 128 0\nf 1 2 3\n"}) {
        EXPECT_THAT(load_obj(text)->mesh.colors,
                    testing::ElementsAre(white, red, Rgba(0, 55, 0, 255)));
    }
}

TEST(Obj, GroupsBecomeBones) {
    const ModelPtr model = load_obj(square_corners + "o lid\nf 1 2 3\ng front wheel\nf 1 3 4\n");
    ASSERT_THAT(model->skeleton.bones, SizeIs(2));
    EXPECT_EQ(model->skeleton.bones[1].name, "front wheel");
    EXPECT_THAT(model->mesh.bones, testing::ElementsAre(0, 0, 0, 1, 1, 1));
}

TEST(Obj, AGroupOfSeveralObjectsIsABoneForEach) {
    const ModelPtr model =
        load_obj(square_corners + "o left\ng default\nf 1 2 3\n"
                                  "o right\ng default\nf 1 3 4\ng lid\nf 1 2 4\no knob\nf 2 3 4");
    std::vector<std::string> names;
    std::ranges::transform(model->skeleton.bones, std::back_inserter(names), &Bone::name);
    EXPECT_THAT(names, testing::ElementsAre("left/default", "right/default", "lid", "knob"));
}

TEST(Obj, StateAndLineNumbersCarryOverThePiecesOfALargeFile) {
    std::string text = "mtllib a.mtl\nusemtl skin\n";
    constexpr int rows = 60'000;
    for (int y = 0; y < rows; ++y) {
        text += fmt::format("v 0.000000 {0} 0.000000\nv 1.000000 {0} 0.000000\nv 0.000000 {1} \\\n"
                            "0.000000\nf -3 -2 -1\n",
                            y, y + 1);
    }
    const ModelPtr model =
        load({{model_key, text}, {"demo:models/a.mtl", "newmtl skin"}}, model_key);
    EXPECT_FLOAT_EQ(Surface(model).area(), rows / 2.0F);
    EXPECT_THAT(model->materials, SizeIs(1));
    EXPECT_THAT(problems_of(text + "v 1 2\n"), HasSubstr("line 300003: expected three"));
    EXPECT_THAT(problems_of(text + "f 1 2 0\n"), HasSubstr("line 300003: there is no vertex 0"));
}

TEST(Obj, AStatementMayBeLongerThanWhatIsReadAtATime) {
    const std::string blanks(9U << 20U, ' ');
    EXPECT_FLOAT_EQ(Surface(load_obj(square_corners + "f 1 2" + blanks + "\\\n3 4\n")).area(), 1);
}

TEST(Obj, OfSettingsWithNoFaceBetweenThemTheLastCounts) {
    const ModelPtr model =
        load_obj(square_corners + "g a\ns 1\ng b\nf 1 2 3\ng c\ns 2\ng d\nf 1 3 4\n");
    ASSERT_THAT(model->skeleton.bones, SizeIs(2));
    EXPECT_EQ(model->skeleton.bones[0].name + model->skeleton.bones[1].name, "bd");
}

TEST(ObjMaterial, ANumberTooLargeToHoldIsLeftOut) {
    const Material material =
        material_of("Kd 1e300\nPm 1e300\nd 0.25\nd 0.5\nTr 1\nnorm -bm 1e300 grid.png");
    EXPECT_THAT(material.color, is_near(glm::vec4(1, 1, 1, 0.5)));
    EXPECT_EQ(material.surface.metallic, 0);
    EXPECT_EQ(material.surface.normal_map.strength, 1);
}

TEST(ObjMaterial, AnEmissiveMapGlowsAndKeepsItsOwnScale) {
    const Material lamp = material_of("map_Kd -s 2 2 grid.png\nmap_Ke -s 4 2 grid.png");
    EXPECT_THAT(lamp.surface.emissive, is_near(1, 1, 1));
    EXPECT_THAT(lamp.surface.emissive_map.uv_transform * glm::vec3(1, 0.25, 1),
                is_near(glm::vec2(2, 0.25)));
}

TEST(ObjMaterial, FacesAreGatheredByMaterialAndALibraryCountsOnce) {
    const std::string text = "mtllib a.mtl\nmtllib ./A.mtl\nmtllib a.mtl\n" + square_corners +
                             "usemtl red\nf 1 2 3\nusemtl blue\nf 1 3 4\nusemtl red\nf 3 2 1\n";
    const ModelPtr model = load(
        {{model_key, text}, {"demo:models/a.mtl", "newmtl blue\nKd 0 0 1\nnewmtl red\nKd 1 0 0"}},
        model_key);
    ASSERT_THAT(model->mesh.parts, SizeIs(2));
    EXPECT_THAT(model->mesh.indices, testing::ElementsAre(0, 1, 2, 6, 7, 8, 3, 4, 5));
    EXPECT_EQ(model->mesh.parts[1].first_index, 6);
    EXPECT_THAT(model->materials.at(model->mesh.parts[1].material).color,
                is_near(glm::vec4(0, 0, 1, 1)));
}

TEST(ObjMaterial, VRunsFromTheBottom) {
    EXPECT_EQ(top_left_texel(with_material("map_Kd grid.png")), texel(0, 0));
}

TEST(ObjMaterial, ScaleAndOffsetMoveTheUvs) {
    for (const char* options : {"-s 0.5 0.5 1 -o 0.5 0 0", "-o 0.5 -blendu off -s 0.5 0.5",
                                "-mm 0 1 -s 0.5 0.5 -o 0.5"}) {
        EXPECT_EQ(top_left_texel(with_material(fmt::format("map_Kd {} grid.png", options))),
                  texel(2, 2))
            << options;
    }
}

TEST(ObjMaterial, TexturesRepeatUnlessClampedAndSmallOnesStaySharp) {
    const Files large{{"demo:models/large.png", png({300, 300}, red)}};
    EXPECT_EQ(load(with_material("map_Kd grid.png"), model_key)->textures[0].sampler,
              (Sampler{Wrap::repeat, Wrap::repeat, Filter::nearest}));
    EXPECT_EQ(
        load(with_material("map_Kd -clamp on large.png", large), model_key)->textures[0].sampler,
        (Sampler{Wrap::clamp, Wrap::clamp, Filter::linear}));
}

TEST(ObjMaterial, FindsATextureHoweverItIsNamed) {
    const Files images{{"demo:models/my maps/old wood.png", png({1, 1}, red)},
                       {"demo:models/copied.png", png({1, 1}, red)},
                       {"mod:textures/obj/wood.png", png({1, 1}, red)}};
    for (const char* statement :
         {"map_Kd my maps/old wood.png \r", R"(MAP_KD .\\My Maps\Old Wood.PNG)",
          "map_Kd mod:obj/wood", R"(map_Kd C:\Users\me\copied.png)"}) {
        EXPECT_EQ(top_left_texel(with_material(statement, images)), red) << statement;
    }
}

TEST(ObjMaterial, FindsALibraryHoweverItIsNamed) {
    for (const char* names : {"lib\\my paints.mtl", "mod:obj/paints", "other.mtl paints.mtl"}) {
        const Bytes paints = "\xEF\xBB\xBFnewmtl red paint\r\nKd 1 0 0\r\n";
        const ModelPtr model =
            load({{model_key,
                   fmt::format("mtllib {}\n{}usemtl red paint\nf 1 2 3", names, square_corners)},
                  {"demo:models/lib/my paints.mtl", paints},
                  {"demo:models/paints.mtl", paints},
                  {"demo:models/other.mtl", ""},
                  {"mod:models/obj/paints.mtl", paints}},
                 model_key);
        EXPECT_EQ(model->materials.at(0).name, "red paint");
        EXPECT_THAT(model->materials[0].color, is_near(glm::vec4(1, 0, 0, 1))) << names;
    }
}

TEST(ObjMaterial, LoadsFromAZipAsAMacMakesIt) {
    const Bytes archive =
        zip({{"My Pack/assets/demo/models/A.OBJ", textured_square},
             {"My Pack/assets/demo/models/A.MTL", "newmtl skin\nmap_Kd Maps\\skin.png"},
             {"My Pack/assets/demo/models/maps/Skin.PNG", png({1, 1}, red)},
             {"__MACOSX/My Pack/assets/demo/models/._A.OBJ", "junk"}});
    Library library({.scan = Scan::everything});
    library.add_pack(open_zip("pack.zip", archive).value());
    EXPECT_THAT(library.reload().diagnostics, SizeIs(0));
    ASSERT_THAT(library.models(), testing::ElementsAre("demo:models/A.OBJ"));
    EXPECT_EQ(Surface(library.model("demo:models/A.OBJ").value()).texel_at({0.5, 0.4, 0}, front),
              red);
}

TEST(ObjMaterial, AnMcmetaMakesAFlipbook) {
    const Files strip{{"mod:textures/lava.png", png({2, 6}, red)},
                      {"mod:textures/lava.png.mcmeta", R"({"animation": {}})"}};
    EXPECT_EQ(load(with_material("map_Kd mod:lava", strip), model_key)->textures[0].flipbook.grid,
              glm::ivec2(1, 3));
}

TEST(ObjMaterial, AForgeVariableIsAPlaceholderOfThatName) {
    const ModelPtr model = load(with_material("map_Kd #wheel"), model_key);
    EXPECT_EQ(model->textures.at(*model->materials[0].texture).name, "#wheel");
    EXPECT_TRUE(model->textures[0].is_placeholder);
}

TEST(ObjMaterial, MapsOntoMetallicRoughness) {
    const Material glass = material_of("Kd 0.5\nd 0.25\nNs 250\nKe 1 0 0\n");
    EXPECT_THAT(glass.color, is_near(glm::vec4(0.214, 0.214, 0.214, 0.25), 1e-3));
    EXPECT_EQ(glass.alpha_mode, AlphaMode::blend);
    EXPECT_FLOAT_EQ(glass.surface.roughness, 0.5);
    EXPECT_THAT(glass.surface.emissive, is_near(1, 0, 0));

    const Material steel = material_of("Ns 250\nPr 0\nPm 1\n");
    EXPECT_EQ(steel.surface.roughness, 0);
    EXPECT_EQ(steel.surface.metallic, 1);
}

TEST(ObjMaterial, ATextureIsNotDarkenedByAnAbsentOrBlackColor) {
    EXPECT_THAT(material_of("map_Kd grid.png").color, is_near(glm::vec4(1)));
    EXPECT_THAT(material_of("Kd 0 0 0\nmap_Kd grid.png").color, is_near(glm::vec4(1)));
}

TEST(ObjMaterial, AnEditorsDefaultGreyDoesNotDarkenATextureButAChosenOneDoes) {
    EXPECT_EQ(material_of("Kd 0.64 0.64 0.64\nillum 2\nmap_Kd grid.png").color.r, 1);
    EXPECT_EQ(material_of("Kd 0.5882 0.5882 0.5882\nillum 2\nmap_Kd grid.png").color.r, 1);
    EXPECT_NEAR(material_of("Kd 0.5 0.5 0.5\nillum 2\nmap_Kd grid.png").color.r, 0.214, 1e-3);
    EXPECT_NEAR(material_of("Kd 0.8 0.8 0.8\nillum 2").color.r, 0.604, 1e-3);
}

TEST(ObjMaterial, TrOneIsOpaqueAndAModelThatCannotBeSeenSaysWhy) {
    EXPECT_EQ(material_of("Tr 1.000000").alpha_mode, AlphaMode::opaque);
    EXPECT_EQ(material_of("Tr 0.25").color.a, 0.75F);
    EXPECT_THAT(problems(try_load(with_material("d 0"), model_key)), HasSubstr("nothing shows"));
}

TEST(ObjMaterial, FindsFilesThatWereQuotedMovedOrRenamed) {
    for (const char* name : {R"("moved.png")", R"(C:\art\moved.png)", "moved.png # the wood",
                             "moved.png -bm 0.5 -clamp on"}) {
        for (const char* key : {"demo:models/textures/moved.png", "demo:textures/moved.png"}) {
            const Files files =
                with_material(std::string("map_Kd ") + name, {{key, png({1, 1}, red)}});
            EXPECT_EQ(top_left_texel(files), red) << name << " as " << key;
        }
    }
    for (const char* library :
         {"old name.mtl", R"("a.mtl")", "a.mtl # colours", "b c.mtl\ta.mtl"}) {
        Files files = with_material("Kd 1 0 0", {{"demo:models/b c.mtl", ""}});
        files[model_key] =
            fmt::format("mtllib {}\n{}usemtl skin # red\nf 1 2 3", library, square_corners);
        EXPECT_THAT(load(files, model_key)->materials.at(0).color, is_near(glm::vec4(1, 0, 0, 1)))
            << library;
    }
}

TEST(ObjMaterial, AHashInANameIsACommentOnlyIfNothingMatchesWithIt) {
    const ModelPtr model = load(
        {{model_key,
          "mtllib a.mtl\n" + square_corners + "usemtl Paint # 2\nf 1 2 3\nusemtl wood\nf 1 3 4"},
         {"demo:models/a.mtl",
          "newmtl Paint # 1\nKd 1 0 0\nnewmtl Paint # 2\nKd 0 1 0\nnewmtl wood # oak\nKd 0 0 1"}},
        model_key);
    EXPECT_THAT(model->materials.at(0).color, is_near(glm::vec4(0, 1, 0, 1)));
    EXPECT_THAT(model->materials.at(1).color, is_near(glm::vec4(0, 0, 1, 1)));
}

TEST(ObjMaterial, OnlyTheFirstWordsBeforeOptionsAreTheName) {
    EXPECT_EQ(material_of("map_Kd grid.png -s 1 a -s 1 b").texture, 0);
}

TEST(ObjMaterial, AMaskCutsAMaterialThatHasNoTexture) {
    EXPECT_EQ(top_left_texel(with_material(
                  "map_d m.png", {{"demo:models/m.png", png({2, 2}, {64, 64, 64, 255})}})),
              Rgba(255, 255, 255, 64));
}

TEST(ObjMaterial, ALargeImagesAlphaCountsOnlyIfAFullMaterialAsksForIt) {
    const Files images{{"demo:models/large.png", png({257, 257}, {9, 9, 9, 100})},
                       {"demo:models/small.png", png({16, 16}, {9, 9, 9, 100})}};
    EXPECT_EQ(material_of("illum 2\nmap_Kd large.png", images).alpha_mode, AlphaMode::opaque);
    for (const char* statements : {"map_Kd large.png", "illum 2\nmap_Kd small.png",
                                   "illum 2\nmap_Kd large.png\nmap_d large.png"}) {
        EXPECT_EQ(material_of(statements, images).alpha_mode, AlphaMode::blend) << statements;
    }
}

TEST(ObjMaterial, AColourImageIsNoBumpMap) {
    EXPECT_FALSE(material_of("map_Bump rock.png",
                             {{"demo:models/rock.png", png({4, 4}, {168, 125, 103, 255})}})
                     .surface.normal_map.texture);
}

TEST(ObjMaterial, AMaskGivesTheTextureItsAlpha) {
    const Files files = with_material("map_Kd grid.png\nmap_d mask.png",
                                      {{"demo:models/mask.png", png({2, 2}, {51, 51, 51, 255})}});
    EXPECT_EQ(top_left_texel(files), Rgba(0, 0, 0, 51));
    EXPECT_EQ(load(files, model_key)->materials[0].alpha_mode, AlphaMode::blend);
}

TEST(ObjMaterial, ABumpMapCountsOnlyIfItHoldsNormals) {
    const Files images{{"demo:models/normals.png", png({1, 1}, {128, 128, 255, 255})},
                       {"demo:models/heights.png", png({1, 1}, white)}};
    const TextureMap map = material_of("map_Bump -bm 0.5 normals.png", images).surface.normal_map;
    EXPECT_TRUE(map.texture);
    EXPECT_EQ(map.strength, 0.5);
    EXPECT_FALSE(material_of("bump heights.png", images).surface.normal_map.texture);
}

TEST(ObjMaterial, WhatIsMissingIsReportedAndLosesNoGeometry) {
    const std::vector<std::pair<Files, std::string>> cases{
        {{{model_key, textured_square}}, "line 1: demo:models/a.mtl"},
        {{{model_key, textured_square}, {"demo:models/a.mtl", ""}}, "defines \"skin\""},
        {with_material("map_Kd gone.png"), "gone.png"},
        {with_material("norm gone.png"), "gone.png"}};
    for (const auto& [files, message] : cases) {
        const LoadOutcome outcome = try_load(files, model_key);
        ASSERT_TRUE(outcome.model) << problems(outcome);
        EXPECT_FLOAT_EQ(Surface(*outcome.model).area(), 1);
        EXPECT_THAT(problems(outcome), HasSubstr(message));
    }
}

TEST(ObjBadInput, IsALocatedError) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"f 1 2 9", "line 5: there is no vertex 9"},
        {"f -1 -2 -5", "line 5: there is no vertex -5"},
        {"f 1 2 x", "line 5: expected a corner such as 1/2/3, not \"x\""},
        {"f 1 2 4294967299", "not \"4294967299\""},
        {"f 1 2 2.5", "not \"2.5\""},
        {"f 1 2 3-1", "not \"3-1\""},
        {"f 1 2 -2147483648", "line 5: there is no vertex -2147483648"},
        {"v nan inf 0", "line 5: expected three finite numbers"},
        {"v 0 0 1e999", "line 5: expected three finite numbers"},
        {"v 0,5 1,5 2,5", "not \"0,5 1,5 2,5\""},
        {"v 1 2", "line 5: expected three"},
        {"v", "line 5: expected three"},
        {"l 1 2", "the file has no faces"}};
    for (const auto& [line, message] : cases) {
        EXPECT_THAT(problems_of(square_corners + line), HasSubstr(message));
    }
    EXPECT_THAT(problems_of(""), HasSubstr("the file has no faces"));
    EXPECT_THAT(problems_of(png({8, 8}, red)), HasSubstr("the file has no faces"));
}

TEST(ObjBadInput, AUvOutOfRangeIsAWarning) {
    const LoadOutcome outcome =
        try_load({{model_key, square_corners + "f 1/7 2/7 3/7"}}, model_key);
    ASSERT_TRUE(outcome.model);
    EXPECT_THAT(problems(outcome), HasSubstr("line 5: there is no UV 7"));
}

std::string star_face(int corners) {
    std::string points;
    std::string face = "f";
    for (int i = 0; i < corners; ++i) {
        const double angle = glm::two_pi<double>() * i / corners;
        points += fmt::format("v {} {} 0\n", (1 + i % 2) * std::cos(angle),
                              (1 + i % 2) * std::sin(angle));
        face += fmt::format(" {}", i + 1);
    }
    return points + face;
}

TEST(ObjBadInput, AHugeConcaveFaceLoadsOrNamesTheLimit) {
    EXPECT_NEAR(Surface(load_obj(star_face(10'000))).area(), glm::two_pi<float>(), 1e-2);
    EXPECT_THAT(problems_of(star_face(20'000)), HasSubstr("Limits::polygon_corners"));
    EXPECT_THAT(problems_of(star_face(200'000)), HasSubstr("line 200001"));
}

TEST(ObjBadInput, ManyLargeConcaveFacesShareTheLimit) {
    std::string text = star_face(2000);
    const std::string face = text.substr(text.rfind('\n'));
    for (int i = 0; i < 100; ++i) {
        text += face;
    }
    EXPECT_THAT(problems_of(text, {.polygon_corners = 2000}),
                HasSubstr("more work together than one of 2000 corners (Limits::polygon_corners)"));
}

TEST(ObjBadInput, AFaceOfTwoCornersIsLeftOutWithAWarning) {
    const LoadOutcome outcome =
        try_load({{model_key, square_corners + "f 1 2\nf 1\nf 1 2 3"}}, model_key);
    EXPECT_FLOAT_EQ(Surface(outcome.model.value()).area(), 0.5);
    EXPECT_THAT(problems(outcome),
                testing::EndsWith("line 5: faces of fewer than three corners are left out"));
}

TEST(ObjBadInput, ListsOfMaterialsAndLibrariesAreLimited) {
    const std::string faces = square_corners + "usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n";
    EXPECT_THAT(problems_of(faces, {.list_entries = 1}),
                HasSubstr("2 materials pass the limit of 1"));
    EXPECT_THAT(problems_of("mtllib a.mtl b.mtl\n" + faces, {.list_entries = 1}),
                HasSubstr("2 material libraries"));
    EXPECT_THAT(
        problems(try_load(with_material("newmtl unused"), model_key, {{.list_entries = 1}})),
        HasSubstr("Limits::list_entries"));
}

TEST(ObjBadInput, AHundredThousandGroupsLoadWithoutBones) {
    std::string text = square_corners;
    for (int i = 0; i < 100'000; ++i) {
        text += fmt::format("o g{}\nf 1 2 3\n", i);
    }
    const ModelPtr model = load_obj(text);
    EXPECT_THAT(model->mesh.indices, SizeIs(300'000));
    EXPECT_THAT(model->skeleton.bones, SizeIs(0));
}

TEST(ObjBadInput, LimitsAreNamed) {
    const std::string text = square_corners + "f 1 2 3 4\nf 1 2 3\n";
    EXPECT_THAT(problems_of(text, {.vertices = 5}), HasSubstr("Limits::vertices"));
    EXPECT_THAT(problems_of(text, {.triangles = 2}), HasSubstr("Limits::triangles"));
}

RC_GTEST_PROP(ObjBadInput, DamageGivesAModelOrNamesTheFile, (bool in_library, char letter)) {
    Files files = with_material("Kd 1 1 1\nd 1\nmap_Kd -s 2 2 -clamp on grid.png\n");
    Bytes& text = files[in_library ? "demo:models/a.mtl" : model_key];
    text[*rc::gen::inRange<std::size_t>(0, text.size())] = letter;
    text.resize(text.size() - *rc::gen::inRange<std::size_t>(0, 20));
    const LoadOutcome outcome = try_load(files, model_key);
    const bool is_sound =
        outcome.model ? !(*outcome.model)->mesh.vertices.empty() || !outcome.diagnostics.empty()
                      : outcome.model.error().file == Key(model_key);
    RC_ASSERT(is_sound);
}

TEST(ObjBadInput, AnExponentThatNoIntHoldsIsNoNumber) {
    const auto first_x = [](const std::string& number) {
        const Key key = "a:models/m.obj";
        const LoadOutcome outcome =
            try_load({{key, "v " + number + " 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3"}}, key);
        return outcome.model.map(
            [](const ModelPtr& model) { return model->mesh.vertices[0].position.x; });
    };
    EXPECT_EQ(first_x("5.0000000000e-000001"), 0.5F);
    for (const char* number : {"1e2147483648", "1e-2147483648", "0E4294967297"}) {
        const Result<float> x = first_x(number);
        ASSERT_FALSE(x) << number;
        EXPECT_EQ(x.error().place, "line 1");
    }
}

} // namespace
} // namespace cubist::test
