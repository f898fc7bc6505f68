#include "gl/gpu_atlas.hpp"

#include "base/failure.hpp"
#include "gl/mipmaps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace cubist::gl {
namespace {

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

/// The level in which a picture of that size is one texel.
int smallest_level(glm::ivec2 size) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y)))) - 1;
}

Texture far_texture(const Sprite& sprite) {
    const Texture& near = sprite.texture;
    const glm::ivec2 size = (near.cell_size() + Atlas::padding - 1) / Atlas::padding;
    const glm::ivec2 grid = near.flipbook.grid;
    Image image = Image::filled(size * grid, {});
    for (int cell = 0; cell < std::ssize(sprite.cells); ++cell) {
        Image small = sprite.padded_cell(cell);
        for (int level = 0; level < GpuAtlas::far_level; ++level) {
            small = halved(small, near.color_space);
        }
        const glm::ivec2 corner = glm::ivec2(cell % grid.x, cell / grid.x) * size;
        for (int y = 0; y < size.y; ++y) {
            std::copy_n(&small.at(1, y + 1), size.x, &image.at(corner.x, corner.y + y));
        }
    }
    Texture far = Texture::from(near.name + " (far)", std::move(image));
    far.sampler = near.sampler;
    far.color_space = near.color_space;
    far.flipbook.grid = grid;
    return far;
}

} // namespace

GpuAtlas::GpuAtlas(const Api& api, std::shared_ptr<Atlas> atlas)
    : api_(&api), atlas_(std::move(atlas)) {}

const GpuSprite* GpuAtlas::make_resident(const Texture& texture) {
    const Sprite* sprite = atlas_->add(texture);
    if (sprite == nullptr) {
        return nullptr;
    }
    auto known = resident_.find(sprite);
    if (known == resident_.end()) {
        known = resident_
                    .emplace(sprite,
                             sprite->stands_alone ? upload_alone(*sprite) : upload_paged(*sprite))
                    .first;
    }
    return &known->second;
}

void GpuAtlas::bind(std::size_t image_unit, GLuint alone) const {
    const auto unit = static_cast<Unit>(static_cast<std::size_t>(Unit::images) + image_unit);
    bind_texture(*api_, unit, GL_TEXTURE_2D_ARRAY, alone != 0 ? alone : pages_.name());
}

GpuSprite GpuAtlas::upload_alone(const Sprite& sprite) {
    const Texture& texture = sprite.texture;
    const int longest = std::max(texture.size.x, texture.size.y);
    if (const int most = get_integer(*api_, GL_MAX_TEXTURE_SIZE); longest > most) {
        fail(fmt::format("texture {} has a side of {}, and the driver allows {}", texture.name,
                         longest, most));
    }
    // A flipbook's cells have no padding here, so its levels end before they run together.
    const glm::uvec2 cell(texture.cell_size());
    const int last =
        sprite.cells.size() > 1 ? std::countr_zero(cell.x | cell.y) : smallest_level(texture.size);
    GpuSprite alone{&sprite, nullptr, last,
                    allocate_array(*api_, texture.size, 1, last + 1, texture.sampler)};
    upload_levels(*texture.image, texture.color_space, {}, last + 1);
    return alone;
}

GpuSprite GpuAtlas::upload_paged(const Sprite& sprite) {
    const Sprite* far = atlas_->add(far_texture(sprite));
    put_on_pages(sprite);
    put_on_pages(*far);
    return {&sprite, far, std::min(smallest_level(sprite.texture.cell_size()), 2 * far_level)};
}

void GpuAtlas::put_on_pages(const Sprite& sprite) {
    grow_pages(std::ranges::max(sprite.cells, {}, &Sprite::Cell::page).page + 1);
    if (on_pages_.insert(&sprite).second) {
        upload_cells(sprite);
    }
}

void GpuAtlas::upload_cells(const Sprite& sprite) {
    bind(0, 0);
    for (int cell = 0; cell < std::ssize(sprite.cells); ++cell) {
        const auto& [page, corner] = sprite.cells[cell];
        upload_levels(sprite.padded_cell(cell), sprite.texture.color_space,
                      {page, corner - Atlas::padding}, Atlas::mip_levels);
    }
}

void GpuAtlas::upload_levels(const Image& image, ColorSpace space, Sprite::Cell place, int levels) {
    Image smaller;
    for (int level = 0; level < levels; ++level, place.corner /= 2) {
        if (level > 0) {
            smaller = halved(level == 1 ? image : smaller, space);
        }
        const Image& pixels = level == 0 ? image : smaller;
        api_->TexSubImage3D(GL_TEXTURE_2D_ARRAY, level, place.corner.x, place.corner.y, place.page,
                            pixels.size.x, pixels.size.y, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            pixels.pixels.data());
        uploaded_bytes_ += std::span(pixels.pixels).size_bytes();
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
    for (const Sprite* sprite : on_pages_) {
        upload_cells(*sprite);
    }
}

} // namespace cubist::gl
