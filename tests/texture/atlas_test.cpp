#include "cubist/texture/atlas.hpp"
#include "support/fixtures.hpp"
#include "support/matchers.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

Texture plain(glm::ivec2 size, int shade) {
    return Texture::from("plain", Image::filled(size, texel(shade, 0)));
}

TEST(Atlas, PadsASpriteAsItsSamplerWouldGoOn) {
    const std::map<Wrap, Rgba> two_left_of_the_corner{
        {Wrap::clamp, texel(0, 0)}, {Wrap::repeat, texel(3, 0)}, {Wrap::mirror, texel(1, 0)}};
    Atlas atlas;
    for (const auto& [wrap, expected] : two_left_of_the_corner) {
        Texture texture = Texture::from("t", coordinate_image({5, 3}));
        texture.sampler = {wrap, Wrap::clamp, Filter::linear};
        const glm::ivec2 corner = atlas.add(texture)->cells.at(0).corner;
        const Image page = atlas.page(0);
        EXPECT_TRUE(page.cropped(corner, texture.size) == *texture.image);
        EXPECT_EQ(page.at(corner.x - 2, corner.y), expected);
        EXPECT_EQ(page.at(corner.x + 1, corner.y + 2 + Atlas::padding), texel(1, 2));
    }
}

TEST(Atlas, StoresEqualImagesOnce) {
    Atlas atlas;
    const Sprite* first = atlas.add(plain({16, 16}, 1));
    Texture same = plain({16, 16}, 1);
    same.name = "another name";
    EXPECT_EQ(atlas.add(same), first);

    Texture equal_hash = plain({16, 16}, 2);
    equal_hash.hash = same.hash;
    EXPECT_NE(atlas.add(equal_hash), first);
    EXPECT_EQ(atlas.sprite_count(), 2U);
}

TEST(Atlas, GrowsByPagesAndMovesNothing) {
    Atlas atlas;
    const Sprite* first = atlas.add(plain({512, 512}, 0));
    const glm::ivec2 corner = first->cells.at(0).corner;
    for (int shade = 1; shade < 10; ++shade) {
        atlas.add(plain({512, 512}, shade));
    }
    EXPECT_EQ(atlas.page_count(), 2);
    EXPECT_EQ(&atlas.sprite(0), first);
    EXPECT_EQ(first->cells.at(0).corner, corner);

    const Sprite::Cell last = atlas.sprite(9).cells.at(0);
    EXPECT_EQ(atlas.page(last.page).at(last.corner.x, last.corner.y), texel(9, 0));
    EXPECT_EQ(atlas.add(plain({16, 16}, 0))->cells.at(0).page, 0);
}

TEST(Atlas, ALargeImageStandsAloneAndOneWithoutPixelsHasNoSprite) {
    Atlas atlas;
    EXPECT_TRUE(atlas.add(plain({Atlas::largest_side + 1, 4}, 0))->stands_alone);
    EXPECT_EQ(atlas.add(Texture{.size = {16, 16}}), nullptr);
    EXPECT_EQ(atlas.page_count(), 0);
}

TEST(Atlas, PadsEachCellOfAFlipbookByItself) {
    Texture strip = Texture::from("t", coordinate_image({16, 1024}));
    strip.flipbook.grid = {1, 64};
    Atlas atlas;
    const Sprite* sprite = atlas.add(strip);
    ASSERT_FALSE(sprite->stands_alone);
    const glm::ivec2 corner = sprite->cells.at(2).corner;
    EXPECT_EQ(atlas.page(0).at(corner.x, corner.y - 1), texel(0, 32));
}

RC_GTEST_PROP(Atlas, PaddedCellsAreAlignedOnTheirPageAndApart, ()) {
    Atlas atlas;
    const int count = *rc::gen::inRange(1, 30);
    for (int shade = 0; shade < count; ++shade) {
        const int side = *rc::gen::inRange(1, Atlas::largest_side + 1);
        const int other = *rc::gen::inRange(1, 20);
        atlas.add(plain(shade % 2 == 0 ? glm::ivec2(side, other) : glm::ivec2(other, side), shade));
    }
    const auto low = [&](int index) {
        return atlas.sprite(index).cells[0].corner - Atlas::padding;
    };
    const auto high = [&](int index) {
        return low(index) + atlas.sprite(index).texture.size + 2 * Atlas::padding;
    };
    for (int a = 0; a < count; ++a) {
        RC_ASSERT(low(a) % Atlas::padding == glm::ivec2(0));
        RC_ASSERT(glm::max(low(a), 0) == low(a) && glm::min(high(a), Atlas::page_size) == high(a));
        for (int b = 0; b < a; ++b) {
            const glm::ivec2 overlap = glm::min(high(a), high(b)) - glm::max(low(a), low(b));
            RC_ASSERT(atlas.sprite(a).cells[0].page != atlas.sprite(b).cells[0].page ||
                      std::min(overlap.x, overlap.y) <= 0);
        }
    }
}

TEST(Atlas, ALongFlipbookOfTinyCellsTakesNoPage) {
    Texture strip = plain({1, 7000}, 1);
    strip.flipbook.grid = {1, 7000};
    Atlas atlas;
    EXPECT_TRUE(atlas.add(strip)->stands_alone);
    EXPECT_EQ(atlas.page_count(), 0);
}

} // namespace
} // namespace cubist::test
