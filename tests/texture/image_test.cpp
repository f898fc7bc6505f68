#include "cubist/texture/texture.hpp"
#include "support/fixtures.hpp"
#include "support/matchers.hpp"
#include "support/outcomes.hpp"
#include "support/packing.hpp"
#include "texture/strip.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

RC_GTEST_PROP(Png, GivesBackItsPixels, ()) {
    Image image = Image::filled({*rc::gen::inRange(1, 9), *rc::gen::inRange(1, 9)}, clear);
    for (Rgba& pixel : image.pixels) {
        pixel = std::bit_cast<Rgba>(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
    }
    RC_ASSERT(decode_image(png(image)).value() == image);
    RC_ASSERT(image_size(png(image)).value() == image.size);
}

TEST(Png, EveryBeginningOfOneIsRefusedOrWhole) {
    const Image image = coordinate_image({5, 4});
    const Bytes bytes = png(image);
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        EXPECT_TRUE(decode_image(bytes.substr(0, length)).value_or(image) == image) << length;
    }
}

TEST(Png, BombsAreRefused) {
    EXPECT_EQ(decode_image(png_claiming(16, 16, 17 * 16)).value().size, glm::ivec2(16));
    EXPECT_EQ(error_of(decode_image(png_claiming(12'000, 12'000, 1000))),
              "144000000 pixels pass the limit of 67108864 (Limits::image_pixels)");
    EXPECT_EQ(error_of(decode_image(png_claiming(20'000, 20'000, 1000))),
              "400000000 pixels pass the limit of 67108864 (Limits::image_pixels)");
    EXPECT_EQ(error_of(decode_image(png_claiming(1'000'000, 1'000'000, 1000))),
              "1000000000000 pixels pass the limit of 67108864 (Limits::image_pixels)");
    EXPECT_EQ(error_of(decode_image(png_claiming(60'000'000, 1, 1000))),
              "the PNG's header is damaged, or claims too large a size");
    EXPECT_EQ(decode_image(png_claiming(16, 16, 32U << 20U)).value(),
              Image::filled({16, 16}, {0, 0, 0, 255}));
}

TEST(Image, WhatIsNoneIsRefused) {
    EXPECT_EQ(error_of(decode_image("<html>")), "not a PNG, JPEG, BMP, TGA, GIF or WebP image");
    EXPECT_EQ(error_of(encode_png({})), "cannot write a PNG of 0 by 0");
}

TEST(Texture, KnowsItsCoverage) {
    const auto coverage_with = [](Rgba pixel, int place) {
        Image image = Image::filled({150, 1}, red);
        image.at(place, 0) = pixel;
        return Texture::from("t", image).coverage;
    };
    for (const int place : {1, 70, 149}) {
        EXPECT_EQ(coverage_with(green, place), Coverage::opaque);
        EXPECT_EQ(coverage_with(clear, place), Coverage::cutout);
        EXPECT_EQ(coverage_with({0, 0, 0, 1}, place), Coverage::translucent);
        EXPECT_EQ(coverage_with({0, 0, 0, 254}, place), Coverage::translucent);
    }
}

TEST(Texture, ThePlaceholderIsAMagentaCheck) {
    const Texture texture = Texture::placeholder("lost");
    EXPECT_TRUE(texture.is_placeholder);
    EXPECT_EQ(texture.image->at(0, 0), Rgba(0, 0, 0, 255));
    EXPECT_EQ(texture.image->at(8, 0), Rgba(248, 0, 248, 255));
}

TEST(Flipbook, ShowsItsFramesInTurnForEver) {
    const Flipbook flipbook{{1, 3}, {{2, 1}, {0, 2}}, true};
    EXPECT_EQ(flipbook.at(0.5).cell, 2);
    EXPECT_EQ(flipbook.at(1).cell, 0);
    EXPECT_EQ(flipbook.at(-0.5).cell, 0);
    const Flipbook::Moment late = flipbook.at(3e6 + 1.5);
    EXPECT_EQ(late.next_cell, 2);
    EXPECT_FLOAT_EQ(late.blend, 0.25F);
    EXPECT_EQ(Flipbook().at(5).cell, 0);
}

TEST(Flipbook, CountsCellsRowByRow) {
    Texture texture = Texture::from("t", coordinate_image({4, 6}));
    texture.flipbook = {{2, 2}, {{3, 1}}};
    EXPECT_EQ(texture.cell_corner(1), glm::ivec2(2, 0));
    EXPECT_EQ(texture.first_frame().size, glm::ivec2(2, 3));
    EXPECT_EQ(texture.first_frame().at(0, 0), texel(2, 3));
}

TEST(Flipbook, AStripIsAnImageTallerThanItsCanvas) {
    EXPECT_EQ(strip_cells({16, 16}, {32, 128}), 4);
    EXPECT_EQ(strip_cells({16, 32}, {32, 64}), 1);
    EXPECT_EQ(strip_cells({16, 0}, {16, 8}), 8);
}

} // namespace
} // namespace cubist::test
