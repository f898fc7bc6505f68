#include "base/failure.hpp"
#include "bench/bench.hpp"
#include "bench/plain_png.hpp"
#include "cubist/resource/source.hpp"

#include <algorithm>
#include <random>

namespace cubist::bench {
namespace {

void compare_decoding(const Run& run, const std::string& name, const std::vector<Bytes>& files) {
    for (const Bytes& png : files) {
        if (!std::ranges::equal(or_throw(decode_image(png)).pixels, plain_decode(png).pixels())) {
            fail("the pixels of a PNG differ for the peer");
        }
    }
    const auto time_of = [&files](const auto& decode) {
        return best_milliseconds(5, [&] { std::ranges::for_each(files, decode); });
    };
    run.report({"decode " + name, time_of([](const Bytes& png) { or_throw(decode_image(png)); }),
                time_of(plain_decode), "stb_image", "ms"});
}

/// Smooth shades with a little grain.
Image painted_image(int side) {
    Image image = Image::filled(glm::ivec2(side), {});
    std::mt19937 random(1);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::vec3 shade = 120.0F + 110.0F * glm::sin(glm::vec3(x, y, x + 2 * y) * 0.02F);
            image.at(x, y) = {glm::u8vec3(shade + static_cast<float>(random() % 4)), 255};
        }
    }
    return image;
}

std::vector<Bytes> pngs_in(const std::filesystem::path& pack) {
    const SourcePtr source = or_throw(open_source(pack));
    std::vector<Bytes> files;
    for (const std::string& path : source->list("")) {
        Bytes bytes = or_throw(source->read(path, Limits().file_bytes));
        if (bytes.starts_with("\x89PNG")) {
            files.push_back(std::move(bytes));
        }
    }
    return files;
}

void code_pngs(const Run& run) {
    const Image image = painted_image(1024);
    Bytes png;
    const double peer = best_milliseconds(2, [&] { png = plain_encode(image); });
    run.report({"encode a 1024x1024 PNG",
                best_milliseconds(5, [&] { or_throw(encode_png(image)); }), peer, "stb_image_write",
                "ms"});
    compare_decoding(run, "a 1024x1024 PNG", {png});
    if (run.data()) {
        compare_decoding(run, "the game's PNGs", pngs_in(*run.data() / "cases/java/_vanilla.zip"));
        compare_decoding(run, "toro's PNGs", pngs_in(*run.data() / "packs/toro/input.zip"));
    }
}

const Registration png_benchmark("png", code_pngs);

} // namespace
} // namespace cubist::bench
