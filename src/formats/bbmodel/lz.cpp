#include "formats/bbmodel/lz.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"

#include <cstdint>

namespace cubist::bbmodel {
namespace {

constexpr std::string_view lz_marker = "<lz>";

[[noreturn]] void fail_damaged() { fail("the <lz> data is damaged or cut short"); }

unsigned take_byte(std::string_view& bytes) {
    if (bytes.empty()) {
        fail_damaged();
    }
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    return byte;
}

/// One UTF-8 character of at most three bytes.
unsigned take_character(std::string_view& text) {
    const unsigned lead = take_byte(text);
    if (lead < 0x80) {
        return lead;
    }
    if (lead < 0xC0 || lead >= 0xF0) {
        fail_damaged();
    }
    const unsigned second = take_byte(text) & 0x3FU;
    if (lead < 0xE0) {
        return (lead & 0x1FU) << 6U | second;
    }
    return (lead & 0x0FU) << 12U | second << 6U | (take_byte(text) & 0x3FU);
}

/// Each character carries 15 bits of a stream of byte pairs.
Bytes unpack_characters(std::string_view text) {
    constexpr unsigned end_after_even = 0x8000;
    constexpr unsigned end_after_odd = 0x8001;
    constexpr unsigned escaped_zero = 0x8002;

    Bytes bytes;
    std::uint32_t bits = 0;
    unsigned bit_count = 0;
    for (;;) {
        const unsigned character = take_character(text);
        if (character == end_after_even || character == end_after_odd) {
            if (character == end_after_odd && !bytes.empty()) {
                bytes.pop_back();
            }
            return bytes;
        }
        if (character > escaped_zero) {
            fail_damaged();
        }
        bits = bits << 15U | (character == escaped_zero ? 0 : character);
        bit_count += 15;
        if (bit_count >= 16) {
            bit_count -= 16;
            bytes += static_cast<char>(bits >> (bit_count + 8));
            bytes += static_cast<char>(bits >> bit_count);
        }
    }
}

} // namespace

bool is_compressed(std::string_view file) { return without_bom(file).starts_with(lz_marker); }

Bytes decompress(std::string_view file, const Limits& limits) {
    const Bytes packed = unpack_characters(without_bom(file).substr(lz_marker.size()));
    Bytes text;
    for (std::string_view rest = packed; !rest.empty();) {
        // A match looks like a UTF-8 lead byte, but no continuation byte follows it.
        const unsigned lead = take_byte(rest);
        if (lead < 0xC0 || rest.empty() || static_cast<unsigned char>(rest.front()) >= 0x80) {
            text += static_cast<char>(lead);
            continue;
        }
        const std::size_t length = lead & 0x1FU;
        std::size_t distance = take_byte(rest);
        if (lead >= 0xE0) {
            distance = distance << 8U | take_byte(rest);
        }
        if (distance == 0 || distance > text.size()) {
            fail_damaged();
        }
        check_limit(text.size() + length, limits.inflated_bytes, "bytes", "inflated_bytes");
        for (std::size_t copied = 0; copied < length; ++copied) {
            text += text[text.size() - distance];
        }
    }
    return text;
}

} // namespace cubist::bbmodel
