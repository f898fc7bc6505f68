#include "formats/obj/textures.hpp"

#include "base/failure.hpp"
#include "loading/sprites.hpp"
#include "loading/steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace cubist::obj {
namespace {

/// Blender names normal maps with `map_Bump`, where other tools name heights or even the colour
/// image. On the whole, normals point out of the surface.
bool holds_normals(const Texture& texture) {
    if (!texture.image) {
        return false;
    }
    constexpr int side = 8;
    glm::vec3 mean(0);
    for (int sample = 0; sample < side * side; ++sample) {
        const glm::ivec2 at =
            (2 * glm::ivec2(sample % side, sample / side) + 1) * texture.size / (2 * side);
        mean += (glm::vec3(texture.image->at(at.x, at.y)) / 127.5F - 1.0F) / float{side * side};
    }
    return mean.z > 0.1F + std::max(std::abs(mean.x), std::abs(mean.y));
}

bool is_pixel_art(const Texture& texture) {
    constexpr int largest = 256;
    return std::min(texture.size.x, texture.size.y) <= largest;
}

/// Multiplies a texture's alpha by a mask's, or by its red if it is opaque.
Texture masked(const Texture& texture, const Texture& mask) {
    Image image = *texture.image;
    const int channel = mask.coverage == Coverage::opaque ? 0 : 3;
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const glm::ivec2 at(glm::i64vec2(x, y) * glm::i64vec2(mask.size) /
                                glm::i64vec2(image.size));
            std::uint8_t& alpha = image.at(x, y).a;
            alpha = static_cast<std::uint8_t>(alpha * mask.image->at(at.x, at.y)[channel] / 255);
        }
    }
    Texture result =
        Texture::from(fmt::format("{} with {}", texture.name, mask.name), std::move(image));
    result.flipbook = texture.flipbook;
    return result;
}

/// Binds the images that materials name. Every one is asked for first, and all are then decoded.
class TextureBinder {
public:
    TextureBinder(Model& model, LoadContext& context) : model_(model), context_(context) {}

    void ask(const Maps& maps) {
        for (const std::string& name :
             {maps.base.name, maps.mask, maps.emissive.name, maps.normals.name}) {
            if (!name.empty() && !name.starts_with('#')) {
                images_.try_emplace(key_of(maps.library, name));
            }
        }
    }

    void decode() {
        std::vector<decltype(images_)::pointer> entries;
        entries.reserve(images_.size());
        for (auto& entry : images_) {
            entries.push_back(&entry);
        }
        parallel_for(context_.executor(), entries.size(), [&](std::size_t i) {
            entries[i]->second = read_sprite(context_, entries[i]->first);
        });
    }

    void bind(const Maps& maps, Material& material) {
        if (std::optional<Texture> base = base_texture(maps, material.name)) {
            material.texture = add(std::move(*base), maps.base);
            // A painted image's alpha often holds gloss, and a full exporter says if it does not.
            const Texture& texture = model_.textures[*material.texture];
            if (is_pixel_art(texture) || !maps.states_illum || !maps.mask.empty()) {
                material.alpha_mode =
                    std::max(material.alpha_mode, alpha_mode_for(texture.coverage));
            }
        }
        MetallicRoughness& surface = material.surface;
        if (const Texture* glow = optional_image(maps.library, maps.emissive.name)) {
            surface.emissive_map = map_of(*glow, maps.emissive, maps.base);
            surface.emissive = surface.emissive == glm::vec3(0) ? glm::vec3(1) : surface.emissive;
        }
        const Texture* normals = optional_image(maps.library, maps.normals.name);
        if (normals != nullptr && (!maps.is_bump || holds_normals(*normals))) {
            Texture linear = *normals;
            linear.color_space = ColorSpace::linear;
            surface.normal_map = map_of(std::move(linear), maps.normals, maps.base);
            surface.normal_map.strength = maps.normals.strength;
        }
    }

private:
    [[nodiscard]] Key key_of(const Key& library, const std::string& name) {
        const auto [entry, is_new] = keys_.try_emplace({library, name});
        if (is_new) {
            entry->second = locate(context_, library, name, "textures/", ".png");
        }
        return entry->second;
    }

