#include "cli/render_sheet.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>
#include <stb_easy_font.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace cubist::cli {
namespace {

constexpr int label_height = 14;
constexpr int longest_sheet_side = 16'384;

void fill(Image& image, glm::ivec2 low, glm::ivec2 high, Rgba color) {
    for (int y = std::max(low.y, 0); y < std::min(high.y, image.size.y); ++y) {
        for (int x = std::max(low.x, 0); x < std::min(high.x, image.size.x); ++x) {
            image.at(x, y) = color;
        }
    }
}

void paste(Image& sheet, const Image& picture, glm::ivec2 corner) {
    for (int y = 0; y < picture.size.y; ++y) {
        std::copy_n(&picture.at(0, y), picture.size.x, &sheet.at(corner.x, corner.y + y));
    }
}

/// White on a dark strip, which shows on any background. The font has only ASCII.
Image label(std::string text, int width) {
    struct Corner {
        glm::vec3 position;
        Rgba color;
    };
    std::ranges::replace_if(
        text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    // A letter has fewer than 16 strokes.
    std::vector<std::array<Corner, 4>> strokes(16 * text.size());
    const int left = std::max((width - stb_easy_font_width(text.data())) / 2, 2);
    strokes.resize(stb_easy_font_print(static_cast<float>(left), 3, text.data(), nullptr,
                                       strokes.data(),
                                       static_cast<int>(std::span(strokes).size_bytes())));

    Image image = Image::filled({width, label_height}, {});
    fill(image, {1, 0}, {width - 1, label_height}, {48, 50, 56, 255});
    for (const auto& stroke : strokes) {
        fill(image, stroke[0].position, stroke[2].position, Rgba(255));
    }
    return image;
}

} // namespace

ContactSheet::ContactSheet(glm::ivec2 picture_size, std::size_t most_pictures)
    : cell_size_(picture_size + glm::ivec2(0, label_height)) {
    const glm::ivec2 grid = grid_for(most_pictures);
    if (glm::any(glm::greaterThan(grid, longest_sheet_side / cell_size_))) {
        fail(fmt::format("a sheet of {} pictures would pass {} pixels a side; give a smaller "
                         "--size, or a folder for icons",
                         most_pictures, longest_sheet_side));
    }
}

glm::ivec2 ContactSheet::grid_for(std::size_t count) const {
    const auto pictures = static_cast<double>(count);
    const double columns =
        std::min(std::ceil(std::sqrt(pictures * cell_size_.y / cell_size_.x)), pictures);
    return {columns, std::ceil(pictures / columns)};
}

void ContactSheet::add(std::string_view name, Image picture) {
    pictures_.emplace_back(name, std::move(picture));
}

Image ContactSheet::finish() const {
    const glm::ivec2 grid = grid_for(pictures_.size());
    Image sheet = Image::filled(grid * cell_size_, {});
    int place = 0;
    for (const auto& [name, picture] : pictures_) {
        const glm::ivec2 corner = glm::ivec2(place % grid.x, place / grid.x) * cell_size_;
        paste(sheet, picture, corner);
        paste(sheet, label(name, picture.size.x), corner + glm::ivec2(0, picture.size.y));
        ++place;
    }
    return sheet;
}

} // namespace cubist::cli
