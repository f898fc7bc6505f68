#include "resource/pack_layers.hpp"

#include "base/failure.hpp"
#include "resource/pack_layout.hpp"

namespace cubist {
namespace {

/// Where the name of an archive ends in a path that leads into it.
std::size_t archive_end(std::string_view path) {
    std::size_t slash = path.find('/');
    while (slash != std::string_view::npos &&
           !ends_with_ignoring_case(path.substr(0, slash), ".zip")) {
        slash = path.find('/', slash + 1);
    }
    return slash;
}

bool is_one_folder(std::string_view name) {
    return name != ".." && name.find('/') == std::string_view::npos &&
           name.find('\\') == std::string_view::npos;
}

} // namespace

void PackLayers::add(const SourcePtr& source, std::string root, std::string only_name_space) {
    std::string pack = source->name();
    Layer& layer = layers_.emplace_back();
    layer.source = source;
    layer.pack = std::move(pack);
    layer.root = std::move(root);
    layer.only_name_space = std::move(only_name_space);
}

void PackLayers::push(const SourcePtr& source, const PackOptions& options) {
    const auto [root, is_bedrock] = find_layout(*source);
    if (is_bedrock || !options.name_space.empty()) {
        add(source, root, options.name_space.empty() ? "minecraft" : options.name_space);
        return;
    }
    add(source, root + "assets/", {});
    const Location metadata{source.get(), root + "pack.mcmeta", size() - 1};
    if (source->contains(metadata.path)) {
        File file = or_throw(read("pack:pack.mcmeta", metadata));
        for (const std::string& folder : overlay_folders(std::move(file), pack_format_, limits_)) {
            add(source, root + folder + "assets/", {});
        }
    }
}

const std::vector<Key>& PackLayers::keys(std::size_t layer) const {
    const Layer& own = layers_[layer];
    std::call_once(own.listed, [&own] {
        for (const std::string& file : own.source->list(own.root)) {
            const std::string_view path = std::string_view(file).substr(own.root.size());
            const std::size_t slash = path.find('/');
            if (!own.only_name_space.empty()) {
                own.keys.emplace_back(own.only_name_space, path);
            } else if (slash != std::string_view::npos) {
                own.keys.emplace_back(path.substr(0, slash), path.substr(slash + 1));
            }
        }
    });
    return own.keys;
}

const Key* PackLayers::listed_spelling(std::size_t index, const Key& key) const {
    const Layer& layer = layers_[index];
    std::call_once(layer.indexed, [&] {
        for (const Key& listed : keys(index)) {
            const Key*& first = layer.keys_by_lowercase[lowercase(listed.str())];
            first = first == nullptr || listed < *first ? &listed : first;
        }
    });
    const auto found = layer.keys_by_lowercase.find(lowercase(key.str()));
    return found == layer.keys_by_lowercase.end() ? nullptr : found->second;
}

std::optional<PackLayers::Location> PackLayers::in_layer(std::size_t index, const Key& key,
                                                         Letters letters) const {
    const Layer& layer = layers_[index];
    const Key* listed = letters == Letters::any_case ? listed_spelling(index, key) : nullptr;
    const std::string_view name_space = (listed != nullptr ? *listed : key).name_space();
    std::string_view path = (listed != nullptr ? *listed : key).path();
    const bool is_absolute = path.starts_with('/');
    path.remove_prefix(is_absolute ? 1 : 0);
    const bool has_folders = layer.only_name_space.empty();
    if (path.starts_with("../") ||
        (has_folders ? !is_one_folder(name_space) : name_space != layer.only_name_space)) {
        return std::nullopt;
    }

    Location location{layer.source.get(), {}, index, listed != nullptr ? *listed : Key()};
    location.path.reserve(layer.root.size() + key.str().size());
    location.path += layer.root;
    if (has_folders) {
        location.path.append(name_space) += '/';
    }
    const std::size_t folder_length = location.path.size();
    location.path += path;
    if (letters == Letters::exact || listed != nullptr) {
        return layer.source->contains(location.path) ? std::optional(std::move(location))
                                                     : std::nullopt;
    }

    const std::optional<std::string> unlisted = layer.source->find(location.path);
    if (!unlisted) {
        return std::nullopt;
    }
    location.path = *unlisted;
    location.spelled = Key(name_space, (is_absolute ? "/" : "") + unlisted->substr(folder_length));
    return location;
}

std::optional<PackLayers::Location> PackLayers::in_layers(const Key& key, Letters letters) const {
    for (std::size_t index = size(); index-- > 0;) {
        if (std::optional<Location> location = in_layer(index, key, letters)) {
            return location;
        }
    }
    return std::nullopt;
}

std::optional<PackLayers::Location> PackLayers::locate(const Key& key, Letters letters) const {
    if (std::optional<Location> location = in_layers(key, letters)) {
        return location;
    }
    const std::size_t end = archive_end(key.path());
    if (end == std::string_view::npos) {
        return std::nullopt;
    }
    const Key outer_key(key.name_space(), key.path().substr(0, end));
    const std::optional<Location> outer = in_layers(outer_key, Letters::exact);
    const SourcePtr zip = outer ? archive(outer_key, *outer).value_or(nullptr) : nullptr;
    if (!zip) {
        return std::nullopt;
    }
    const std::string entry(key.path().substr(end + 1));
    if (zip->contains(entry)) {
        return Location{zip.get(), entry, outer->layer};
    }
    const std::optional<std::string> other =
        letters == Letters::any_case ? zip->find(entry) : std::nullopt;
    return other ? std::optional(
                       Location{zip.get(), *other, outer->layer, outer_key.str() + "/" + *other})
                 : std::nullopt;
}

Diagnostic PackLayers::about(const Key& key, const Location& location, Diagnostic problem) const {
    problem.file = key;
    problem.pack = pack(location.layer);
    return problem;
}

Result<File> PackLayers::read(const Key& key, const Location& location) const {
    Result<Bytes> bytes =
        guarded([&] { return or_throw(location.source->read(location.path, limits_.file_bytes)); });
    if (!bytes) {
        return Error(about(key, location, std::move(bytes.error())));
    }
    return File{key, pack(location.layer), location.layer, std::move(*bytes)};
}

Result<SourcePtr> PackLayers::archive(const Key& key, const Location& location) const {
    const std::scoped_lock lock(archives_mutex_);
    const auto [entry, is_new] = archives_.try_emplace(key);
    if (is_new) {
        entry->second = read(key, location)
                            .and_then([this](File file) {
                                return open_zip(file.pack, std::move(file.bytes), limits_);
                            })
                            .map_error([&](const Diagnostic& problem) {
                                return about(key, location, problem);
                            });
    }
    return entry->second;
}

} // namespace cubist
