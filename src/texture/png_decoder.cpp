#include "base/failure.hpp"
#include "texture/png.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <optional>

namespace cubist::png {
namespace {

[[noreturn]] void fail_to_decode(const std::string& cause) {
    fail("cannot decode the image: " + cause);
}

std::uint32_t number_at(std::string_view bytes, std::size_t start, std::size_t size) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(start, size)) {
        number = number << 8U | static_cast<std::uint8_t>(byte);
    }
    return number;
}

enum class Colors : std::uint8_t { gray = 0, rgb = 2, palette = 3, gray_alpha = 4, rgba = 6 };

struct Header {
    glm::ivec2 size;
    /// Bits a channel.
    unsigned depth;
    Colors colors;
    unsigned channels;
    bool is_interlaced;

    /// With the byte that names its filter.
    [[nodiscard]] std::size_t row_bytes(int width) const {
        return 1 + (static_cast<std::size_t>(width) * channels * depth + 7) / 8;
    }
};

Header read_header(std::string_view file) {
    constexpr std::uint32_t longest_side = 1U << 20U;
    constexpr std::array<unsigned, 7> channel_counts{1, 0, 3, 1, 2, 0, 4};
    if (file.size() >= 29 && file.substr(12, 4) == "IHDR") {
        const glm::uvec2 size(number_at(file, 16, 4), number_at(file, 20, 4));
        const unsigned depth = number_at(file, 24, 1);
        const auto colors = static_cast<Colors>(file[25]);
        const unsigned channels = colors <= Colors::rgba ? channel_counts[file[25]] : 0;
        const unsigned interlacing = number_at(file, 26, 3);
        if (size == glm::clamp(size, 1U, longest_side) && channels != 0 && interlacing <= 1 &&
            std::has_single_bit(depth) && depth >= (channels == 1 ? 1 : 8) &&
            depth <= (colors == Colors::palette ? 8 : 16)) {
            return {size, depth, colors, channels, interlacing == 1};
        }
    }
    fail("the PNG's header is damaged, or claims too large a size");
}

struct Chunks {
    std::string_view palette;
    std::string_view transparency;
    /// The zlib stream.
    Bytes data;
};

Chunks read_chunks(std::string_view file) {
    constexpr std::size_t frame = 12;
    Chunks chunks;
    chunks.data.reserve(file.size());
    for (file.remove_prefix(signature.size()); file.size() >= 8 && file.substr(4, 4) != "IEND";) {
        const std::string_view type = file.substr(4, 4);
        const std::string_view content = file.substr(8, number_at(file, 0, 4));
        if (type == "IDAT") {
            chunks.data += content;
        } else if (type == "PLTE") {
            chunks.palette = content;
        } else if (type == "tRNS") {
            chunks.transparency = content;
        }
        file.remove_prefix(std::min(frame + content.size(), file.size()));
    }
    return chunks;
}

/// Turns restored rows into pixels.
class Expander {
public:
    Expander(const Header& header, const Chunks& chunks) : header_(header) {
        const std::string_view clear = chunks.transparency;
        if (header.colors == Colors::palette) {
            read_palette(chunks);
            return;
        }
        if (header.channels % 2 == 1 && clear.size() == 2 * header.channels) {
            for (std::size_t channel = 0; channel < header.channels; ++channel) {
                clear_samples_ += clear.substr(2 * channel + 2 - sample_bytes(), sample_bytes());
            }
        }
        if (header.colors == Colors::gray && header.depth <= 8) {
            const unsigned brightest = (1U << header.depth) - 1;
            for (unsigned level = 0; level <= brightest; ++level) {
                const bool is_clear = !clear_samples_.empty() && number_at(clear, 1, 1) == level;
                table_[level] = {glm::uvec3(level * 255 / brightest), is_clear ? 0 : 255};
            }
        }
    }

    void expand(const std::uint8_t* row, std::span<Rgba> pixels) const {
        if (header_.channels == 1 && header_.depth <= 8) {
            look_up(row, pixels);
        } else if (header_.colors == Colors::rgba && header_.depth == 8) {
            std::memcpy(pixels.data(), row, pixels.size_bytes());
        } else if (header_.colors == Colors::rgb && header_.depth == 8 && clear_samples_.empty()) {
            for (Rgba& pixel : pixels) {
                pixel = {row[0], row[1], row[2], 255};
                row += 3;
            }
        } else {
            expand_any(row, pixels);
        }
    }

private:
    [[nodiscard]] std::size_t sample_bytes() const { return header_.depth == 16 ? 2 : 1; }

    void read_palette(const Chunks& chunks) {
        const std::string_view colors = chunks.palette;
        if (colors.empty()) {
            fail_to_decode("it has no palette");
        }
        table_.fill({0, 0, 0, 255});
        for (std::size_t index = 0; index < std::min(table_.size(), colors.size() / 3); ++index) {
            std::memcpy(&table_[index].r, &colors[3 * index], 3);
            table_[index].a = index < chunks.transparency.size() ? chunks.transparency[index] : 255;
        }
    }

    void look_up(const std::uint8_t* row, std::span<Rgba> pixels) const {
        const unsigned depth = header_.depth;
        const unsigned mask = (1U << depth) - 1;
        std::size_t bit = 0;
        for (Rgba& pixel : pixels) {
            pixel = table_[row[bit / 8] >> (8 - depth - bit % 8) & mask];
            bit += depth;
        }
    }

    void expand_any(const std::uint8_t* row, std::span<Rgba> pixels) const {
        const std::size_t step = header_.channels * sample_bytes();
        const std::size_t green = header_.channels >= 3 ? sample_bytes() : 0;
        const std::size_t alpha = header_.channels % 2 == 0 ? step - sample_bytes() : 0;
        for (Rgba& pixel : pixels) {
            const std::string_view samples(reinterpret_cast<const char*>(row), step);
            const int opacity = samples == clear_samples_ ? 0 : 255;
            pixel = {row[0], row[green], row[2 * green], alpha != 0 ? row[alpha] : opacity};
            row += step;
        }
    }

