#include "cubist/pipeline/library.hpp"
#include "formats/obj/obj_files.hpp"

#include <fmt/core.h>

namespace cubist::test {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

Material material_of(const std::string& statements, const Files& images = {}) {
    return load(with_material(statements, images), model_key)->materials.at(0);
}

Rgba top_left_texel(const Files& files) {
    return Surface(load(files, model_key)).texel_at({0.1, 0.9, 0}, front);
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

} // namespace
} // namespace cubist::test
