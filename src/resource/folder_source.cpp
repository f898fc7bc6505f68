#include "base/failure.hpp"
#include "base/text.hpp"
#include "resource/disk_sources.hpp"
#include "resource/image_names.hpp"
#include "resource/open_files.hpp"
#include "resource/reach.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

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
    const std::string name = as_utf8(file.filename());
    return has_image_suffix(name) || ends_with_ignoring_case(name, ".mtl") ||
           ends_with_ignoring_case(name, ".mcmeta");
}

/// Not `images` or `pictures`, where people keep their photographs.
bool is_texture_folder(const fs::path& name) {
    constexpr std::array<std::string_view, 9> names{
        "textures", "texture", "tex", "maps", "materials", "material", "toon", "sph", "spa"};
    return std::ranges::count(names, lowercase(as_utf8(name))) > 0;
}

/// Regular files that are named from a root folder.
class DiskSource : public Source {
public:
    explicit DiskSource(fs::path root) : root_(std::move(root)) {}

    [[nodiscard]] bool contains(std::string_view path) const final {
        return !resolve(path, Folders::as_last_seen).empty();
    }

    [[nodiscard]] Result<Bytes> read(std::string_view path, std::size_t max_bytes) const final {
        const fs::path file = on_disk(path);
        return file.empty() ? error("no such file") : read_file(file, max_bytes);
    }

    [[nodiscard]] OpenFilePtr open(std::string_view path) const final {
        return is_large_file(root_ / from_utf8(path)) ? open_on_disk(on_disk(path)) : nullptr;
    }

    [[nodiscard]] fs::path on_disk(std::string_view path) const final {
        return resolve(path, Folders::as_they_are);
    }

protected:
    [[nodiscard]] const fs::path& root() const { return root_; }

private:
    /// A source can outlive a change on disk, so what is read never goes by what was last seen.
    enum class Folders : std::uint8_t { as_last_seen, as_they_are };

    /// `file` has no link and no `..` in its path.
    [[nodiscard]] virtual bool may_read(const fs::path& file) const = 0;

    /// Empty unless it is a regular file that may be read.
    [[nodiscard]] fs::path resolve(std::string_view path, Folders folders) const {
        std::error_code code;
        fs::path file = root_ / from_utf8(path);
        const fs::file_status status = fs::symlink_status(file, code);
        if (path.find('\0') != std::string_view::npos || !fs::exists(status)) {
            return {};
        }
        const std::string_view folder = path.substr(0, path.find_last_of("/\\") + 1);
        if (fs::is_regular_file(status) && is_plain(folder, folders)) {
            return may_read(file) ? file : fs::path();
        }
        file = fs::canonical(file, code);
        return fs::is_regular_file(file, code) && may_read(file) ? file : fs::path();
    }

    [[nodiscard]] bool is_plain(std::string_view folder, Folders folders) const {
        if (folders == Folders::as_they_are) {
            return leads_straight_down(from_utf8(folder));
        }
        const std::scoped_lock lock(mutex_);
        const auto [known, is_new] = plain_folders_.try_emplace(std::string(folder));
        if (is_new) {
            known->second = leads_straight_down(from_utf8(folder));
        }
        return known->second;
    }

    /// Through no link and no `..`. Most paths do, and this spares them a walk from the disk's
    /// root.
    [[nodiscard]] bool leads_straight_down(const fs::path& folder) const {
        fs::path walked = root_;
        return !folder.has_root_path() && std::ranges::all_of(folder, [&](const fs::path& step) {
            std::error_code code;
            return step.empty() ||
                   (step != ".." && fs::is_directory(fs::symlink_status(walked /= step, code)));
        });
    }

    fs::path root_;
    mutable std::mutex mutex_;
    mutable StringMap<bool> plain_folders_;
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
        : DiskSource(folder.root_path()), folder_(folder) {}

    [[nodiscard]] std::string name() const override { return {}; }

    [[nodiscard]] std::vector<std::string> list(std::string_view /*folder*/) const override {
        return {};
    }

    [[nodiscard]] std::optional<std::string> find(std::string_view path) const override {
        fs::path found;
        // The model's own folder is spelt as it is.
        if (const std::string own = as_utf8(folder_.relative_path()) + "/"; path.starts_with(own)) {
            found = folder_.relative_path();
            path.remove_prefix(own.size());
        }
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
        const auto [own, other] =
            std::mismatch(folder_.begin(), folder_.end(), file.begin(), file.end());
        const auto steps_up = std::distance(own, folder_.end());
        if (steps_up == 0 || other == file.end()) {
            return steps_up == 0;
        }
        const bool is_just_above = steps_up == 1 && std::next(other) == file.end();
        return is_image_or_material(file) &&
               (is_just_above || (steps_up <= 2 && is_texture_folder(*other)));
    }

    [[nodiscard]] std::optional<fs::path> find_in(const fs::path& folder,
                                                  std::string_view name) const {
        std::error_code code;
        if (fs::exists(folder / from_utf8(name), code)) {
            return from_utf8(name);
        }
        const std::scoped_lock lock(mutex_);
        const auto [listing, is_new] = listings_.try_emplace(folder);
        if (is_new) {
            for (const fs::directory_entry& entry : fs::directory_iterator(folder, code)) {
                const fs::path spelled = entry.path().filename();
                listing->second.emplace(lowercase(as_utf8(spelled)), spelled);
            }
        }
        const auto found = listing->second.find(lowercase(name));
        return found == listing->second.end() ? std::nullopt : std::optional(found->second);
    }

    fs::path folder_;
    mutable std::mutex mutex_;
    /// The names in each folder that has been searched, by their lower case.
    mutable std::map<fs::path, StringMap<fs::path>> listings_;
};

} // namespace

SourcePtr open_folder(const fs::path& folder) {
    return std::make_shared<FolderSource>(fs::canonical(folder));
}

SourcePtr open_surroundings(const fs::path& folder) {
    return std::make_shared<Surroundings>(folder);
}

Key bare_key(const fs::path& path) { return {bare_name_space, as_utf8(path)}; }

} // namespace cubist
