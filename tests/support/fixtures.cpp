#include "support/fixtures.hpp"

#include "base/failure.hpp"
#include "support/packing.hpp"

#include <fmt/core.h>

#include <random>

namespace cubist::test {

Image coordinate_image(glm::ivec2 size) {
    Image image = Image::filled(size, clear);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            image.at(x, y) = texel(x, y);
        }
    }
    return image;
}

Bytes png(const Image& image) { return or_throw(encode_png(image)); }

Bytes png(glm::ivec2 size, Rgba color) { return png(Image::filled(size, color)); }

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (; !bytes.empty(); bytes.remove_prefix(std::min<std::size_t>(3, bytes.size()))) {
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            group = group << 8U | (i < bytes.size() ? static_cast<std::uint8_t>(bytes[i]) : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += i <= bytes.size() ? digits[group >> (18 - 6 * i) & 63U] : '=';
        }
    }
    return text;
}

Bytes zip(const FileMap& entries) {
    std::vector<ZipEntry> stored;
    for (const auto& [name, content] : entries) {
        stored.push_back({name, content});
    }
    return zip_of(stored);
}

TempFolder::TempFolder(const FileMap& files)
    : path_(std::filesystem::canonical(std::filesystem::temp_directory_path()) /
            fmt::format("cubist-test-{:08x}", std::random_device()())) {
    std::filesystem::create_directories(path_);
    for (const auto& [name, content] : files) {
        write(name, content);
    }
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void TempFolder::write(std::string_view name, std::string_view content) const {
    or_throw(write_file(path_ / name, content));
}

Bytes TempFolder::read(std::string_view name) const {
    return or_throw(read_file(path_ / name, Limits().file_bytes));
}

} // namespace cubist::test
