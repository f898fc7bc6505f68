#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cubist {

enum class Encoding : std::uint8_t { utf8, utf16le, shift_jis, gbk };

/// Nothing if the bytes are not valid in that encoding.
[[nodiscard]] std::optional<std::string> to_utf8(std::string_view bytes, Encoding encoding);

/// The longest beginning that is valid, for names that were cut inside a character.
[[nodiscard]] std::string valid_prefix_to_utf8(std::string_view bytes, Encoding encoding);

} // namespace cubist
