#include "state/files.hpp"

#include "cubist/pipeline/library.hpp"
#include "state/search.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace viewer {
namespace {

namespace fs = std::filesystem;

bool is_manifest(const fs::path& path) {
    return path.filename() == "pack.mcmeta" || path.filename() == "manifest.json";
}

bool has_extension(const fs::path& path, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, folded(path.extension().string())) > 0;
}

cubist::Result<PackContents> contents_of(const Pack& pack, int pack_format) {
    cubist::Library library({.scan = cubist::Scan::nothing, .pack_format = pack_format});
    return cubist::open_source(pack.path)
        .and_then([&](cubist::SourcePtr source) {
            library.add_pack(std::move(source), pack.options);
            return library.available_models();
        })
        .map([&](std::vector<cubist::Key> keys) {
            return PackContents{pack, std::move(keys)};
        });
}

} // namespace

FileKind kind_of(const fs::path& path) {
    static const cubist::PipelineRegistry routes = cubist::PipelineRegistry::built_in();
    const cubist::Key key("file", path.filename().string());
    if (std::error_code code; fs::is_directory(path, code) || is_manifest(path)) {
        return FileKind::pack;
    }
    if (routes.is_animations(key)) {
        return FileKind::animations;
    }
    if (routes.resolve(key) != nullptr) {
        return FileKind::model;
    }
    if (has_extension(path, {".zip", ".jar", ".mcpack", ".mcaddon"})) {
        return FileKind::pack;
    }
    return has_extension(path, {".png", ".tga", ".jpg", ".jpeg"}) ? FileKind::image
                                                                  : FileKind::unknown;
}

std::string_view folder_of(const cubist::Key& key) {
    return key.path().substr(0, key.path().size() - key.file_name().size());
}

cubist::Result<PackContents> inspect_pack(const fs::path& path, int pack_format) {
    const fs::path root = is_manifest(path) ? fs::absolute(path).parent_path() : path;
    cubist::Result<PackContents> as_pack = contents_of({root}, pack_format);
    if (as_pack && as_pack->models.empty()) {
        cubist::Result<PackContents> whole = contents_of({root, {"folder"}}, pack_format);
        if (whole && !whole->models.empty()) {
            return whole;
        }
    }
    return as_pack;
}

cubist::Result<std::vector<FolderEntry>> list_folder(const fs::path& folder) {
    std::vector<FolderEntry> entries;
    std::error_code code;
    for (fs::directory_iterator entry(folder, code), end; entry != end; entry.increment(code)) {
        const fs::path& path = entry->path();
        if (!path.filename().string().starts_with('.') && kind_of(path) != FileKind::unknown) {
            std::error_code unreadable;
            entries.push_back({path, entry->is_directory(unreadable)});
        }
    }
    if (code) {
        return cubist::error(folder.string() + ": " + code.message());
    }
    std::ranges::sort(entries, {}, [](const FolderEntry& entry) {
        return std::pair(!entry.is_folder, folded(entry.path.filename().string()));
    });
    return entries;
}

fs::path unused_picture_path() {
    for (int number = 1;; ++number) {
        const fs::path path = fmt::format("cubist-{:03}.png", number);
        if (std::error_code code; !fs::exists(path, code)) {
            return fs::absolute(path, code);
        }
    }
}

} // namespace viewer
