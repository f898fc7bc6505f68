#include "bench/plain_png.hpp"

#include <stb_image.h>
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
    Bytes png;
    const auto append = [](void* bytes, void* data, int size) {
        static_cast<Bytes*>(bytes)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &png, image.size.x, image.size.y, 4, image.pixels.data(), 0);
    return png;
}

} // namespace cubist::bench
