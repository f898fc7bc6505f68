#include "base/encoding.hpp"

#include "base/failure.hpp"

#include <iconv.h>

#include <array>
#include <cstdint>

namespace cubist {
namespace {

struct Conversion {
    std::string text;
    bool whole = false;
};

Conversion convert(std::string_view bytes, Encoding encoding) {
    constexpr std::array names{"UTF-8", "UTF-16LE", "CP932", "GBK"};
    const char* name = names.at(static_cast<std::size_t>(encoding));

    // No character of these encodings grows more than threefold.
    std::string text(bytes.size() * 3, '\0');
    iconv_t converter = iconv_open("UTF-8", name);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        fail(std::string("this system cannot decode ") + name);
    }
    char* input = const_cast<char*>(bytes.data());
    char* output = text.data();
    std::size_t input_left = bytes.size();
    std::size_t output_left = text.size();
    iconv(converter, &input, &input_left, &output, &output_left);
    iconv_close(converter);

    text.resize(text.size() - output_left);
    return {std::move(text), input_left == 0};
}

} // namespace

std::optional<std::string> to_utf8(std::string_view bytes, Encoding encoding) {
    Conversion conversion = convert(bytes, encoding);
    return conversion.whole ? std::optional(std::move(conversion.text)) : std::nullopt;
}

std::string valid_prefix_to_utf8(std::string_view bytes, Encoding encoding) {
    return convert(bytes, encoding).text;
}

} // namespace cubist
