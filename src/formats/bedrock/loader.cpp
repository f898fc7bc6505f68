#include "formats/bedrock/loader.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "formats/bedrock/animations.hpp"
#include "formats/bedrock/assembly.hpp"
#include "formats/bedrock/finish.hpp"
#include "loading/sprites.hpp"
#include "texture/strip.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist::bedrock {
namespace {

constexpr std::string_view no_animations = R"(expected "animations" or "animation_controllers")";

const Definition& choose_geometry(std::span<const Definition> geometries, std::string_view wanted) {
    if (geometries.empty()) {
        fail(R"(expected "minecraft:geometry", or a member whose name begins with "geometry.")");
    }
    std::string offered;
    for (const Definition& geometry : geometries) {
        if (wanted.empty() || equal_ignoring_case(geometry.identifier, wanted) ||
            equal_ignoring_case(geometry.identifier, fmt::format("geometry.{}", wanted)) ||
            geometry.body.name() == wanted) {
            return geometry;
        }
        offered += fmt::format("{}{}", offered.empty() ? "" : ", ", geometry.identifier);
    }
    fail(fmt::format("there is no geometry \"{}\"; the file has {}", wanted, offered));
}

/// Where the files that go with a geometry are kept, as keys without their endings.
class Companions {
public:
    explicit Companions(const Key& geometry) : geometry_(geometry), name_(geometry.file_name()) {
        const bool is_geo = ends_with_ignoring_case(name_, ".geo.json");
        name_ = name_.substr(0, is_geo ? name_.size() - 9 : name_.rfind('.'));
        const std::string_view path = geometry.path();
        group_ = path.substr(0, path.size() - geometry.file_name().size());
        for (const std::string_view top : {"geckolib/", "geo/", "models/"}) {
            group_.remove_prefix(group_.starts_with(top) ? top.size() : 0);
        }
    }

    /// For `geo/block/fan.geo.json`: beside it, then `<top>block/fan`, then `<top>fan`.
    [[nodiscard]] std::vector<std::string>
    under(std::initializer_list<std::string_view> tops) const {
        std::vector<std::string> stems{geometry_.sibling(name_).str()};
        for (const std::string_view top : tops) {
            stems.push_back(fmt::format("{}:{}{}{}", geometry_.name_space(), top, group_, name_));
            stems.push_back(fmt::format("{}:{}{}", geometry_.name_space(), top, name_));
        }
        return stems;
    }

