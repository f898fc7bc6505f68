#include "gl/mipmaps.hpp"
#include "gl/studio.hpp"

namespace cubist::test {
namespace {

/// Half of white's light, in sRGB.
constexpr double mid_grey = 0.7354;

Texture painted(int size, const std::function<Rgba(int x, int y)>& color, Sampler sampler = {}) {
    Image image = Image::filled(glm::ivec2(size), {});
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            image.at(x, y) = color(x, y);
        }
    }
    Texture texture = Texture::from("painted", std::move(image));
    texture.sampler = sampler;
    return texture;
}

Texture chequered(int size, int check) {
    return painted(size,
                   [check](int x, int y) {
                       return (x / check + y / check) % 2 == 0 ? white : Rgba(0, 0, 0, 255);
                   },
                   {Wrap::repeat, Wrap::repeat});
}

/// Red, green, blue and white cells.
Texture four_frames(int cell_side, bool interpolate) {
    Texture texture = painted(2 * cell_side, [cell_side](int x, int y) {
        return std::array{red, green, blue, white}[y / cell_side * 2 + x / cell_side];
    });
    texture.flipbook = {{2, 2}, {{1, 0.5F}, {0, 1}, {2, 0.5F}}, interpolate};
    return texture;
}

using Textures = Studio;

TEST_F(Textures, PixelArtIsCrispUpClose) {
    for (const int samples : {1, 4}) {
        canvas = make_canvas(samples);
        const Image image = picture_of(sheet(unlit(), {chequered(8, 1)}));
        EXPECT_EQ(differences(image, *chequered(side, 8).image), 0);
    }
}

TEST_F(Textures, EachAxisWrapsInItsOwnWay) {
    const auto row_and_column = [this](Wrap u, Wrap v) {
        const Texture texture = painted(2, texel, {u, v});
        const Image image = picture_of(sheet(unlit(), {texture}, square({}, 1, 2)));
        std::string read;
        for (const glm::length_t axis : {0, 1}) {
            for (int place = 8; place < side; place += 16) {
                read += std::to_string(image.at(place, place)[axis]);
            }
        }
        return read;
    };
    EXPECT_EQ(row_and_column(Wrap::repeat, Wrap::clamp), "01010111");
    EXPECT_EQ(row_and_column(Wrap::mirror, Wrap::repeat), "01100101");
}

TEST_F(Textures, ALinearFilterRunsOnAcrossARepeat) {
    Texture texture = chequered(2, 1);
    texture.sampler.filter = Filter::linear;
    const Image image = picture_of(sheet(unlit(), {texture}, square({}, 1, 2)));
    // The pixel's middle is 1/32 of a texel past the seam, and as far from the middle of its row.
    EXPECT_THAT(image.at(32, 8), is_grey((17.0 * 31 + 15) / 1024));
}

TEST_F(Textures, PixelArtIsCalmFarAway) {
    for (const auto& [size, check, repeats] :
         {std::tuple(16, 1, 9.3F), {16, 8, 77.7F}, {256, 32, 21.1F}, {1024, 64, 9.9F}}) {
        const Image image =
            picture_of(sheet(unlit(), {chequered(size, check)}, square({}, 1, repeats)));
        EXPECT_THAT(image.at(3, 5), is_grey(mid_grey)) << size;
        EXPECT_EQ(differences(image, Image::filled(image.size, image.at(3, 5)), 2), 0) << size;
    }
}

TEST_F(Textures, NeighboursInTheAtlasNeverBleed) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
        for (const int size : {5, 16, 100}) {
            Texture texture = plain_texture(green, size);
            texture.sampler = {Wrap::repeat, Wrap::clamp, filter};
            picture_of(sheet(unlit(), {plain_texture(red, size + 1)}));
            picture_of(sheet(unlit(), {texture}));
            picture_of(sheet(unlit(), {plain_texture(blue, size + 2)}));
            for (const float repeats : {1.0F, 3.3F, 17.0F, 60.0F, 900.0F}) {
                const Image image = picture_of(sheet(unlit(), {texture}, square({}, 1, repeats)));
                EXPECT_EQ(differences(image, Image::filled(image.size, green)), 0)
                    << size << " " << repeats;
            }
        }
    }
}

