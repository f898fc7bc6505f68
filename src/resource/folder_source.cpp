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

/// Regular files that are named from a root folder.
class DiskSource : public Source {
public:
    explicit DiskSource(fs::path root) : root_(std::move(root)) {}

    [[nodiscard]] bool contains(std::string_view path) const final {
        return !on_disk(path).empty();
    }

    [[nodiscard]] Result<Bytes> read(std::string_view path, std::size_t max_bytes) const final {
        const fs::path file = on_disk(path);
        return file.empty() ? error("no such file") : read_file(file, max_bytes);
    }

    [[nodiscard]] fs::path on_disk(std::string_view path) const final {
        std::error_code code;
        const fs::path relative = from_utf8(path);
        fs::path file = root_ / relative;
        if (path.find('\0') != std::string_view::npos || !fs::is_regular_file(file, code)) {
            return {};
        }
        if (!leads_straight_down(relative)) {
            file = fs::canonical(file, code);
        }
        return may_read(file) ? file : fs::path();
    }

protected:
    [[nodiscard]] const fs::path& root() const { return root_; }

private:
    /// `file` has no link and no `..` in its path.
    [[nodiscard]] virtual bool may_read(const fs::path& file) const = 0;

    /// Through no link and no `..`. Most paths do, and this spares them a walk from the disk's
    /// root.
    [[nodiscard]] bool leads_straight_down(const fs::path& relative) const {
        fs::path walked = root_;
        return !relative.has_root_path() &&
               std::ranges::all_of(relative, [&](const fs::path& step) {
                   std::error_code code;
                   const fs::file_status status = fs::symlink_status(walked /= step, code);
                   return step != ".." && (fs::is_directory(status) || fs::is_regular_file(status));
               });
    }

    fs::path root_;
};

class FolderSource final : public DiskSource {
public:
    using DiskSource::DiskSource;

    [[nodiscard]] std::string name() const override { return as_utf8(root().filename()); }

    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
        std::vector<std::string> paths;
        std::error_code code;
        const fs::path top = fs::canonical(root() / from_utf8(folder), code);
        if (code || !lies_within(top, root())) {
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

private:
    [[nodiscard]] bool may_read(const fs::path& file) const override {
        return lies_within(file, root());
    }
};

class Surroundings final : public DiskSource {
public:
    explicit Surroundings(const fs::path& folder)
        : DiskSource(folder.root_path()), folder_(folder), higher_folder_(folder) {
        // Never the root, which would be the whole disk.
        for (int step = 0; step < 2 && higher_folder_.parent_path().has_relative_path(); ++step) {
            higher_folder_ = higher_folder_.parent_path();
        }
    }

    [[nodiscard]] std::string name() const override { return {}; }

    [[nodiscard]] std::vector<std::string> list(std::string_view /*folder*/) const override {
        return {};
    }

    [[nodiscard]] std::optional<std::string> find(std::string_view path) const override {
        fs::path found;
        for (const std::string_view step : split(path, '/')) {
            const std::optional<fs::path> name = find_in(root() / found, step);
            if (!name) {
                return std::nullopt;
            }
            found /= *name;
        }
        return contains(as_utf8(found)) ? std::optional(as_utf8(found)) : std::nullopt;
    }

private:
    [[nodiscard]] bool may_read(const fs::path& file) const override {
        return lies_within(file, folder_) ||
               (is_image_or_material(file) && lies_within(file, higher_folder_));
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

    fs::path folder_;
    fs::path higher_folder_;
};

} // namespace

SourcePtr open_folder(const fs::path& folder) {
    return std::make_shared<FolderSource>(fs::canonical(folder));
}

SourcePtr open_surroundings(const fs::path& folder) {
    return std::make_shared<Surroundings>(fs::canonical(folder));
}

} // namespace cubist
