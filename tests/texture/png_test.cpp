#include "cubist/texture/image.hpp"
#include "support/fixtures.hpp"
#include "support/matchers.hpp"
#include "support/outcomes.hpp"
#include "support/packing.hpp"

#include <rapidcheck/gtest.h>

#include <random>

namespace cubist::test {
namespace {

using Samples = std::vector<unsigned>;

Bytes in_bytes(std::size_t number, std::size_t width) {
    Bytes bytes;
    while (width-- > 0) {
        bytes += static_cast<char>(number >> (8 * width));
    }
    return bytes;
}

/// Its checksum is wrong, which the game does not mind either.
Bytes chunk_of(const std::string& type, const Bytes& data) {
    return in_bytes(data.size(), 4) + type + data + "CRC?";
}

/// A zlib stream of one stored block.
Bytes stored(const Bytes& data) {
    const Bytes size{static_cast<char>(data.size()), static_cast<char>(data.size() >> 8U)};
    return "\x78\x01\x01" + size + static_cast<char>(~size[0]) + static_cast<char>(~size[1]) +
           data + "sum?";
}

/// Writes a PNG of any kind, as the specification words it.
struct Recipe {
    glm::ivec2 size{1};
    unsigned type = 0;
    unsigned depth = 8;
    bool is_interlaced = false;
    /// By rows.
    std::vector<Samples> pixels;
    /// `PLTE` and `tRNS`.
    Bytes chunks;
    unsigned first_filter = 0;
    Bytes padding;

    [[nodiscard]] Bytes row_at(int y, int first, int gap) const {
        Bytes row;
        unsigned bits = 0;
        for (int x = first; x < size.x; x += gap) {
            for (const unsigned sample : pixels[y * size.x + x]) {
                for (unsigned bit = depth; bit-- > 0; ++bits) {
                    row.resize(bits / 8 + 1);
                    row.back() =
                        static_cast<char>(row.back() | (sample >> bit & 1U) << (7 - bits % 8));
                }
            }
        }
        return row;
    }

    [[nodiscard]] Bytes filtered(const Bytes& row, const Bytes& above, unsigned filter) const {
        const std::size_t step = (pixels[0].size() * depth + 7) / 8;
        const auto at = [](const Bytes& bytes, std::size_t index) -> int {
            return index < bytes.size() ? static_cast<std::uint8_t>(bytes[index]) : 0;
        };
        Bytes result(1, static_cast<char>(filter));
        for (std::size_t index = 0; index < row.size(); ++index) {
            const std::array near{at(row, index - step), at(above, index), at(above, index - step)};
            const int paeth = std::ranges::min(
                near, {}, [&near](int one) { return std::abs(near[0] + near[1] - near[2] - one); });
            const std::array guesses{0, near[0], near[1], (near[0] + near[1]) / 2, paeth};
            result += static_cast<char>(at(row, index) - guesses[filter]);
        }
        return result;
    }

