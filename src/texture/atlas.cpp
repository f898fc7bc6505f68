#include "cubist/texture/atlas.hpp"

#include "texture/wrapping.hpp"

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

#include <algorithm>
#include <array>
#include <deque>
#include <mutex>
#include <optional>
#include <unordered_map>

namespace cubist {
namespace {

/// Packing counts in squares of the padding's size, which aligns every cell.
constexpr int page_units = Atlas::page_size / Atlas::padding;

glm::ivec2 padded_units(const Texture& texture) {
    return (texture.cell_size() + Atlas::padding - 1) / Atlas::padding + 2;
}

int cell_count(const Texture& texture) { return texture.flipbook.grid.x * texture.flipbook.grid.y; }

bool stands_alone(const Texture& texture) {
    const glm::i64vec2 size = texture.cell_size();
    const glm::i64vec2 padded = padded_units(texture) * Atlas::padding;
    // Many tiny cells would fill pages with their padding.
    const bool is_mostly_padding =
        cell_count(texture) > 16 && padded.x * padded.y > 9 * size.x * size.y;
    return std::max(size.x, size.y) > Atlas::largest_side || is_mostly_padding ||
           padded.x * padded.y * cell_count(texture) >
               std::int64_t{Atlas::page_size} * Atlas::page_size;
}

/// Padding is read only by a linear filter, so pixel art shares a sprite however it wraps.
bool needs_same_padding(const Sampler& sprite, const Sampler& wanted) {
    return wanted.filter == Filter::nearest ||
           (sprite.wrap_u == wanted.wrap_u && sprite.wrap_v == wanted.wrap_v);
}

bool serves(const Sprite& sprite, const Texture& wanted) {
    const Texture& held = sprite.texture;
    return held.flipbook.grid == wanted.flipbook.grid && held.color_space == wanted.color_space &&
           (sprite.stands_alone ? held.sampler == wanted.sampler
                                : needs_same_padding(held.sampler, wanted.sampler)) &&
           (held.image == wanted.image || *held.image == *wanted.image);
}

class Page {
public:
    Page() { stbrp_init_target(&context_, page_units, page_units, nodes_.data(), page_units); }
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;
    ~Page() = default;

    /// The corner, in units, of a free rectangle that is now taken.
    std::optional<glm::ivec2> take(glm::ivec2 units) {
        stbrp_rect rectangle{.w = units.x, .h = units.y};
        return stbrp_pack_rects(&context_, &rectangle, 1) != 0
                   ? std::optional(glm::ivec2(rectangle.x, rectangle.y))
                   : std::nullopt;
    }

private:
    stbrp_context context_{};
    std::array<stbrp_node, page_units> nodes_{};
};

} // namespace

Image Sprite::padded_cell(int cell) const {
    return unwrapped(texture, cell, glm::ivec2(-Atlas::padding),
                     padded_units(texture) * Atlas::padding);
}

struct Atlas::State {
    std::mutex mutex;
    std::deque<Sprite> sprites;
    std::unordered_multimap<std::uint64_t, const Sprite*> by_hash;
    std::deque<Page> pages;

    Sprite::Cell place(glm::ivec2 units) {
        // Older pages are as good as full, and trying them all would be quadratic.
        constexpr std::size_t open_pages = 4;
        for (std::size_t index = pages.size() - std::min(pages.size(), open_pages);; ++index) {
            Page& page = index < pages.size() ? pages[index] : pages.emplace_back();
            if (const std::optional<glm::ivec2> corner = page.take(units)) {
                return {static_cast<int>(index), (*corner + 1) * padding};
            }
        }
    }
};

Atlas::Atlas() : state_(std::make_unique<State>()) {}
Atlas::~Atlas() = default;

const Sprite* Atlas::add(const Texture& texture) {
    if (!texture.image) {
        return nullptr;
    }
    const std::scoped_lock lock(state_->mutex);
    for (auto [same, end] = state_->by_hash.equal_range(texture.hash); same != end; ++same) {
        if (serves(*same->second, texture)) {
            return same->second;
        }
    }

    Sprite sprite{static_cast<std::uint32_t>(state_->sprites.size()), texture,
                  stands_alone(texture)};
    for (int cell = 0; cell < cell_count(texture); ++cell) {
        sprite.cells.push_back(sprite.stands_alone ? Sprite::Cell{0, texture.cell_corner(cell)}
                                                   : state_->place(padded_units(texture)));
    }
    const Sprite* added = &state_->sprites.emplace_back(std::move(sprite));
    state_->by_hash.emplace(texture.hash, added);
    return added;
}

void Atlas::add(std::span<const Texture* const> textures) {
    std::vector<const Texture*> tallest_first(textures.begin(), textures.end());
    std::ranges::stable_sort(tallest_first, std::greater(),
                             [](const Texture* texture) { return texture->cell_size().y; });
    for (const Texture* texture : tallest_first) {
        add(*texture);
    }
}

std::size_t Atlas::sprite_count() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->sprites.size();
}

const Sprite& Atlas::sprite(std::size_t index) const {
    const std::scoped_lock lock(state_->mutex);
    return state_->sprites[index];
}

int Atlas::page_count() const {
    const std::scoped_lock lock(state_->mutex);
    return static_cast<int>(state_->pages.size());
}

Image Atlas::page(int index) const {
    Image result = Image::filled(glm::ivec2(page_size), {});
    const std::scoped_lock lock(state_->mutex);
    for (const Sprite& sprite : state_->sprites) {
        for (int cell = 0; !sprite.stands_alone && cell < std::ssize(sprite.cells); ++cell) {
            if (sprite.cells[cell].page != index) {
                continue;
            }
            const Image padded = sprite.padded_cell(cell);
            const glm::ivec2 corner = sprite.cells[cell].corner - padding;
            for (int y = 0; y < padded.size.y; ++y) {
                std::copy_n(&padded.at(0, y), padded.size.x, &result.at(corner.x, corner.y + y));
            }
        }
    }
    return result;
}

} // namespace cubist
