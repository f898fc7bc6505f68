#include "base/failure.hpp"
#include "cli/program.hpp"

#include <gmock/gmock.h>

namespace cubist::test {
namespace {

/// A pack with a white block, a flat item and a parent without a surface.
class RenderCommand : public testing::Test {
protected:
    Printed render(const std::string& arguments) {
        return run_cubist(folder, "render " + arguments);
    }
    Image image(std::string_view name) { return or_throw(decode_image(folder.read(name))); }

    const std::string robot = CUBIST_SAMPLE_PACK "/assets/cubist/models/robot.bbmodel --size 64x64";
    TempFolder folder{{{"pack/pack.mcmeta", R"({"pack": {"pack_format": 46, "description": ""}})"},
                       {"pack/assets/t/textures/block/white.png", png({16, 16}, white)},
                       {"pack/assets/t/models/block.json",
                        R"({"parent": "block/cube_all", "textures": {"all": "t:block/white"}})"},
                       {"pack/assets/t/models/item.json",
                        R"({"parent": "item/generated", "textures": {"layer0": "t:block/white"}})"},
                       {"pack/assets/t/models/parent.json", R"({"textures": {}})"}}};
};

TEST_F(RenderCommand, APictureIsFramedAndSmoothOnAClearBackground) {
    ASSERT_EQ(render("t:models/block.json --pack pack --view top --projection orthographic --size "
                     "100x100 -o top.png")
                  .status,
              0);
    const Image top = image("top.png");
    // The margin leaves the block 100 / 1.06 pixels.
    EXPECT_EQ(top.at(1, 50).a, 0);
    EXPECT_NEAR(top.at(2, 50).a, 0.17 * 255, 20);
    EXPECT_EQ(top.at(3, 50), white);
    EXPECT_EQ(top.at(96, 96), white);
}

TEST_F(RenderCommand, FromStraightAboveTheYawStillTurnsThePicture) {
    ASSERT_EQ(render(robot + " --view 0,90 --projection orthographic -o a.png").status, 0);
    ASSERT_EQ(render(robot + " --view 180,90 --projection orthographic -o b.png").status, 0);
    const Image first = image("a.png");
    Image second = image("b.png");
    EXPECT_NE(first.pixels, second.pixels);
    std::ranges::reverse(second.pixels);
    for (std::size_t index = 0; index < first.pixels.size(); ++index) {
        ASSERT_NEAR(first.pixels[index].a, second.pixels[index].a, 40) << index;
    }
}

TEST_F(RenderCommand, SaysWhenNothingShowsAndHoldsWhatAQueryThenMoves) {
    folder.write("rp/manifest.json", "{}");
    folder.write("rp/textures/t.png", png({16, 16}, white));
    folder.write("rp/models/entity/a.json",
                 R"({"minecraft:geometry": [{"description": {"identifier": "geometry.a"},
        "bones": [{"name": "body", "cubes": [{"size": [4, 4, 4]}]}]}]})");
    folder.write("rp/entity/a.json",
                 R"json({"minecraft:client_entity": {"description": {"identifier": "t:a",
        "geometry": {"default": "geometry.a"}, "textures": {"default": "textures/t"},
        "render_controllers": ["controller.render.default"],
        "scripts": {"scale": "q.variant * (1 + 9 * q.life_time)"}}}})json");
    EXPECT_THAT(render("rp/entity/a.json --size 32x32 -o a.png").err,
                testing::HasSubstr("nothing shows"));

    ASSERT_EQ(render("rp/entity/a.json --size 32x32 --set q.variant=1 --frames 30 -o a.png").err,
              "");
    const Image grown = image("a.png");
    EXPECT_EQ(grown.at(16, 16).a, 255);
    for (int along = 0; along < 32; ++along) {
        EXPECT_EQ(grown.at(along, 0).a + grown.at(along, 31).a + grown.at(0, along).a +
                      grown.at(31, along).a,
                  0);
    }
}

TEST_F(RenderCommand, IconsLookLikeTheInventory) {
    const Printed printed = render("pack --display gui --size 64x64 -o icons");
    EXPECT_EQ(printed.out, "2 drawn, 1 without a surface, 0 failed\n");
    const Image block = image("icons/t/models/block.json.png");
    EXPECT_EQ(block.at(32, 14), white);
    EXPECT_NEAR(block.at(18, 40).r, 0.65 * 255, 2);
    EXPECT_NEAR(block.at(46, 40).r, 0.4 * 255, 2);
    EXPECT_EQ(block.at(1, 32).a, 0);
    EXPECT_THAT(image("icons/t/models/item.json.png").pixels, testing::Each(white));
}

TEST_F(RenderCommand, ABrokenModelCostsASheetOnlyItsOwnPicture) {
    folder.write("pack/assets/t/models/broken.json", "{");
    const Printed printed = render("pack --size 32x32 -o sheet.png");
    EXPECT_EQ(printed.status, 1);
    EXPECT_THAT(printed.err, testing::HasSubstr("t:models/broken.json"));
    const Image sheet = image("sheet.png");
    ASSERT_EQ(sheet.size.x, 64);
    EXPECT_EQ(sheet.at(16, 16).a, 255);
    EXPECT_EQ(sheet.at(48, 16).a, 255);
}

TEST_F(RenderCommand, AClipBecomesNumberedFrames) {
    ASSERT_EQ(render(robot + " --animation walk --fps 4 -o walk").status, 0);
    EXPECT_NE(image("walk/0000.png"), image("walk/0001.png"));
    EXPECT_TRUE(std::filesystem::exists(folder / "walk/0003.png"));
    EXPECT_FALSE(std::filesystem::exists(folder / "walk/0004.png"));
}

TEST_F(RenderCommand, ALargeCrowdIsAllInView) {
    EXPECT_THAT(render(robot + " --animation walk --instances 400 --frames 1 -o crowd.png").out,
                testing::HasSubstr("400 instances, 144000 triangles, 1 draw call"));
}

TEST_F(RenderCommand, OptionsThatCannotApplyAreBadUsage) {
    for (const std::string& arguments :
         {robot + " -o folder", robot + " -o robot.jpg", robot + " --fps 5 -o robot.png",
          robot + " --view up -o robot.png", std::string("pack --instances 2 -o sheet.png")}) {
        EXPECT_EQ(render(arguments).status, 2) << arguments;
    }
}

TEST_F(RenderCommand, APacksPicturesReplaceNoneOfItsFiles) {
    const Bytes texture = png({2, 2}, red);
    for (const auto& [output, victim] :
         {std::pair("pack/assets/t/textures/x.png", "pack/assets/t/textures/x.png"),
          std::pair("pack/assets", "pack/assets/t/models/block.json.png")}) {
        folder.write(victim, texture);
        EXPECT_THAT(render(fmt::format("pack --size 8x8 -o {}", output)).err,
                    testing::HasSubstr("will not write over"));
        EXPECT_EQ(folder.read(victim), texture);
    }
}

TEST_F(RenderCommand, IconsFollowNoLinkOutOfTheirFolder) {
    std::filesystem::create_directories(folder / "elsewhere");
    std::filesystem::create_directories(folder / "pack/icons");
    std::filesystem::create_directory_symlink(folder / "elsewhere", folder / "pack/icons/t");
    EXPECT_THAT(render("pack --size 8x8 -o pack/icons").err,
                testing::HasSubstr("outside the output folder"));
    EXPECT_TRUE(std::filesystem::is_empty(folder / "elsewhere"));
}

} // namespace
} // namespace cubist::test
