#include "cubist/resource/pack_stack.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "resource/pack_layout.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <unordered_map>

namespace cubist {
namespace {

/// A pack, or one of its overlays.
struct Layer {
    SourcePtr source;
    std::string pack;
    /// The folder that holds the namespaces, or the one namespace's own folder.
    std::string root;
    /// Empty if `root` holds a folder for each.
    std::string only_name_space;
    mutable std::once_flag listed;
    mutable std::vector<Key> listing;

    /// What goes before a key's path. Nothing if this layer cannot have the key.
    [[nodiscard]] std::optional<std::string> folder_of(const Key& key) const {
        const std::string_view name_space = key.name_space();
        if (!only_name_space.empty()) {
            return name_space == only_name_space ? std::optional(root) : std::nullopt;
        }
        const bool is_one_folder =
            name_space != ".." && name_space.find_first_of("/\\") == std::string_view::npos;
        return is_one_folder ? std::optional(root + std::string(name_space) + "/") : std::nullopt;
    }

    [[nodiscard]] const std::vector<Key>& keys() const {
        std::call_once(listed, [this] {
            for (const std::string& file : source->list(root)) {
                const std::string_view path = std::string_view(file).substr(root.size());
                const std::size_t slash = path.find('/');
                if (!only_name_space.empty()) {
                    listing.emplace_back(only_name_space, path);
                } else if (slash != std::string_view::npos) {
                    listing.emplace_back(path.substr(0, slash), path.substr(slash + 1));
                }
            }
        });
        return listing;
    }
};

/// A file that exists.
struct Location {
    SourcePtr source;
    std::string path;
    std::size_t layer = 0;
    Key key;
};

enum class Letters : std::uint8_t { exact, any_case };

std::optional<std::string> look_up(const Source& source, std::string path, Letters letters) {
    if (letters == Letters::any_case) {
        return source.find(path);
    }
    return source.contains(path) ? std::optional(std::move(path)) : std::nullopt;
}

/// Where the name of an archive ends in a path that leads into it.
std::size_t archive_end(std::string_view path) {
    constexpr std::string_view marker = ".zip/";
    for (std::size_t slash = path.find('/'); slash != std::string_view::npos;
         slash = path.find('/', slash + 1)) {
        if (ends_with_ignoring_case(path.substr(0, slash + 1), marker)) {
            return slash;
        }
    }
    return std::string_view::npos;
}

} // namespace

struct PackStack::Layers {
    Limits limits;
    int pack_format = 0;
    std::deque<Layer> layers;
    std::mutex archives_mutex;
    std::unordered_map<Key, Result<SourcePtr>> archives;

    [[nodiscard]] std::optional<Location> in_layer(std::size_t index, const Key& key,
                                                   Letters letters) const {
        const Layer& layer = layers[index];
        const std::string_view slash = key.path().starts_with('/') ? "/" : "";
        const std::string_view path = key.path().substr(slash.size());
        const std::optional<std::string> folder = layer.folder_of(key);
        if (!folder || path.starts_with("../")) {
            return std::nullopt;
        }
        std::optional<std::string> found =
            look_up(*layer.source, *folder + std::string(path), letters);
        if (!found) {
            return std::nullopt;
        }
        Key spelled =
            letters == Letters::exact
                ? key
                : Key(key.name_space(), std::string(slash) + found->substr(folder->size()));
        return Location{layer.source, std::move(*found), index, std::move(spelled)};
    }