    [[nodiscard]] Bytes file() const {
        const std::vector<glm::ivec4> adam7{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                            {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
        Bytes rows;
        unsigned filter = first_filter;
        for (const glm::ivec4 pass : is_interlaced ? adam7 : std::vector{glm::ivec4(0, 0, 1, 1)}) {
            Bytes above;
            for (int y = pass.y; y < size.y && pass.x < size.x; y += pass.w) {
                const Bytes row = row_at(y, pass.x, pass.z);
                rows += filtered(row, std::exchange(above, row), filter++ % 5);
            }
        }
        const Bytes data = stored(rows + padding);
        return "\x89PNG\r\n\x1A\n" +
               chunk_of("IHDR", in_bytes(size.x, 4) + in_bytes(size.y, 4) + in_bytes(depth, 1) +
                                    in_bytes(type, 1) + in_bytes(is_interlaced ? 1 : 0, 3)) +
               chunk_of("tEXt", "note") + chunks + chunk_of("IDAT", {}) +
               chunk_of("IDAT", data.substr(0, 3)) + chunk_of("IDAT", data.substr(3)) +
               chunk_of("IEND", {});
    }
};

RC_GTEST_PROP(Png, EveryKindGivesItsSamples, (bool is_interlaced, bool has_clear_color)) {
    const unsigned channels = *rc::gen::element(1U, 2U, 3U, 4U);
    Recipe recipe{.size = {*rc::gen::inRange(1, 20), *rc::gen::inRange(1, 12)},
                  .type = std::array{0U, 4U, 2U, 6U}[channels - 1],
                  .depth = channels == 1 ? *rc::gen::element(1U, 2U, 4U, 8U, 16U)
                                         : *rc::gen::element(8U, 16U),
                  .is_interlaced = is_interlaced,
                  .first_filter = *rc::gen::inRange(0U, 5U)};
    std::mt19937 random(*rc::gen::arbitrary<unsigned>());
    const unsigned most = (1U << recipe.depth) - 1;
    const auto to_byte = [most](unsigned sample) {
        return most > 255 ? sample >> 8U : sample * 255 / most;
    };
    Image expected{recipe.size};
    for (int index = 0; index < recipe.size.x * recipe.size.y; ++index) {
        Samples& pixel = recipe.pixels.emplace_back(channels);
        std::ranges::generate(pixel, [&] { return static_cast<unsigned>(random()) & most; });
        const unsigned color = channels >= 3 ? 1 : 0;
        const unsigned opacity = has_clear_color && pixel == recipe.pixels[0] ? 0 : 255;
        expected.pixels.emplace_back(to_byte(pixel[0]), to_byte(pixel[color]),
                                     to_byte(pixel[2 * color]),
                                     channels % 2 == 0 ? to_byte(pixel.back()) : opacity);
    }
    if (has_clear_color && channels % 2 == 1) {
        for (const unsigned sample : recipe.pixels[0]) {
            recipe.chunks += in_bytes(sample, 2);
        }
        recipe.chunks = chunk_of("tRNS", recipe.chunks);
    }
    RC_ASSERT(decode_image(recipe.file()).value() == expected);
}

TEST(Png, APaletteMayHaveFewerColoursAndAlphasThanIndices) {
    for (const unsigned depth : {2, 4, 8}) {
        Recipe recipe{{4, 1}, 3, depth, false, {{1}, {0}, {3}, {1}}};
        EXPECT_EQ(error_of(decode_image(recipe.file())),
                  "cannot decode the image: missing PLTE for indexed image");
        recipe.chunks = chunk_of("PLTE", "abcdef") + chunk_of("tRNS", "\x07");
        const Rgba second('d', 'e', 'f', 255);
        EXPECT_THAT(
            decode_image(recipe.file()).value().pixels,
            testing::ElementsAre(second, Rgba('a', 'b', 'c', 7), Rgba(0, 0, 0, 255), second));
    }
}

TEST(Png, PaddingAfterTheLastRowIsIgnored) {
    const Recipe recipe{.pixels = {{9}}, .padding = Bytes(100, '\0')};
    EXPECT_EQ(decode_image(recipe.file()).value(), Image::filled({1, 1}, {9, 9, 9, 255}));
}

TEST(Png, DamageIsNamed) {
    Bytes file = Recipe{.pixels = {{9}}}.file();
    file[file.find("\x09sum?") - 1] = 5;
    EXPECT_EQ(error_of(decode_image(file)), "cannot decode the image: invalid scanline filter");
    EXPECT_EQ(error_of(decode_image(Recipe{.type = 2, .depth = 4, .pixels = {{1, 2, 3}}}.file())),
              "the PNG's header is damaged, or claims too large a size");
    EXPECT_THAT(error_of(decode_image(png_claiming(16, 16, 100))),
                testing::StartsWith("cannot decode the image: IDAT stream"));
}

TEST(Png, MetadataIsNotRead) {
    Recipe recipe{.pixels = {{9}}};
    for (int copy = 0; copy < 2000; ++copy) {
        recipe.chunks += chunk_of("zTXt", "damaged") + chunk_of("iCCP", {}) + chunk_of("ODDS", {});
    }
    EXPECT_EQ(decode_image(recipe.file()).value(), Image::filled({1, 1}, {9, 9, 9, 255}));
}

TEST(Png, AGradientComesBackAndPacksSmall) {
    const Image image = coordinate_image({250, 200});
    EXPECT_EQ(decode_image(png(image)).value(), image);
    EXPECT_LT(png(image).size(), 5000);
}

Bytes tga_claiming(unsigned side) {
    const Bytes size{static_cast<char>(side), static_cast<char>(side >> 8U)};
    return in_bytes(2, 3) + Bytes(9, '\0') + size + size + "\x18\x20" + "abc";
}

TEST(Image, ASmallFileOfAnotherFormatGetsBoundedMemory) {
    EXPECT_EQ(decode_image(tga_claiming(1)).value().at(0, 0), Rgba('c', 'b', 'a', 255));
    EXPECT_THAT(error_of(decode_image(tga_claiming(8192))),
                testing::StartsWith("decoding the image takes more than 402653184 bytes"));
}

TEST(Image, AJpegOfEndlessScansIsRefused) {
    Bytes jpeg = "\xFF\xD8\xFF\xC2" + in_bytes(11, 2) + "\x08" + in_bytes(4096, 2) +
                 in_bytes(4096, 2) + in_bytes(0x01011100, 4);
    for (int scan = 0; scan < 1000; ++scan) {
        jpeg += "\xFF\xDA" + in_bytes(8, 2) + in_bytes(0x010100000000, 6);
    }
    EXPECT_EQ(error_of(decode_image(jpeg)),
              "cannot decode the image: the JPEG has more than 32 scans");
}

} // namespace
} // namespace cubist::test
