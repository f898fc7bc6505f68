#include "base/deflate.hpp"

#include <libdeflate.h>

#include <cstdlib>
#include <memory>

namespace cubist {

Bytes deflated(std::string_view bytes, DeflateWrapping wrapping) {
    constexpr int level = 2;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    // Not cleared, as most of it is never touched.
    const std::size_t room = libdeflate_zlib_compress_bound(nullptr, bytes.size());
    const std::unique_ptr<void, decltype(&std::free)> packed(std::malloc(room), std::free);
    if (!compressor || !packed) {
        throw std::bad_alloc();
    }
    const auto compress =
        wrapping == DeflateWrapping::zlib ? libdeflate_zlib_compress : libdeflate_deflate_compress;
    return {static_cast<const char*>(packed.get()),
            compress(compressor.get(), bytes.data(), bytes.size(), packed.get(), room)};
}

std::uint32_t crc32_of(std::string_view bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

} // namespace cubist
