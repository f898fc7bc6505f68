#include "base/text.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace cubist {
namespace {

constexpr std::string_view white_space = " \t\r\n";

char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// The length of the printable UTF-8 character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
    const auto byte = [text](std::size_t index) { return static_cast<std::uint8_t>(text[index]); };
    const std::uint8_t lead = byte(0);
    if (lead < 0x80) {
        return lead >= 0x20 && lead != 0x7F ? 1 : 0;
    }
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) {
        return 0;
    }
    std::uint32_t code = lead & (0xFFU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xC0U) != 0x80) {
            return 0;
        }
        code = code << 6U | (byte(i) & 0x3FU);
    }
    // Two bytes start past the C1 controls.
    constexpr std::array<std::uint32_t, 5> least{0, 0, 0xA0, 0x800, 0x10000};
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    // These break a line, or reverse the text that follows.
    const bool rearranges =
        (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code >= least.at(length) && code <= 0x10FFFF && !surrogate && !rearranges ? length : 0;
}

constexpr std::uint8_t not_base64 = 0x80;

constexpr std::array<std::uint8_t, 256> base64_values = [] {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(not_base64);
    for (std::size_t i = 0; i < digits.size(); ++i) {
        values[static_cast<std::uint8_t>(digits[i])] = static_cast<std::uint8_t>(i);
    }
    values['-'] = 62;
    values['_'] = 63;
    return values;
}();

/// A quick test that most normal paths pass: no step is empty or starts with a dot.
bool is_plainly_normal(std::string_view path) {
    for (std::size_t step = 0; step < path.size() && path[step] != '/' && path[step] != '.';) {
        step = path.find('/', step) + 1;
        if (step == 0) {
            return path.find('\\') == std::string_view::npos;
        }
    }
    return false;
}

} // namespace

std::string lowercase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, lower, lower);
}

bool ends_with_ignoring_case(std::string_view text, std::string_view suffix) {
    return text.size() >= suffix.size() &&
           equal_ignoring_case(text.substr(text.size() - suffix.size()), suffix);
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
    return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::string_view without_bom(std::string_view text) {
    constexpr std::string_view bom = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(bom) ? bom.size() : 0);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        pieces.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return pieces;
}

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    double value = 0;
    const auto [end, code] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole = code == std::errc() && end == text.data() + text.size();
    return whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        if (length > 0) {
            result += text.substr(0, length);
        } else {
            result += fmt::format("\\x{:02x}", static_cast<std::uint8_t>(text.front()));
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string normal_path(std::string_view path) {
    std::string normal;
    append_normal_path(normal, path);
    return normal;
}

void append_normal_path(std::string& text, std::string_view path) {
    if (is_plainly_normal(path)) {
        text += path;
        return;
    }
    const auto is_slash = [](char letter) { return letter == '/' || letter == '\\'; };
    if (!path.empty() && is_slash(path.front())) {
        text += '/';
    }
    const std::size_t root = text.size();
    std::size_t removable_steps = 0;
    while (!path.empty()) {
        const std::string_view step(path.begin(), std::ranges::find_if(path, is_slash));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (step == ".." && removable_steps > 0) {
            const std::size_t slash = text.rfind('/');
            text.resize(slash == std::string::npos ? root : std::max(slash, root));
            --removable_steps;
        } else if (!step.empty() && step != ".") {
            if (text.size() > root) {
                text += '/';
            }
            text += step;
            removable_steps += step == ".." ? 0 : 1;
        }
    }
}

std::string decode_base64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    char* out = bytes.data();
    const auto value_at = [text](std::size_t index) -> std::uint32_t {
        return base64_values[static_cast<std::uint8_t>(text[index])];
    };

    // Whole groups of four, up to the first padding or white space.
    std::size_t next = 0;
    for (; next + 4 <= text.size(); next += 4) {
        const std::array group{value_at(next), value_at(next + 1), value_at(next + 2),
                               value_at(next + 3)};
        if (((group[0] | group[1] | group[2] | group[3]) & not_base64) != 0) {
            break;
        }
        *out++ = static_cast<char>(group[0] << 2U | group[1] >> 4U);
        *out++ = static_cast<char>(group[1] << 4U | group[2] >> 2U);
        *out++ = static_cast<char>(group[2] << 6U | group[3]);
    }

    std::uint32_t bits = 0;
    unsigned bit_count = 0;
    for (; next < text.size() && text[next] != '='; ++next) {
        if (value_at(next) != not_base64) {
            bits = bits << 6U | value_at(next);
            bit_count += 6;
        } else if (white_space.find(text[next]) == std::string_view::npos) {
            fail(fmt::format("character {} is not base64", next + 1));
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            *out++ = static_cast<char>(bits >> bit_count);
        }
    }
    bytes.resize(out - bytes.data());
    return bytes;
}

} // namespace cubist
