#include "base/failure.hpp"
#include "base/text.hpp"
#include "resource/disk_sources.hpp"

#include <algorithm>
#include <array>

namespace cubist {

namespace fs = std::filesystem;

namespace {

fs::path from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string as_utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

bool lies_within(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

bool is_image_or_material(const fs::path& file) {
    constexpr std::array<std::string_view, 10> extensions{".png", ".jpg",  ".jpeg", ".bmp", ".tga",
                                                          ".gif", ".webp", ".sph",  ".spa", ".mtl"};
    return std::ranges::count(extensions, lowercase(as_utf8(file.extension()))) > 0;
}

/// The folders that a source may read from, without links in their paths.
struct Reach {
    fs::path any_file;
    fs::path images_and_materials;
};

class FolderSource final : public Source {
public:
    FolderSource(std::string name, fs::path root, Reach reach)
        : name_(std::move(name)), root_(std::move(root)), reach_(std::move(reach)) {}

    [[nodiscard]] std::string name() const override { return name_; }

    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
        std::vector<std::string> paths;
        std::error_code code;
        const fs::path top = fs::canonical(root_ / from_utf8(folder), code);
        if (code || !lies_within(top, reach_.any_file)) {
            return paths;
        }
        const std::size_t top_length = as_utf8(top / "").size();
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
                 top, fs::directory_options::skip_permission_denied, code)) {
            std::string path = std::string(folder) + as_utf8(entry.path()).substr(top_length);
            if (entry.is_symlink(code) ? contains(path) : entry.is_regular_file(code)) {
                paths.push_back(std::move(path));
            }
        }
        return paths;
    }

    [[nodiscard]] bool contains(std::string_view path) const override {
        return real_file(path).has_value();
    }

    [[nodiscard]] Result<Bytes> read(std::string_view path, std::size_t max_bytes) const override {
        const std::optional<fs::path> file = real_file(path);
        return file ? read_file(*file, max_bytes) : error("no such file");
    }

    /// For the surroundings of a file, which cannot be listed.
    [[nodiscard]] std::optional<std::string> find(std::string_view path) const override {
        if (root_ == reach_.any_file) {
            return std::nullopt;
        }
        fs::path found;
        for (const std::string_view step : split(path, '/')) {
            const std::optional<fs::path> name = find_in(root_ / found, step);
            if (!name) {
                return std::nullopt;
            }
            found /= *name;
        }
        return contains(as_utf8(found)) ? std::optional(as_utf8(found)) : std::nullopt;
    }

private:
    [[nodiscard]] std::optional<fs::path> real_file(std::string_view path) const {
        std::error_code code;
        const fs::path named = root_ / from_utf8(path);
        if (path.find('\0') != std::string_view::npos || !fs::is_regular_file(named, code)) {
            return std::nullopt;
        }
        fs::path file = fs::canonical(named, code);
        const bool allowed =
            lies_within(file, reach_.any_file) ||
            (is_image_or_material(file) && lies_within(file, reach_.images_and_materials));
        return allowed ? std::optional(std::move(file)) : std::nullopt;
    }

    static std::optional<fs::path> find_in(const fs::path& folder, std::string_view name) {
        std::error_code code;
        if (fs::exists(folder / from_utf8(name), code)) {
            return from_utf8(name);
        }
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, code)) {
            if (equal_ignoring_case(as_utf8(entry.path().filename()), name)) {
                return entry.path().filename();
            }
        }
        return std::nullopt;
    }

    std::string name_;
    fs::path root_;
    Reach reach_;
};

} // namespace

SourcePtr open_folder(const fs::path& folder) {
    const fs::path root = fs::canonical(folder);
    return std::make_shared<FolderSource>(as_utf8(root.filename()), root, Reach{root, root});
}

SourcePtr open_surroundings(const fs::path& folder) {
    const fs::path real = fs::canonical(folder);
    return std::make_shared<FolderSource>("", real.root_path(),
                                          Reach{real, real.parent_path().parent_path()});
}

} // namespace cubist
