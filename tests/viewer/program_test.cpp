#include "viewer/box_pack.hpp"
#include "viewer/screen.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace cubist::test {
namespace {

/// A good part of the picture is in some shade of that primary colour.
bool is_full_of(const Image& picture, Rgba primary) {
    return std::ranges::count_if(picture.pixels, [primary](Rgba pixel) {
               const glm::vec3 color(pixel);
               return glm::dot(color, glm::vec3(primary) / 255.0F) >
                      10 + 0.75F * (color.r + color.g + color.b);
           }) > 4000;
}

bool has_banner(const Image& picture) {
    return std::ranges::count(picture.pixels, Rgba(112, 32, 38, 255)) > 4000;
}

bool has_panels(const Image& picture) { return picture.at(2, 2) == Rgba(27, 30, 37, 255); }

Image picture_in(const TempFolder& folder, std::string_view name) {
    return decode_image(folder.read(name)).value();
}

TEST(Window, OpensAModelPlaysAClipAndShowsEachSave) {
    const TempFolder pack(box_pack());
    const VirtualScreen screen;
    const Process viewer({VIEWER_PROGRAM, "--sample", "none", "--size", "900x500"},
                         screen.display(), pack.path());
    const auto sees = [&screen](const std::function<bool(const Image&)>& holds) {
        return eventually([&] { return holds(screen.capture()); });
    };
    const auto sees_only = [&sees](Rgba color) {
        return sees([color](const Image& picture) {
            return !has_banner(picture) &&
                   std::ranges::all_of(std::array{red, green, blue}, [&](Rgba other) {
                       return is_full_of(picture, other) == (other == color);
                   });
        });
    };
    ASSERT_TRUE(sees(has_panels));

    screen.xdotool({"mousemove", "450", "250", "key", "ctrl+o"});
    screen.xdotool({"type", "assets/demo/geo/box.geo.json"});
    screen.xdotool({"key", "Return"});
    ASSERT_TRUE(sees_only(red)) << "the model did not open";

    screen.xdotool({"key", "n"});
    ASSERT_TRUE(sees_only(green)) << "the clip did not play";

    // Paused, a clip that started again would show the red shell for good.
    screen.xdotool({"key", "space"});
    pack.write(box_texture_path, box_texture(blue));
    ASSERT_TRUE(sees_only(blue)) << "the saved texture did not show";

    pack.write(box_geometry_path, box_geometry.substr(0, 100));
    ASSERT_TRUE(sees([](const Image& picture) {
        return has_banner(picture) && is_full_of(picture, blue);
    })) << "a broken save did not show its error over the last good model";

    pack.write(box_geometry_path, box_geometry);
    ASSERT_TRUE(sees_only(blue)) << "the error outlasted the repair";

    screen.xdotool({"key", "F12"});
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(pack / "cubist-001.png"); }));
    EXPECT_TRUE(is_full_of(picture_in(pack, "cubist-001.png"), blue));
}

TEST(Program, WritesTheShowcaseAndPrintsItsPathWithoutADisplay) {
    const TempFolder folder(FileMap{{"cubist-001.png", "taken"}});
    Process viewer({VIEWER_PROGRAM, "--size", "320x180"}, {}, folder.path());
    const std::string printed = viewer.read_line();
    ASSERT_EQ(viewer.wait(), 0);

    EXPECT_TRUE(std::filesystem::equivalent(printed, folder / "cubist-002.png"));
    EXPECT_EQ(folder.read("cubist-001.png"), "taken");
    const Image picture = picture_in(folder, "cubist-002.png");
    ASSERT_EQ(picture.size, glm::ivec2(320, 180));
    EXPECT_GT(picture.at(0, 0).b, picture.at(0, 0).r + 50) << "sky";
    const auto is_grass = [](Rgba pixel) {
        return pixel.g > pixel.r + 30 && pixel.g > pixel.b + 30;
    };
    EXPECT_GT(std::ranges::count_if(picture.pixels, is_grass), 3000);
}

TEST(Program, DrawsTheClipAndTimeThatItIsGiven) {
    const TempFolder pack(box_pack());
    const auto draw = [&pack](const std::string& time) {
        EXPECT_EQ(Process({VIEWER_PROGRAM, std::string(box_geometry_path), "--animation", "grow",
                           "--time", time, "--size", "300x300", "-o", "out.png"},
                          {}, pack.path())
                      .wait(),
                  0);
        return picture_in(pack, "out.png");
    };
    EXPECT_TRUE(is_full_of(draw("0"), red));
    EXPECT_TRUE(is_full_of(draw("1"), green));
}

TEST(Program, WritesNoPictureOfWhatItCannotShow) {
    const TempFolder folder(FileMap{{"broken.bbmodel", "{"}});
    for (const std::string argument : {"broken.bbmodel", "absent.glb", "--sample=teapot"}) {
        EXPECT_EQ(Process({VIEWER_PROGRAM, argument, "-o", "out.png"}, {}, folder.path()).wait(), 1)
            << argument;
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
}

TEST(Program, DoesNotWriteOverTheModelsTexture) {
    const TempFolder pack(box_pack());
    Process viewer(
        {VIEWER_PROGRAM, std::string(box_geometry_path), "-o", std::string(box_texture_path)}, {},
        pack.path());
    EXPECT_EQ(viewer.wait(), 1);
    EXPECT_EQ(pack.read(box_texture_path), box_texture(green));
}

TEST(Program, PrefersThePacksThatAreInstalledBesideIt) {
    const TempFolder prefix(FileMap{
        {"bin/keep", ""},
        {"share/cubist/bedrock/manifest.json", "{}"},
        {"share/cubist/pack/assets/cubist/geo/tortoise.geo.json", Bytes(box_geometry)},
        {"share/cubist/pack/assets/cubist/textures/entity/tortoise.png", png({128, 32}, blue)}});
    std::filesystem::copy_file(VIEWER_PROGRAM, prefix / "bin/cubist-viewer");
    ASSERT_EQ(
        Process({"bin/cubist-viewer", "--sample", "tortoise", "--size", "300x300", "-o", "out.png"},
                {}, prefix.path())
            .wait(),
        0);
    EXPECT_TRUE(is_full_of(picture_in(prefix, "out.png"), blue));
}

} // namespace
} // namespace cubist::test
