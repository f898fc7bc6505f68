#include "resource/pack_layers.hpp"

#include "base/failure.hpp"
#include "resource/disk_sources.hpp"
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
    return !name.empty() && name != ".." && name.find('/') == std::string_view::npos &&
           name.find('\\') == std::string_view::npos;
}

/// Puts a question to a pack's source, and names the pack in what that throws.
template <class Question>
auto asking(const std::string& pack, const Question& question) {
    try {
        return question();
    } catch (...) {
        Diagnostic problem = current_failure();
        problem.pack = pack;
        throw Failure(std::move(problem));
    }
}

std::vector<Key> keys_below(const Source& source, const std::string& root,
                            const std::string& only_name_space) {
    std::vector<Key> keys;
    for (const std::string& file : source.list(root)) {
        const std::string_view path = std::string_view(file).substr(root.size());
        const std::size_t slash = path.find('/');
        if (!only_name_space.empty()) {
            keys.emplace_back(only_name_space, path);
        } else if (slash != std::string_view::npos && path.substr(0, slash) != bare_name_space) {
            keys.emplace_back(path.substr(0, slash), path.substr(slash + 1));
        }
    }
    return keys;
}

} // namespace

void PackLayers::add(const SourcePtr& source, const std::string& pack, std::string root,
                     std::string only_name_space) {
    Layer& layer = layers_.emplace_back();
    layer.source = source;
    layer.pack = pack;
    layer.root = std::move(root);
    layer.only_name_space = std::move(only_name_space);
}

std::vector<Diagnostic> PackLayers::push(const SourcePtr& source, const PackOptions& options) {
    const std::string pack = options.name.empty() ? source->name() : options.name;
    const auto [root, is_bedrock, is_pack] = asking(pack, [&] { return find_layout(*source); });
    if (is_bedrock || !options.name_space.empty()) {
        add(source, pack, root, options.name_space.empty() ? "minecraft" : options.name_space);
        return {};
    }
    add(source, pack, root + "assets/", {});
    if (!is_pack) {
        return {{.severity = Severity::warning, .pack = pack, .message = std::string(not_a_pack)}};
    }
    games_format_ = format_of_game(*source, root).value_or(games_format_);
    return add_overlays(source, pack, root);
}

void PackLayers::push_surroundings(const std::filesystem::path& folder) {
    const std::filesystem::path real = std::filesystem::canonical(folder);
    add(open_surroundings(real), {}, {}, std::string(bare_name_space));
    std::string& start = layers_.back().bare_folder = bare_key(real).str();
    start += start.ends_with('/') ? "" : "/";
}

std::vector<Diagnostic> PackLayers::add_overlays(const SourcePtr& source, const std::string& pack,
                                                 const std::string& root) {
    const std::string name = "pack.mcmeta";
    std::vector<Diagnostic> problems;
    // The file has no key, so its name is part of the place.
    const auto warn = [&](const Diagnostic& problem) {
        problems.push_back({.severity = Severity::warning,
                            .pack = pack,
                            .place = problem.place.empty() ? name : name + " " + problem.place,
                            .message = problem.message});
    };
    const Result<void> added = guarded([&] {
        if (!source->contains(root + name)) {
            return;
        }
        File file{.bytes = or_throw(source->read(root + name, limits_.file_bytes))};
        for (const Result<std::string>& folder :
             overlay_folders(std::move(file), pack_format(), limits_)) {
            if (folder) {
                add(source, pack, root + *folder + "assets/", {});
            } else {
                warn(folder.error());
            }
        }
    });
    if (!added) {
        warn(added.error());
    }
    return problems;
}

const Result<std::vector<Key>>& PackLayers::keys(std::size_t layer) const {
    const Layer& own = layers_[layer];
    std::call_once(own.listed, [&own] {
        own.keys = guarded([&own] {
            return asking(own.pack, [&own] {
                return keys_below(*own.source, own.root, own.only_name_space);
            });
        });
    });
    return own.keys;
}

const Key* PackLayers::listed_spelling(std::size_t index, const Key& key) const {
    const Layer& layer = layers_[index];
    if (!keys(index)) {
        rethrow_shortage(keys(index).error());
        return nullptr;
    }
    std::call_once(layer.indexed, [&] {
        for (const Key& listed : *keys(index)) {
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
    if (is_bare(key) == layer.bare_folder.empty()) {
        return std::nullopt;
    }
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
        const bool exists =
            asking(layer.pack, [&] { return layer.source->contains(location.path); });
        return exists ? std::optional(std::move(location)) : std::nullopt;
    }

    const std::optional<std::string> unlisted =
        asking(layer.pack, [&] { return layer.source->find(location.path); });
    if (!unlisted) {
        return std::nullopt;
    }
    location.path = *unlisted;
    location.spelled = Key(name_space, (is_absolute ? "/" : "") + unlisted->substr(folder_length));
    return location;
}

std::pair<std::size_t, std::size_t> PackLayers::layers_for(const Key& key,
                                                           const Reach* reach) const {
    if (reach == nullptr || !is_bare(key) || reach->was_given(key)) {
        return {0, size()};
    }
    // Of the folders that hold the origin, the deepest.
    std::pair<std::size_t, std::size_t> home{0, 0};
    std::size_t longest = 0;
    for (std::size_t index = 0; index < size(); ++index) {
        const std::string& folder = layers_[index].bare_folder;
        if (folder.size() > longest && reach->origin.str().starts_with(folder)) {
            home = {index, index + 1};
            longest = folder.size();
        }
    }
    return home;
}

std::optional<PackLayers::Location> PackLayers::in_layers(const Key& key, Letters letters,
                                                          const Reach* reach) const {
    const auto [first, last] = layers_for(key, reach);
    for (std::size_t index = last; index-- > first;) {
        if (std::optional<Location> location = in_layer(index, key, letters)) {
            return location;
        }
    }
    return std::nullopt;
}

std::optional<PackLayers::Location> PackLayers::locate(const Key& key, Letters letters,
                                                       const Reach* reach) const {
    if (std::optional<Location> location = in_layers(key, letters, reach)) {
        return location;
    }
    const std::size_t end = archive_end(key.path());
    if (end == std::string_view::npos) {
        return std::nullopt;
    }
    const Key outer_key(key.name_space(), key.path().substr(0, end));
    const bool was_given = reach != nullptr && reach->was_given(key);
    const std::optional<Location> outer =
        in_layers(outer_key, Letters::exact, was_given ? nullptr : reach);
    if (!outer) {
        return std::nullopt;
    }
    const SourcePtr zip = or_throw(archive(outer_key, *outer));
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

Result<OpenFilePtr> PackLayers::open(const Key& key, const Location& location) const {
    return guarded([&] {
               OpenFilePtr file = location.source->open(location.path);
               if (!file) {
                   return open_in_memory(or_throw(read(key, location)).bytes);
               }
               check_limit(file->size(), limits_.file_bytes, "bytes", "file_bytes");
               return file;
           })
        .map_error([&](const Diagnostic& problem) { return about(key, location, problem); });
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
    return copy_of(entry->second);
}

} // namespace cubist