    /// Null, with a warning, for an image that the material can do without and that is missing.
    const Texture* optional_image(const Key& library, const std::string& name) {
        if (name.empty() || name.starts_with('#')) {
            return nullptr;
        }
        const Result<Texture>& image = images_.at(key_of(library, name));
        if (!image) {
            context_.report({.severity = Severity::warning,
                             .file = library,
                             .message = fmt::format("{}: {}", name, image.error().message)});
        }
        return image ? &*image : nullptr;
    }

    std::optional<Texture> base_texture(const Maps& maps, std::string_view material) {
        const std::string& name = maps.base.name;
        if (name.starts_with('#')) {
            return Texture::placeholder(name);
        }
        std::optional<Texture> texture;
        if (!name.empty()) {
            texture = context_.or_placeholder(copy_of(images_.at(key_of(maps.library, name))),
                                              fmt::format("material {}", material));
        }
        const Texture* mask = maps.mask == name ? nullptr : optional_image(maps.library, maps.mask);
        if (mask == nullptr || !mask->image || (texture && !texture->image)) {
            return texture;
        }
        const auto [entry, is_new] =
            masked_.try_emplace({texture ? texture->name : "", mask->name});
        if (is_new) {
            or_throw(context_.spend_pixels((texture ? *texture : *mask).image->pixels.size()));
            entry->second = masked(
                texture ? *texture : Texture::from("white", Image::filled(mask->size, Rgba(255))),
                *mask);
        }
        return entry->second;
    }

    TextureMap map_of(Texture texture, const MapSource& source, const MapSource& base) {
        TextureMap map{add(std::move(texture), source)};
        if (source.uv_matrix != base.uv_matrix &&
            std::abs(glm::determinant(base.uv_matrix)) > 1e-12F) {
            map.uv_transform = glm::mat3x2(source.uv_matrix * glm::inverse(base.uv_matrix));
        }
        return map;
    }

    TextureIndex add(Texture texture, const MapSource& source) {
        const Wrap wrap = source.clamps ? Wrap::clamp : Wrap::repeat;
        texture.sampler = {wrap, wrap, is_pixel_art(texture) ? Filter::nearest : Filter::linear};
        const auto [entry, is_new] =
            added_.try_emplace({texture.name, wrap, texture.color_space},
                               static_cast<TextureIndex>(model_.textures.size()));
        if (is_new) {
            model_.textures.push_back(std::move(texture));
        }
        return entry->second;
    }

    Model& model_;
    LoadContext& context_;
    std::map<std::pair<Key, std::string>, Key> keys_;
    std::map<Key, Result<Texture>> images_;
    std::map<std::pair<std::string, std::string>, Texture> masked_;
    std::map<std::tuple<std::string, Wrap, ColorSpace>, TextureIndex> added_;
};

} // namespace

Key locate(const LoadContext& context, const Key& from, std::string_view name,
           std::string_view folder, std::string_view suffix) {
    if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) {
        name = name.substr(1, name.size() - 2);
    }
    const std::size_t colon = name.find(':');
    const bool is_location = colon != std::string_view::npos && colon > 1;
    const std::string_view last_part = name.substr(name.find_last_of("/\\") + 1);
    const std::array candidates{from.sibling(name), Key::located(name, folder, suffix),
                                from.sibling(last_part),
                                from.sibling(fmt::format("textures/{}", last_part)),
                                from.sibling(fmt::format("../textures/{}", last_part))};
    for (const Key& candidate : candidates) {
        or_throw(context.spend(lookup_steps));
        if (std::optional<Key> found = context.packs().find(candidate)) {
            return std::move(*found);
        }
    }
    return candidates[is_location ? 1 : 0];
}

void bind_textures(std::span<const Maps> maps, Model& model, LoadContext& context) {
    TextureBinder binder(model, context);
    for (const Maps& own : maps) {
        binder.ask(own);
    }
    binder.decode();
    for (std::size_t i = 0; i < maps.size(); ++i) {
        binder.bind(maps[i], model.materials[i]);
    }
}

} // namespace cubist::obj
