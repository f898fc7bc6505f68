#include "resource/pack_layout.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "resource/json.hpp"
#include "resource/model_proxy.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace cubist {
namespace {

using FolderNames = std::array<std::string_view, 7>;

constexpr FolderNames java_folders{"models", "blockstates", "items",   "textures",
                                   "geo",    "animations",  "geckolib"};
constexpr FolderNames bedrock_folders{"models",
                                      "entity",
                                      "attachables",
                                      "textures",
                                      "animations",
                                      "animation_controllers",
                                      "render_controllers"};

bool is_among(const FolderNames& names, std::string_view name) {
    return std::ranges::count(names, name) > 0;
}

std::optional<PackLayout> layout_at(const Source& source, const std::string& root) {
    if (source.contains(root + "pack.mcmeta") || !source.list(root + "assets/").empty()) {
        return PackLayout{root, false};
    }
    const auto has_files = [&](std::string_view folder) {
        return !source.list(root + std::string(folder) + "/").empty();
    };
    if (source.contains(root + "manifest.json") ||
        std::ranges::any_of(bedrock_folders, has_files)) {
        return PackLayout{root, true};
    }
    return std::nullopt;
}

/// With its slash. Empty for a file at the top, and for a hidden folder.
std::string top_folder(const std::string& path) {
    const std::string top = path.substr(0, path.find('/') + 1);
    return top.starts_with('.') || top == "__MACOSX/" ? "" : top;
}

/// The folder that holds everything, not counting files beside it and hidden folders.
std::optional<std::string> only_top_folder(const Source& source) {
    std::optional<std::string> only;
    for (const std::string& path : source.list({})) {
        const std::string top = top_folder(path);
        if (top.empty()) {
            continue;
        }
        if (only && *only != top) {
            return std::nullopt;
        }
        only = top;
    }
    return only;
}

/// Throws a `Failure`.
JsonDocument read_small_json(const Source& source, const std::string& path) {
    constexpr std::size_t largest = 1 << 20;
    return {{.bytes = or_throw(source.read(path, largest))}, {}};
}

bool is_resource_pack(const Source& source, const std::string& root) {
    const auto names_resources = [&] {
        const JsonDocument manifest = read_small_json(source, root + "manifest.json");
        return std::ranges::any_of(manifest.root()["modules"].items(), [](Json module) {
            return module["type"].string("") == "resources";
        });
    };
    return value_or(names_resources, false);
}

/// Every folder of an add-on belongs to a pack, which lies one or two folders down.
std::optional<std::string> only_resource_pack(const Source& source) {
    std::set<std::string> unexplained;
    std::vector<std::string> roots;
    for (const std::string& path : source.list({})) {
        unexplained.insert(top_folder(path));
        if (path.ends_with("/manifest.json") && std::ranges::count(path, '/') <= 2) {
            roots.push_back(path.substr(0, path.rfind('/') + 1));
        }
    }
    unexplained.erase("");
    for (const std::string& root : roots) {
        unexplained.erase(top_folder(root));
    }
    if (!unexplained.empty() || roots.size() < 2) {
        return std::nullopt;
    }
    std::erase_if(roots, [&](const std::string& root) { return !is_resource_pack(source, root); });
    return roots.size() == 1 ? std::optional(roots[0]) : std::nullopt;
}

/// A format is a number, or `[major, minor]`.
int major_format(Json format) { return (format.is_array() ? format.at(0) : format).integer(); }

bool overlay_applies(Json overlay, int pack_format) {
    const auto within = [pack_format](Json least, Json most) {
        return major_format(least) <= pack_format && pack_format <= major_format(most);
    };
    const Json formats = overlay["formats"];
    if (overlay["min_format"] || !formats) {
        return within(overlay["min_format"], overlay["max_format"]);
    }
    if (formats.is_object()) {
        return within(formats["min_inclusive"], formats["max_inclusive"]);
    }
    return formats.is_array() ? within(formats.at(0), formats.at(1)) : within(formats, formats);
}

std::string overlay_folder(Json directory) {
    std::string folder = normal_path(directory.string()) + "/";
    if (folder.starts_with("../") || folder.starts_with('/')) {
        directory.fail("expected a folder inside the pack");
    }
    return folder;
}

/// Many projects have folders named `assets` and `models`, so the names alone do not make a pack.
bool is_java_name_space(const std::filesystem::path& folder, const std::filesystem::path& file) {
    const std::filesystem::path assets = folder.parent_path();
    if (assets.filename() != "assets") {
        return false;
    }
    if (std::filesystem::exists(assets.parent_path() / "pack.mcmeta") ||
        std::filesystem::exists(folder / proxy_path)) {
        return true;
    }
    // Files of the other kinds name no resource location, and need no pack.
    constexpr std::array<std::string_view, 4> pack_extensions{".json", ".bbmodel", ".obj", ".png"};
    const std::string name_space = folder.filename().string();
    return std::ranges::count(pack_extensions, lowercase(file.extension().string())) > 0 &&
           name_space.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-") ==
               std::string::npos;
}

} // namespace

