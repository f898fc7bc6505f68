#include "gl/gpu_atlas.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace cubist::gl {
namespace {

/// The next mip level. Colours are weighted by alpha, so that clear texels leave no dark fringe.
Image halved(const Image& image) {
    Image half = Image::filled(glm::max(image.size / 2, 1), {});
    const glm::ivec2 last = image.size - 1;
    for (int y = 0; y < half.size.y; ++y) {
        for (int x = 0; x < half.size.x; ++x) {
            glm::uvec3 color(0);
            unsigned alpha = 0;
            for (int corner = 0; corner < 4; ++corner) {
                const Rgba texel = image.at(std::min(2 * x + corner % 2, last.x),
                                            std::min(2 * y + corner / 2, last.y));
                color += glm::uvec3(texel) * (texel.a + 1U);
                alpha += texel.a;
            }
            half.at(x, y) =
                Rgba(glm::vec3(color) / static_cast<float>(alpha + 4) + 0.5F, (alpha + 2) / 4);
        }
    }
    return half;
}

GLint wrap_mode(Wrap wrap) { return wrap == Wrap::repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE; }

/// A new texture, left bound, whose levels have no content yet.
TextureObject allocate_array(const Api& api, glm::ivec2 size, int layers, int levels,
                             const Sampler& sampler) {
    TextureObject texture(api);
    bind_texture(api, Unit::images, GL_TEXTURE_2D_ARRAY, texture.name());
    for (int level = 0; level < levels; ++level, size = glm::max(size / 2, 1)) {
        api.TexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, size.x, size.y, layers, 0, GL_RGBA,
                       GL_UNSIGNED_BYTE, nullptr);
    }
    api.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, levels - 1);
    api.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    api.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, wrap_mode(sampler.wrap_u));
    api.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, wrap_mode(sampler.wrap_v));
    return texture;
}

void upload_levels(const Api& api, const Image& image, glm::ivec2 corner, int layer, int levels) {
    Image smaller;
    for (int level = 0; level < levels; ++level, corner /= 2) {
        if (level > 0) {
            smaller = halved(level == 1 ? image : smaller);
        }
        const Image& pixels = level == 0 ? image : smaller;
        api.TexSubImage3D(GL_TEXTURE_2D_ARRAY, level, corner.x, corner.y, layer, pixels.size.x,
                          pixels.size.y, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels.pixels.data());
    }
}

} // namespace

GpuAtlas::GpuAtlas(const Api& api, std::shared_ptr<Atlas> atlas)
    : api_(&api), atlas_(std::move(atlas)) {}

const Sprite* GpuAtlas::make_resident(const Texture& texture) {
    const Sprite* sprite = atlas_->add(texture);
    if (sprite == nullptr || resident_.contains(sprite)) {
        return sprite;
    }
    if (sprite->stands_alone) {
        upload_alone(*sprite);
    } else {
        grow_pages(std::ranges::max(sprite->cells, {}, &Sprite::Cell::page).page + 1);
        upload_cells(*sprite);
        resident_[sprite];
    }
    return sprite;
}

void GpuAtlas::bind(const Sprite* alone) const {
    bind_texture(*api_, Unit::images, GL_TEXTURE_2D_ARRAY,
                 (alone != nullptr ? resident_.at(alone) : pages_).name());
}

void GpuAtlas::upload_alone(const Sprite& sprite) {
    const Texture& texture = sprite.texture;
    const int longest = std::max(texture.size.x, texture.size.y);
    if (const int most = get_integer(*api_, GL_MAX_TEXTURE_SIZE); longest > most) {
        fail(fmt::format("texture {} has a side of {}, and the driver allows {}", texture.name,
                         longest, most));
    }
    // A flipbook's cells have no padding here, and would run together in smaller levels.
    const int levels = sprite.cells.size() > 1
                           ? 1
                           : static_cast<int>(std::bit_width(static_cast<unsigned>(longest)));
    resident_[&sprite] = allocate_array(*api_, texture.size, 1, levels, texture.sampler);
    upload_levels(*api_, *texture.image, {0, 0}, 0, levels);
}

void GpuAtlas::upload_cells(const Sprite& sprite) const {
    bind(nullptr);
    for (int cell = 0; cell < std::ssize(sprite.cells); ++cell) {
        const auto& [page, corner] = sprite.cells[cell];
        upload_levels(*api_, sprite.padded_cell(cell), corner - Atlas::padding, page,
                      Atlas::mip_levels);
    }
}

void GpuAtlas::grow_pages(int page_count) {
    if (page_count <= layer_count_) {
        return;
    }
    const int most = get_integer(*api_, GL_MAX_ARRAY_TEXTURE_LAYERS);
    if (page_count > most) {
        fail(fmt::format("the atlas has {} pages, and the driver allows {}", page_count, most));
    }
    layer_count_ = std::min(std::max(atlas_->page_count(), layer_count_ * 3 / 2), most);
    pages_ =
        allocate_array(*api_, glm::ivec2(Atlas::page_size), layer_count_, Atlas::mip_levels, {});
    for (const auto& [sprite, own_texture] : resident_) {
        if (!sprite->stands_alone) {
            upload_cells(*sprite);
        }
    }
}

} // namespace cubist::gl
