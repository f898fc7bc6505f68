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

/// Blender names normal maps with `map_Bump`, where other tools name grey height maps.
bool holds_normals(const Texture& texture) {
    if (!texture.image) {
        return false;
    }
    const Rgba middle = texture.image->at(texture.size.x / 2, texture.size.y / 2);
    return middle.r != middle.b || middle.g != middle.b;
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

    void ask(const Definition& definition) {
        const auto& [values, library] = definition;
        for (const std::string& name : {values.diffuse_texname, values.alpha_texname,
                                        values.emissive_texname, normal_name(values)}) {
            if (!name.empty() && !name.starts_with('#')) {
                images_.try_emplace(key_of(library, name));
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

    void bind(const Definition& definition, Material& material) {
        const auto& [values, library] = definition;
        if (!values.diffuse_texname.empty()) {
            material.texture = add(base_texture(values, library), values.diffuse_texopt);
            const Coverage coverage = model_.textures[*material.texture].coverage;
            material.alpha_mode = std::max(material.alpha_mode, alpha_mode_for(coverage));
        }
        MetallicRoughness& surface = material.surface;
        if (const Texture* glow = optional_image(library, values.emissive_texname)) {
            surface.emissive_map = map_of(*glow, values.emissive_texopt, values);
            surface.emissive = surface.emissive == glm::vec3(0) ? glm::vec3(1) : surface.emissive;
        }
        const bool is_bump = values.normal_texname.empty();
        const Texture* normals = optional_image(library, normal_name(values));
        if (normals != nullptr && (!is_bump || holds_normals(*normals))) {
            Texture linear = *normals;
            linear.color_space = ColorSpace::linear;
            const auto& options = is_bump ? values.bump_texopt : values.normal_texopt;
            surface.normal_map = map_of(std::move(linear), options, values);
            surface.normal_map.strength = options.bump_multiplier;
        }
    }

private:
    static const std::string& normal_name(const tinyobj::material_t& values) {
        return values.normal_texname.empty() ? values.bump_texname : values.normal_texname;
    }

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

    Texture base_texture(const tinyobj::material_t& values, const Key& library) {
        const std::string& name = values.diffuse_texname;
        if (name.starts_with('#')) {
            return Texture::placeholder(name);
        }
        Texture texture = context_.or_placeholder(images_.at(key_of(library, name)),
                                                  fmt::format("material {}", values.name));
        const Texture* mask =
            values.alpha_texname == name ? nullptr : optional_image(library, values.alpha_texname);
        if (mask == nullptr || !mask->image || !texture.image) {
            return texture;
        }
        const auto [entry, is_new] = masked_.try_emplace({texture.name, mask->name});
        if (is_new) {
            or_throw(context_.spend_pixels(texture.image->pixels.size()));
            entry->second = masked(texture, *mask);
        }
        return entry->second;
    }

    TextureMap map_of(Texture texture, const tinyobj::texture_option_t& options,
                      const tinyobj::material_t& values) {
        TextureMap map{add(std::move(texture), options)};
        const glm::mat3 base = uv_matrix_of(values.diffuse_texopt);
        if (uv_matrix_of(options) != base && std::abs(glm::determinant(base)) > 1e-12F) {
            map.uv_transform = glm::mat3x2(uv_matrix_of(options) * glm::inverse(base));
        }
        return map;
    }

    TextureIndex add(Texture texture, const tinyobj::texture_option_t& options) {
        constexpr int largest_pixel_art = 256;
        const bool is_pixel_art = std::min(texture.size.x, texture.size.y) <= largest_pixel_art;
        const Wrap wrap = options.clamp ? Wrap::clamp : Wrap::repeat;
        texture.sampler = {wrap, wrap, is_pixel_art ? Filter::nearest : Filter::linear};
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
    const std::size_t colon = name.find(':');
    const bool is_location = colon != std::string_view::npos && colon > 1;
    const std::array candidates{from.sibling(name), Key::located(name, folder, suffix),
                                from.sibling(name.substr(name.find_last_of("/\\") + 1))};
    for (const Key& candidate : candidates) {
        or_throw(context.spend(lookup_steps));
        if (std::optional<Key> found = context.packs().find(candidate)) {
            return std::move(*found);
        }
    }
    return candidates[is_location ? 1 : 0];
}

glm::mat3 uv_matrix_of(const tinyobj::texture_option_t& options) {
    return {{options.scale[0], 0, 0},
            {0, -options.scale[1], 0},
            {options.origin_offset[0], 1 - options.origin_offset[1], 1}};
}

void bind_textures(std::span<const Definition* const> definitions, Model& model,
                   LoadContext& context) {
    TextureBinder binder(model, context);
    for (const Definition* definition : definitions) {
        if (definition != nullptr) {
            binder.ask(*definition);
        }
    }
    binder.decode();
    for (std::size_t i = 0; i < definitions.size(); ++i) {
        if (definitions[i] != nullptr) {
            binder.bind(*definitions[i], model.materials[i]);
        }
    }
}

} // namespace cubist::obj
