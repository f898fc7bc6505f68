#pragma once

#include "cubist/resource/source.hpp"
#include "cubist/texture/image.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace cubist::test {

inline constexpr Rgba red{255, 0, 0, 255};
inline constexpr Rgba green{0, 255, 0, 255};
inline constexpr Rgba blue{0, 0, 255, 255};
inline constexpr Rgba white{255, 255, 255, 255};
inline constexpr Rgba clear{0, 0, 0, 0};

/// An opaque image whose texel (x, y) is `texel(x, y)`, so that a colour tells where it was read.
[[nodiscard]] Image coordinate_image(glm::ivec2 size);
[[nodiscard]] constexpr Rgba texel(int x, int y) { return {x, y, 0, 255}; }

[[nodiscard]] Bytes png(const Image& image);
[[nodiscard]] Bytes png(glm::ivec2 size, Rgba color);
[[nodiscard]] std::string base64(std::string_view bytes);

/// Entry names are stored byte for byte, without the UTF-8 flag.
[[nodiscard]] Bytes zip(const FileMap& entries);

/// A new folder that is removed with the object.
class TempFolder {
public:
    explicit TempFolder(const FileMap& files = {});
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
        return path_ / name;
    }

    void write(std::string_view name, std::string_view content) const;
    [[nodiscard]] Bytes read(std::string_view name) const;

private:
    std::filesystem::path path_;
};

} // namespace cubist::test
