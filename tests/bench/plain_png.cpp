#include "bench/plain_png.hpp"

#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace cubist::bench {

PlainImage plain_decode(const Bytes& png) {
    glm::ivec3 shape{};
    stbi_uc* pixels =
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                              static_cast<int>(png.size()), &shape.x, &shape.y, &shape.z, 4);
    return {shape, {reinterpret_cast<Rgba*>(pixels), stbi_image_free}};
}

Bytes plain_encode(const Image& image) {
    int size = 0;
    const std::unique_ptr<unsigned char, decltype(&std::free)> png(
        stbi_write_png_to_mem(&image.pixels.front().r, 0, image.size.x, image.size.y, 4, &size),
        std::free);
    return {png.get(), png.get() + size};
}

} // namespace cubist::bench