    [[nodiscard]] std::optional<Location> in_layers(const Key& key, Letters letters) const {
        for (std::size_t index = layers.size(); index-- > 0;) {
            if (std::optional<Location> location = in_layer(index, key, letters)) {
                return location;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Location> locate(const Key& key, Letters letters) {
        std::optional<Location> location = in_layers(key, letters);
        const std::size_t end = archive_end(key.path());
        if (location || end == std::string_view::npos) {
            return location;
        }
        const std::optional<Location> outer =
            in_layers(Key(key.name_space(), key.path().substr(0, end)), letters);
        const SourcePtr archive = outer ? open_archive(*outer).value_or(nullptr) : nullptr;
        const std::optional<std::string> entry =
            archive ? look_up(*archive, std::string(key.path().substr(end + 1)), letters)
                    : std::nullopt;
        if (!entry) {
            return std::nullopt;
        }
        return Location{archive, *entry, outer->layer, Key(outer->key.str() + "/" + *entry)};
    }

    [[nodiscard]] Diagnostic about(const Location& location, Diagnostic problem) const {
        problem.file = location.key;
        problem.pack = layers[location.layer].pack;
        return problem;
    }

    [[nodiscard]] Result<File> read(const Location& location) const {
        Result<Bytes> bytes = guarded(
            [&] { return or_throw(location.source->read(location.path, limits.file_bytes)); });
        if (!bytes) {
            return Error(about(location, std::move(bytes.error())));
        }
        return File{location.key, layers[location.layer].pack, location.layer, std::move(*bytes)};
    }

    [[nodiscard]] Result<SourcePtr> open_archive(const Location& location) {
        const std::scoped_lock lock(archives_mutex);
        const auto [archive, is_new] = archives.try_emplace(location.key);
        if (is_new) {
            archive->second =
                read(location)
                    .and_then([this](File file) {
                        return open_zip(file.pack, std::move(file.bytes), limits);
                    })
                    .map_error([&](const Diagnostic& problem) { return about(location, problem); });
        }
        return archive->second;
    }

    void add(const SourcePtr& source, std::string root, std::string only_name_space) {
        std::string pack = source->name();
        Layer& layer = layers.emplace_back();
        layer.source = source;
        layer.pack = std::move(pack);
        layer.root = std::move(root);
        layer.only_name_space = std::move(only_name_space);
    }

    void add_with_overlays(const SourcePtr& source, const std::string& root) {
        add(source, root + "assets/", {});
        const std::string metadata = root + "pack.mcmeta";
        if (source->contains(metadata)) {
            File file = or_throw(read({source, metadata, layers.size() - 1, "pack:pack.mcmeta"}));
            for (const std::string& folder :
                 overlay_folders(std::move(file), pack_format, limits)) {
                add(source, root + folder + "assets/", {});
            }
        }
    }
};

PackStack::PackStack(const Limits& limits, int pack_format) : layers_(std::make_unique<Layers>()) {
    layers_->limits = limits;
    layers_->pack_format = pack_format;
}

PackStack::PackStack(PackStack&&) noexcept = default;
PackStack& PackStack::operator=(PackStack&&) noexcept = default;
PackStack::~PackStack() = default;

std::vector<Diagnostic> PackStack::push(const SourcePtr& source, const PackOptions& options) {
    Result<void> pushed = guarded([&] {
        const PackLayout layout = find_layout(*source);
        if (!options.name_space.empty()) {
            layers_->add(source, layout.root, options.name_space);
        } else if (layout.is_bedrock) {
            layers_->add(source, layout.root, "minecraft");
        } else {
            layers_->add_with_overlays(source, layout.root);
        }
    });
    if (pushed) {
        return {};
    }
    pushed.error().severity = Severity::warning;
    return {pushed.error()};
}

int PackStack::pack_format() const { return layers_->pack_format; }

bool PackStack::contains(const Key& key) const {
    return guarded([&] { return layers_->locate(key, Letters::exact).has_value(); })
        .value_or(false);
}

std::optional<Key> PackStack::find(const Key& key) const {
    if (contains(key)) {
        return key;
    }
    const std::optional<Location> location =
        guarded([&] { return layers_->locate(key, Letters::any_case); }).value_or(std::nullopt);
    return location ? std::optional(location->key) : std::nullopt;
}

std::string PackStack::pack_of(const Key& key) const {
    const std::optional<Location> location =
        guarded([&] { return layers_->locate(key, Letters::exact); }).value_or(std::nullopt);
    return location ? layers_->layers[location->layer].pack : std::string();
}

Result<File> PackStack::read(const Key& key) const {
    return guarded([&] { return layers_->locate(key, Letters::exact); })
        .and_then([&](const std::optional<Location>& location) {
            return location ? layers_->read(*location) : error("no such file", key);
        });
}

std::vector<Result<File>> PackStack::read_all(const Key& key) const {
    std::vector<Result<File>> files;
    for (std::size_t index = 0; index < layers_->layers.size(); ++index) {
        const auto location =
            guarded([&] { return layers_->in_layer(index, key, Letters::exact); });
        if (!location) {
            files.emplace_back(Error(location.error()));
        } else if (*location) {
            files.push_back(layers_->read(**location));
        }
    }
    return files;
}

std::vector<Key> PackStack::list(std::string_view prefix) const {
    std::vector<Key> keys;
    for (const Layer& layer : layers_->layers) {
        std::ranges::copy_if(layer.keys(), std::back_inserter(keys),
                             [prefix](const Key& key) { return key.path().starts_with(prefix); });
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

Result<std::vector<Key>> PackStack::list_archive(const Key& archive) const {
    return guarded([&] {
        const std::optional<Location> location = layers_->in_layers(archive, Letters::exact);
        if (!location) {
            throw Failure({.file = archive, .message = "no such file"});
        }
        std::vector<Key> keys;
        for (const std::string& entry : or_throw(layers_->open_archive(*location))->list({})) {
            if (!entry.starts_with("../")) {
                keys.emplace_back(archive.str() + "/" + entry);
            }
        }
        std::ranges::sort(keys);
        return keys;
    });
}

} // namespace cubist