PackLayout find_layout(const Source& source) {
    std::optional<PackLayout> layout = layout_at(source, "");
    if (!layout) {
        const std::optional<std::string> wrapper = only_top_folder(source);
        layout = wrapper ? layout_at(source, *wrapper) : std::nullopt;
    }
    if (const std::optional<std::string> root =
            layout ? std::nullopt : only_resource_pack(source)) {
        return {*root, true};
    }
    return layout.value_or(PackLayout{.is_pack = false});
}

std::optional<int> format_of_game(const Source& source, const std::string& root) {
    const auto read_format = [&]() -> std::optional<int> {
        if (!source.contains(root + "version.json")) {
            return std::nullopt;
        }
        const JsonDocument version = read_small_json(source, root + "version.json");
        const Json stated = version.root()["pack_version"];
        if (!version.root()["protocol_version"]) {
            return std::nullopt;
        }
        if (!stated.is_object()) {
            return stated.integer();
        }
        return stated[stated["resource_major"] ? "resource_major" : "resource"].integer();
    };
    return value_or(read_format, {});
}

SourcePtr unwrap_add_on(SourcePtr source, const Limits& limits) {
    constexpr std::size_t most_packs = 8;
    std::vector<std::string> paths = source->list({});
    std::erase_if(paths, [](const std::string& path) {
        return !ends_with_ignoring_case(path, ".mcpack") || path.starts_with("__MACOSX/");
    });
    SourcePtr found;
    for (const std::string& path : std::span(paths).first(std::min(paths.size(), most_packs))) {
        SourcePtr inner =
            or_throw(source->read(path, limits.file_bytes)
                         .and_then([&](Bytes bytes) {
                             return open_zip(source->name(), std::move(bytes), limits);
                         })
                         .map_error([&path](Diagnostic problem) {
                             problem.place = path;
                             return problem;
                         }));
        if (is_resource_pack(*inner, find_layout(*inner).root) && std::exchange(found, inner)) {
            throw Failure({.pack = source->name(),
                           .message = "it holds several resource packs; unzip it and give each"});
        }
    }
    return found ? found : source;
}

std::vector<Result<std::string>> overlay_folders(File metadata, int pack_format,
                                                 const Limits& limits) {
    const JsonDocument document(std::move(metadata), limits);
    std::vector<Result<std::string>> folders;
    for (const Json overlay : document.root()["overlays"]["entries"].items()) {
        const Result<void> read = guarded([&] {
            if (overlay_applies(overlay, pack_format)) {
                folders.emplace_back(overlay_folder(overlay["directory"]));
            }
        });
        if (!read) {
            folders.emplace_back(Error(read.error()));
        }
    }
    return folders;
}

std::optional<EnclosingPack> find_enclosing_pack(const std::filesystem::path& file) {
    for (std::filesystem::path folder = file.parent_path(); folder.has_relative_path();
         folder = folder.parent_path()) {
        const std::string top = folder.filename().string();
        const std::filesystem::path owner = folder.parent_path();
        const std::string path = file.lexically_relative(owner).generic_string();
        if (is_among(bedrock_folders, top) && std::filesystem::exists(owner / "manifest.json")) {
            return EnclosingPack{owner, Key("minecraft", path)};
        }
        if (is_among(java_folders, top) && is_java_name_space(owner, file)) {
            return EnclosingPack{owner.parent_path().parent_path(),
                                 Key(owner.filename().string(), path)};
        }
    }
    return std::nullopt;
}

} // namespace cubist
