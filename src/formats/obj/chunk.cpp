// tinyobjloader's own entry points take text from a stream a letter at a time, and do not tell the
// line, so its number parser is called directly. Only this file can see that.
#define TINYOBJLOADER_IMPLEMENTATION
#include "formats/obj/chunk.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "formats/obj/lines.hpp"
#include "formats/obj/tinyobj.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace cubist::obj {
namespace {

std::optional<Setting::Kind> setting_of(std::string_view keyword) {
    if (keyword == "usemtl") {
        return Setting::Kind::material;
    }
    if (keyword == "o" || keyword == "g") {
        return keyword == "o" ? Setting::Kind::object : Setting::Kind::group;
    }
    if (keyword == "s") {
        return Setting::Kind::smoothing;
    }
    return keyword == "mtllib" ? std::optional(Setting::Kind::library) : std::nullopt;
}

/// Microsoft's C library prints `-1.#IND00` for what is not a number.
std::string_view without_comment(std::string_view words) {
    const std::size_t hash = words.find('#');
    return hash != std::string_view::npos && words.substr(0, hash).ends_with('.')
               ? words
               : words.substr(0, hash);
}

constexpr bool is_part_of_number(char letter) {
    return (letter >= '0' && letter <= '9') || letter == '.' || letter == '-' || letter == '+' ||
           letter == 'e' || letter == 'E';
}

/// Reads words for as long as they are finite numbers, and returns how many were.
std::size_t read_numbers(std::string_view words, std::span<float> numbers) {
    const char* const last = words.data() + words.size();
    for (std::size_t count = 0; count < numbers.size(); ++count) {
        skip_blanks(words);
        const char* end = std::find_if_not(words.data(), last,
                                           [](char letter) { return is_part_of_number(letter); });
        double number = 0;
        if ((end != last && !is_blank(*end)) || has_huge_exponent({words.data(), end}) ||
            !tinyobj::tryParseDouble(words.data(), end, &number) ||
            !(std::abs(number) <= std::numeric_limits<float>::max())) {
            return count;
        }
        numbers[count] = static_cast<float>(number);
        words = {end, last};
    }
    return numbers.size();
}

/// Removes `v`, `v/vt`, `v//vn` or `v/vt/vn` from the front of `words`. tinyobjloader would wrap an
/// index that is too large round to a valid one.
Triple take_corner(std::string_view& words) {
    Triple corner(0);
    const char* next = words.data();
    const char* const last = next + words.size();
    const auto skips = [&](char letter) {
        const bool is_next = next != last && *next == letter;
        next += is_next ? 1 : 0;
        return is_next;
    };
    for (int kind = 0; kind < 3; ++kind) {
        skips('+');
        const auto [end, problem] = std::from_chars(next, last, corner[kind]);
        next = problem == std::errc() ? end : next;
        // Scripts print whole numbers as `3.0`.
        for (bool more = skips('.'); more;) {
            more = skips('0');
        }
        if (!skips('/')) {
            break;
        }
    }
    if (next != last && !is_blank(*next)) {
        fail(fmt::format("expected a corner such as 1/2/3, not \"{:.60}\"", take_word(words)));
    }
    words = {next, last};
    return corner;
}

class ChunkParser {
public:
    ChunkParser(std::span<char> text, const Limits& limits)
        : lines_(text), limits_(limits), size_(text.size()) {}

    [[nodiscard]] std::uint32_t line() const { return lines_.number(); }

    [[nodiscard]] Chunk parse() {
        while (lines_.next()) {
            const std::string_view keyword = lines_.keyword();
            const std::string_view words = without_comment(lines_.arguments());
            if (keyword == "f") {
                add_face(words);
            } else if (keyword == "v") {
                add_position(words);
            } else if (keyword == "vt") {
                chunk_.uvs.emplace_back(direction_in(words));
            } else if (keyword == "vn") {
                chunk_.normals.push_back(normalize_or(direction_in(words), {}));
            } else if (const auto kind = setting_of(keyword)) {
                add_setting(*kind);
            }
        }
        if (!chunk_.colors.empty()) {
            chunk_.colors.resize(chunk_.positions.size(), no_color);
        }
        chunk_.line_count = lines_.lines_read();
        return std::move(chunk_);
    }

private:
    /// Exporters write `nan` where they have no UV or normal, which is read as 0.
    static glm::vec3 direction_in(std::string_view words) {
        std::array<float, 3> numbers{};
        read_numbers(words, numbers);
        return {numbers[0], numbers[1], numbers[2]};
    }

    void add_position(std::string_view words) {
        std::array<float, 6> numbers{};
        const std::size_t count = read_numbers(words, numbers);
        if (count < 3) {
            fail(fmt::format("expected three finite numbers, not \"{:.60}\"", trimmed(words)));
        }
        if (count == numbers.size()) {
            chunk_.colors.resize(chunk_.positions.size(), no_color);
            chunk_.colors.push_back(
                glm::clamp(glm::vec3(numbers[3], numbers[4], numbers[5]), 0.0F, 255.0F));
        }
        chunk_.positions.emplace_back(numbers[0], numbers[1], numbers[2]);
    }

    void add_face(std::string_view words) {
        if (chunk_.corners.capacity() == 0) {
            // Room that is never filled costs no memory, and growing would.
            chunk_.corners.reserve(size_ / 12);
            chunk_.faces.reserve(size_ / 36);
        }
        const std::size_t first = chunk_.corners.size();
        std::size_t count = 0;
        for (skip_blanks(words); !words.empty(); skip_blanks(words)) {
            const Triple corner = take_corner(words);
            if (++count <= limits_.polygon_corners) {
                chunk_.corners.push_back(corner);
            }
        }
        check_limit(count, limits_.polygon_corners, "corners", "polygon_corners");
        if (count < 3) {
            chunk_.corners.resize(first);
            chunk_.short_face_line = chunk_.short_face_line.value_or(line());
            return;
        }
        chunk_.faces.push_back({line(), static_cast<std::uint32_t>(count), chunk_.counts()});
        chunk_.triangle_count += count - 2;
    }

    void add_setting(Setting::Kind kind) {
        Setting setting{kind, line(), chunk_.faces.size(),
                        std::string(kind == Setting::Kind::material
                                        ? trimmed(lines_.arguments())
                                        : without_remark(lines_.arguments()))};
        // One that no face has followed is replaced. Libraries add up, so only a repeated one is.
        std::size_t& latest = latest_settings_.at(static_cast<std::size_t>(kind));
        Setting* earlier = latest > 0 ? &chunk_.settings[latest - 1] : nullptr;
        if (earlier == nullptr ||
            (kind == Setting::Kind::library ? earlier->value != setting.value
                                            : earlier->face != setting.face)) {
            chunk_.settings.push_back(std::move(setting));
            latest = chunk_.settings.size();
        } else if (kind != Setting::Kind::library) {
            *earlier = std::move(setting);
        }
    }

    Lines lines_;
    const Limits& limits_;
    std::size_t size_;
    Chunk chunk_;
    /// For each kind, the place of the latest among the chunk's settings, from 1.
    std::array<std::size_t, 5> latest_settings_{};
};

} // namespace

ParsedChunk parse_chunk(std::span<char> text, const Limits& limits) {
    ChunkParser parser(text, limits);
    Result<Chunk> chunk = guarded([&parser] { return parser.parse(); });
    return {std::move(chunk), parser.line()};
}

} // namespace cubist::obj
