#pragma once

#include "cubist/texture/image.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace cubist {

enum class Wrap : std::uint8_t { clamp, repeat, mirror };
enum class Filter : std::uint8_t { nearest, linear };
enum class ColorSpace : std::uint8_t { srgb, linear };

/// What an image's alpha holds: only 255, only 0 and 255, or values in between too.
enum class Coverage : std::uint8_t { opaque, cutout, translucent };

struct Sampler {
    Wrap wrap_u = Wrap::clamp;
    Wrap wrap_v = Wrap::clamp;
    Filter filter = Filter::nearest;

    bool operator==(const Sampler&) const = default;
};

/// An image that is a grid of pictures, shown in turn. A still is one cell and no frames.
struct Flipbook {
    struct Frame {
        /// Counted row by row.
        int cell = 0;
        float seconds = 0.05F;

        bool operator==(const Frame&) const = default;
    };

    /// What shows at one time: `cell`, mixed with `blend` of `next_cell`.
    struct Moment {
        int cell = 0;
        int next_cell = 0;
        float blend = 0;
    };

    /// Columns and rows.
    glm::ivec2 grid{1};
    std::vector<Frame> frames;
    bool interpolate = false;

    /// The frames repeat for ever.
    [[nodiscard]] Moment at(double seconds) const;

    bool operator==(const Flipbook&) const = default;
};

/// An image and how to read it. Copies share the pixels. UVs run from 0 to 1 over one cell.
struct Texture {
    /// Its key, or the name it has inside its model.
    std::string name;
    /// Null when the library was told to keep no pixels.
    std::shared_ptr<const Image> image;
    /// Of the whole image, known with or without pixels.
    glm::ivec2 size{0};
    /// Equal for equal pixels.
    std::uint64_t hash = 0;
    Coverage coverage = Coverage::opaque;
    Sampler sampler;
    ColorSpace color_space = ColorSpace::srgb;
    Flipbook flipbook;
    /// Stands in for an image that could not be had.
    bool is_placeholder = false;

    /// Fills in size, hash and coverage.
    [[nodiscard]] static Texture from(std::string name, Image image);

    /// A magenta and black check.
    [[nodiscard]] static Texture placeholder(std::string name);

    [[nodiscard]] glm::ivec2 cell_size() const { return glm::max(size / flipbook.grid, 1); }
    [[nodiscard]] glm::ivec2 cell_corner(int cell) const {
        return glm::ivec2(cell % flipbook.grid.x, cell / flipbook.grid.x) * cell_size();
    }

    /// The picture that shows at time 0. Needs pixels.
    [[nodiscard]] Image first_frame() const;
};

} // namespace cubist
