#include "formats/bedrock/catalog.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "loading/counted_json.hpp"

#include <array>

namespace cubist::bedrock {
namespace {

struct Shelf {
    std::string_view folder;
    std::string_view suffix;
    /// The member of a file's root that holds the definitions.
    std::string_view section;
};

Shelf shelf_of(Kind kind) {
    constexpr std::array<Shelf, 7> shelves{
        {{"models/", ".json", "minecraft:geometry"},
         {"animations/", ".json", "animations"},
         {"animation_controllers/", ".json", "animation_controllers"},
         {"render_controllers/", ".json", "render_controllers"},
         {"materials/", ".material", "materials"},
         {"entity/", ".json", "minecraft:client_entity"},
         {"attachables/", ".json", "minecraft:attachable"}}};
    return shelves[static_cast<std::size_t>(kind)];
}

/// A member named `child` or `child:parent`.
Definition inheriting(Json member, const JsonDocument& document) {
    const std::string_view name = member.name();
    const std::size_t colon = name.find(':');
    return {name.substr(0, colon), colon == std::string_view::npos ? "" : name.substr(colon + 1),
            member, document};
}

std::vector<Definition> geometries_in(const JsonDocument& document, Json modern) {
    std::vector<Definition> found;
    for (const Json body : modern.items()) {
        found.push_back({body["description"]["identifier"].string(""), {}, body, document});
    }
    for (const Json member : document.root().members()) {
        if (member.is_object() && lowercase(member.name()).starts_with("geometry.")) {
            found.push_back(inheriting(member, document));
        }
    }
    return found;
}

/// Each geometry goes with the texture of its own short name, with or without `_default`, or else
/// the default, or else the first.
std::vector<Definition> textures_in(const JsonDocument& document, Json entity) {
    const Json textures = entity["description"]["textures"].members();
    StringMap<Json> by_name;
    for (const Json texture : textures) {
        by_name[std::string(texture.name())] = texture;
    }
    const Json fallback = textures["default"] ? textures["default"] : textures.at(0);
    std::vector<Definition> found;
    for (const Json geometry : entity["description"]["geometry"].members()) {
        auto own = by_name.find(geometry.name());
        own = own != by_name.end() ? own : by_name.find(std::string(geometry.name()) + "_default");
        if (const Json texture = own == by_name.end() ? fallback : own->second;
            texture.is_string()) {
            found.push_back({geometry.string(), {}, texture, document});
        }
    }
    return found;
}

struct Catalog {
    struct Entry {
        Definition definition;
        std::size_t layer = 0;
    };

    /// By identifier in lower case.
    StringMap<Entry> entries;
    std::vector<Diagnostic> unreadable;

    void add(Entry entry) {
        const auto [place, added] =
            entries.try_emplace(lowercase(entry.definition.identifier), entry);
        if (!added && entry.layer > place->second.layer) {
            place->second = std::move(entry);
        }
    }
};

Catalog make_catalog(const LoadContext& context, std::string_view folder, Kind kind) {
    std::vector<Key> files = context.packs().list(folder);
    std::erase_if(files, [&](const Key& file) {
        return file.name_space() != context.key().name_space() ||
               !ends_with_ignoring_case(file.path(), shelf_of(kind).suffix);
    });
    std::vector<Result<std::vector<Definition>>> contents(files.size());
    std::vector<std::size_t> layers(files.size());
    parallel_for(context.executor(), files.size(), [&](std::size_t index) {
        or_throw(context.spend(entry_steps));
        contents[index] = guarded([&] {
            File file = or_throw(context.packs().read(files[index]));
            layers[index] = file.layer;
            return definitions_in(parse_counted(context, std::move(file)), kind);
        });
    });

    Catalog catalog;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (!contents[index]) {
            catalog.unreadable.push_back(contents[index].error());
            catalog.unreadable.back().severity = Severity::warning;
            continue;
        }
        for (Definition& definition : *contents[index]) {
            catalog.add({std::move(definition), layers[index]});
        }
    }
    return catalog;
}

/// A geometry outside a Bedrock pack looks for its parent in its own folder.
std::string_view folder_to_search(const Key& asking, Kind kind) {
    const std::string_view path = asking.path();
    if (kind == Kind::geometry && !path.starts_with("models/") && !path.starts_with("entity/") &&
        !path.starts_with("attachables/")) {
        return path.substr(0, path.size() - asking.file_name().size());
    }
    return shelf_of(kind).folder;
}

} // namespace

JsonDocument read_document(const LoadContext& context) {
    return parse_counted(context, or_throw(context.read()));
}

std::vector<Definition> definitions_in(const JsonDocument& document, Kind kind) {
    const Json section = document.root()[shelf_of(kind).section];
    if (kind == Kind::geometry) {
        return geometries_in(document, section);
    }
    if (kind == Kind::entity_texture || kind == Kind::attachable_texture) {
        return textures_in(document, section);
    }
    std::vector<Definition> found;
    for (const Json member : section.members()) {
        found.push_back(kind == Kind::material ? inheriting(member, document)
                                               : Definition{member.name(), {}, member, document});
    }
    return found;
}

std::optional<Definition> find_definition(LoadContext& context, Kind kind,
                                          std::string_view identifier) {
    const std::string folder(folder_to_search(context.key(), kind));
    const Key index(context.key().name_space(), folder + std::string(shelf_of(kind).section));
    const auto catalog =
        or_throw(context.shared<Catalog>(index, [&](LoadContext& own) -> Result<Catalog> {
            return make_catalog(own, folder, kind);
        }));

    or_throw(context.spend(2 * entry_steps + steps_to_copy(identifier)));
    const auto entry = catalog->entries.find(lowercase(trimmed(identifier)));
    if (entry != catalog->entries.end()) {
        return entry->second.definition;
    }
    or_throw(context.spend(catalog->unreadable.size() * entry_steps));
    for (const Diagnostic& problem : catalog->unreadable) {
        context.report(problem);
    }
    return std::nullopt;
}

} // namespace cubist::bedrock