    const Header& header_;
    std::array<Rgba, 256> table_{};
    /// The one colour that is clear, as a row stores it.
    std::string clear_samples_;
};

/// The pixels at `first` and every `gap` from there.
struct Pass {
    glm::ivec2 first;
    glm::ivec2 gap;

    [[nodiscard]] glm::ivec2 size_in(const Header& header) const {
        const glm::ivec2 size = (header.size - first + gap - 1) / gap;
        return size.x == 0 ? glm::ivec2(0) : size;
    }
};

std::span<const Pass> passes_of(const Header& header) {
    static constexpr std::array<Pass, 1> whole{{{{0, 0}, {1, 1}}}};
    static constexpr std::array<Pass, 7> adam7{{{{0, 0}, {8, 8}},
                                                {{4, 0}, {8, 8}},
                                                {{0, 4}, {4, 8}},
                                                {{2, 0}, {4, 4}},
                                                {{0, 2}, {2, 4}},
                                                {{1, 0}, {2, 2}},
                                                {{0, 1}, {1, 2}}}};
    return header.is_interlaced ? std::span<const Pass>(adam7) : whole;
}

std::size_t stored_bytes(const Header& header) {
    std::size_t total = 0;
    for (const Pass& pass : passes_of(header)) {
        total += header.row_bytes(pass.size_in(header).x) * pass.size_in(header).y;
    }
    return total;
}

/// False if the data needs more room.
bool inflate(std::string_view data, std::span<std::uint8_t> room, std::size_t needed) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
        decompressor(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) {
        throw std::bad_alloc();
    }
    constexpr std::size_t zlib_header = 2;
    data.remove_prefix(std::min(zlib_header, data.size()));
    std::size_t inflated = 0;
    const libdeflate_result result = libdeflate_deflate_decompress(
        decompressor.get(), data.data(), data.size(), room.data(), room.size(), &inflated);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) {
        return false;
    }
    if (result != LIBDEFLATE_SUCCESS || inflated < needed) {
        fail_to_decode("its data is damaged or cut short");
    }
    return true;
}

/// Returns where the next pass starts.
std::uint8_t* unpack(const Header& header, const Expander& expander, const Pass& pass,
                     std::uint8_t* stored, Image& image) {
    const glm::ivec2 size = pass.size_in(header);
    const std::size_t stride = header.row_bytes(size.x);
    const std::vector<std::uint8_t> zeros(stride);
    std::vector<Rgba> spread(pass.gap.x > 1 ? size.x : 0);
    for (int y = 0; y < size.y; ++y, stored += stride) {
        std::uint8_t* row = stored + 1;
        unfilter(static_cast<RowFilter>(*stored), {row, stride - 1},
                 y == 0 ? zeros.data() : row - stride, header.row_bytes(1) - 1);
        Rgba* target = &image.at(pass.first.x, pass.first.y + y * pass.gap.y);
        expander.expand(row, spread.empty() ? std::span(target, size.x) : spread);
        for (std::size_t x = 0; x < spread.size(); ++x) {
            target[x * pass.gap.x] = spread[x];
        }
    }
    return stored;
}

/// Inflates into the end of the image's own memory and unpacks towards it, so that a large image
/// takes hardly more than its pixels. Nothing if there is more data than the image needs.
std::optional<Image> decode_in_place(const Header& header, const Chunks& chunks) {
    const std::size_t count = static_cast<std::size_t>(header.size.x) * header.size.y;
    const std::size_t stored = stored_bytes(header);
    // With one row to spare, no row of pixels reaches the stored row that it comes from.
    Image image{header.size,
                std::vector<Rgba>(std::max(count, stored / sizeof(Rgba) + 1) + header.size.x)};
    const std::span room =
        std::span(&image.pixels.front().r, image.pixels.size() * sizeof(Rgba)).last(stored);
    if (!inflate(chunks.data, room, stored)) {
        return std::nullopt;
    }
    unpack(header, Expander(header, chunks), passes_of(header).front(), room.data(), image);
    image.pixels.resize(count);
    return image;
}

Image decode_apart(const Header& header, const Chunks& chunks, const Limits& limits) {
    // Some tools pad the data.
    constexpr std::size_t spare = 65'536;
    const std::size_t stored = stored_bytes(header);
    check_limit(stored, limits.inflated_bytes, "bytes of rows", "inflated_bytes");
    std::vector<std::uint8_t> room(stored + spare);
    if (!inflate(chunks.data, room, stored)) {
        fail_to_decode("it holds more data than its size allows");
    }
    Image image = Image::filled(header.size, {});
    const Expander expander(header, chunks);
    std::uint8_t* next = room.data();
    for (const Pass& pass : passes_of(header)) {
        next = unpack(header, expander, pass, next, image);
    }
    return image;
}

} // namespace

glm::ivec2 measure(std::string_view bytes) { return read_header(bytes).size; }

Image decode(std::string_view bytes, const Limits& limits) {
    constexpr std::size_t greatest_deflate_ratio = 1032;
    const Header header = read_header(bytes);
    const Chunks chunks = read_chunks(bytes);
    if (stored_bytes(header) > greatest_deflate_ratio * chunks.data.size()) {
        fail_to_decode("its data is damaged or cut short");
    }
    std::optional<Image> image =
        header.is_interlaced || header.depth == 16 ? std::nullopt : decode_in_place(header, chunks);
    return image ? std::move(*image) : decode_apart(header, chunks, limits);
}

} // namespace cubist::png