    [[nodiscard]] std::vector<std::string> textures() const {
        return under({"textures/", "textures/entity/", fmt::format("textures/entity/{}/", name_),
                      "textures/block/", "textures/blocks/", "textures/item/", "textures/items/",
                      "textures/armor/"});
    }

private:
    Key geometry_;
    std::string_view name_;
    std::string_view group_;
};

std::optional<Key> find_texture_of(std::string_view geometry, glm::vec2 canvas,
                                   LoadContext& context) {
    if (!context.options().texture.empty()) {
        return context.options().texture;
    }
    for (const Kind user : {Kind::entity_texture, Kind::attachable_texture}) {
        if (const auto entry = find_definition(context, user, geometry)) {
            return find_image(context, Key(context.key().name_space(), entry->body.string()));
        }
    }
    // An item's icon often has the name of its model's texture, but is narrower than the canvas.
    std::optional<Key> first;
    for (const std::string& stem : Companions(context.key()).textures()) {
        if (auto image = find_image(context, stem)) {
            if (!image->path().starts_with("textures/item")) {
                return image;
            }
            const Result<Texture> texture = context.read_texture(*image);
            if (!texture || static_cast<float>(texture->size.x) >= canvas.x) {
                return image;
            }
            first = first.value_or(*image);
        }
    }
    if (first) {
        const glm::vec2 size = or_throw(context.read_texture(*first)).size;
        if (size.x * canvas.y != size.y * canvas.x) {
            context.warn({}, fmt::format("{} is smaller than the geometry's texture size and of "
                                         "another shape, so it may be an icon; give the texture",
                                         first->str()));
        }
    }
    return first;
}

/// Blockbench and GeckoLib play a texture that is too tall for its canvas as a strip.
void play_as_strip(Texture& texture, glm::vec2 canvas) {
    constexpr float blockbench_frame_seconds = 1.0F / 7;
    const int cells = strip_cells(canvas, texture.size);
    if (cells > 1 && texture.flipbook.frames.empty() && !texture.is_placeholder) {
        texture.flipbook.grid = {1, cells};
        for (int cell = 0; cell < cells; ++cell) {
            texture.flipbook.frames.push_back({cell, blockbench_frame_seconds});
        }
    }
}

Material material_for(const std::optional<Texture>& texture, ModelBuilder& builder) {
    Material material{.two_sided = true};
    if (texture) {
        material.texture = builder.add_texture(*texture);
        material.alpha_mode = alpha_mode_for(texture->coverage);
        // In the game's TGA files a low alpha marks what glows or takes no dye.
        if (ends_with_ignoring_case(texture->name, ".tga")) {
            material.alpha_mode = AlphaMode::cutout;
            material.alpha_cutoff = any_alpha;
        }
    }
    return material;
}

/// `suffixes` are tried in order. A plain `.json` may be something else, and beside the geometry it
/// is.
void add_companion_animations(std::span<const std::string> stems,
                              std::initializer_list<std::string_view> suffixes,
                              LoadContext& context, Animations& animations) {
    for (const std::string_view suffix : suffixes) {
        for (const std::string& stem : stems.subspan(suffix == ".json" ? 1 : 0)) {
            if (const auto file = context.packs().find(stem + std::string(suffix))) {
                if (const auto found = context.load_animations(*file)) {
                    animations.merge(*found);
                } else if (suffix != ".json" || found.error().message != no_animations) {
                    context.report(found.error());
                }
                return;
            }
        }
    }
}

/// A definition that is broken is left out.
template <class T>
void read_all(std::span<const Definition> definitions, T (*read)(Json, LoadContext&),
              LoadContext& context, std::vector<std::shared_ptr<const T>>& results) {
    for (const Definition& definition : definitions) {
        if (auto value = reported(context, [&] { return read(definition.body, context); })) {
            results.push_back(std::make_shared<const T>(std::move(*value)));
        }
    }
}

} // namespace

Model load_geometry(LoadContext& context) {
    const auto geometries = definitions_in(read_document(context), Kind::geometry);
    const Definition& chosen = choose_geometry(geometries, context.options().geometry);
    const Geometry geometry = read_geometry(chosen, context);
    std::optional<Texture> texture;
    if (const auto image = find_texture_of(chosen.identifier, geometry.canvas, context)) {
        texture = context.or_placeholder(read_sprite(context, *image), {});
        play_as_strip(*texture, geometry.canvas);
    } else {
        context.warn({}, "no texture was given or found for the geometry, so it is drawn without");
    }

    ModelBuilder builder;
    Material material = material_for(texture, builder);
    StringMap<std::uint32_t> instances;
    const auto material_of = [&](std::string_view instance) {
        if (const auto known = instances.find(instance); known != instances.end()) {
            return known->second;
        }
        material.name = instance.empty() ? "default" : instance;
        return instances[std::string(instance)] = builder.add_material(material);
    };
    const auto outline_of = [&](std::string_view) { return texture.value_or(Texture()); };
    const Armature armature = add_armature(builder, geometry, no_bone, context);
    for (std::size_t index = 0; index < geometry.bones.size(); ++index) {
        add_shapes(builder, geometry.bones[index].shapes,
                   {armature.bone(index), material_of, outline_of}, geometry.canvas, context);
    }

    const Companions companions(context.key());
    Animations& animations = builder.model().animations;
    add_companion_animations(
        companions.under({"geckolib/animations/", "animations/"}),
        {".animation.json", ".animations.json", "_animation.json", "_animations.json", ".json"},
        context, animations);
    add_companion_animations(companions.under({"animation_controllers/"}),
                             {".animation_controllers.json"}, context, animations);
    return std::move(builder).finish();
}

bool holds_geometry(const LoadContext& context) {
    return !definitions_in(read_document(context), Kind::geometry).empty();
}

Animations load_animations(LoadContext& context) {
    const JsonDocument document = read_document(context);
    if (!document.root()["animations"] && !document.root()["animation_controllers"]) {
        fail(std::string(no_animations));
    }
    Animations animations;
    read_all(definitions_in(document, Kind::clip), read_clip, context, animations.clips);
    read_all(definitions_in(document, Kind::controller), read_controller, context,
             animations.controllers);
    return animations;
}

} // namespace cubist::bedrock