TEST_F(Textures, CutOutsNeitherThinNorDarkenWithDistance) {
    Material fence = unlit(glm::vec4(1), AlphaMode::cutout);
    fence.alpha_cutoff = 0.5F;
    for (const Shading shading : {Shading::unlit, Shading::toon}) {
        for (const Filter filter : {Filter::nearest, Filter::linear}) {
            fence.shading = shading;
            fence.glow = 1;
            const Texture bars = painted(16, [](int x, int) { return x % 8 == 3 ? green : clear; },
                                         {Wrap::repeat, Wrap::repeat, filter});
            for (const float repeats : {1.0F, 5.1F, 9.0F, 21.0F, 100.0F}) {
                const Image image = picture_of(sheet(fence, {bars}, square({}, 1, repeats)));
                EXPECT_GE(covered(image), 0.9 * side * side / 8) << repeats;
                if (repeats > 8) {
                    EXPECT_GT(
                        std::ranges::max(image.pixels, {}, [](Rgba pixel) { return pixel.g; }).g,
                        240);
                }
            }
        }
    }
}

TEST_F(Textures, ASmoothedEdgeDrawsNoLineOfTheTexelsBesideIt) {
    canvas = make_canvas(4);
    camera = Camera::looking_at({2, 0.7, 1}, {}, 1);
    const Texture island =
        painted(16, [](int x, int y) { return std::max(x, y) < 8 ? clear : red; });
    // Some 50 pixels lie on those two edges. Mesa covers a few samples that are just outside.
    EXPECT_LE(covered(picture_of(
                  sheet(unlit(glm::vec4(1), AlphaMode::cutout), {island}, square({}, 0.5F, 0.5F)))),
              5);
}

TEST_F(Textures, AFlipbookKeepsItsFramesTimes) {
    show(sheet(unlit(), {four_frames(4, false)}));
    for (const Rgba expected : {green, red, red, blue, green}) {
        scene.advance(0.25);
        EXPECT_EQ(middle(), expected) << scene.time();
        scene.advance(0.25);
    }
}

TEST_F(Textures, AlphaThatAMaterialDoesNotUseChangesNoLevel) {
    const auto far_color = [this](std::uint8_t alpha) {
        Image image = Image::filled({256, 256}, {255, 0, 0, alpha});
        for (std::size_t index = 0; index < image.pixels.size(); index += 4) {
            image.pixels[index] = blue;
        }
        return middle_of(
            sheet({.shading = Shading::metallic_roughness}, {Texture::from("t", image)}));
    };
    EXPECT_THAT(far_color(0), is_near(far_color(255), 1));
}

TEST(Levels, AnOddImageKeepsItsLastRowAndColumn) {
    Image image = Image::filled({5, 5}, {0, 0, 0, 255});
    image.at(4, 4) = white;
    EXPECT_EQ(gl::halved(image, ColorSpace::linear).at(1, 1), Rgba(64, 64, 64, 255));
}

TEST_F(Textures, AFlipbookBlendsItsFramesNearAndFar) {
    scene.advance(0.125);
    for (const int cell_side : {4, 64, 1024}) {
        for (const float repeats : {1.0F, 40.0F}) {
            Texture texture = four_frames(cell_side, true);
            texture.sampler = {Wrap::repeat, Wrap::repeat, Filter::linear};
            const Image image = picture_of(sheet(unlit(), {texture}, square({}, 1, repeats)));
            EXPECT_EQ(differences(image, Image::filled(image.size, {64, 191, 0, 255}), 1), 0)
                << cell_side;
        }
    }
}

TEST_F(Textures, OneTooLargeForTheDriverIsAnErrorAndTheRestAreDrawn) {
    const Instance huge =
        show(sheet(unlit(), {Texture::from("huge", Image::filled({70'000, 1}, red))}));
    show(sheet(unlit(), {plain_texture(green)}, square({0, 0, -0.5F})));
    canvas.clear();
    const Result<gl::FrameStats> drawn = renderer.draw(scene, camera);
    ASSERT_FALSE(drawn);
    EXPECT_THAT(drawn.error().message, testing::StartsWith("texture huge has a side of 70000"));
    EXPECT_EQ(canvas.read().at(side / 2, side / 2), green);

    scene.remove_instance(huge);
    EXPECT_EQ(middle(), green);
}

} // namespace
} // namespace cubist::test
