#include "formats/gltf/materials.hpp"

#include "base/failure.hpp"
#include "loading/steps.hpp"

#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cmath>

namespace cubist::gltf {
namespace {

constexpr std::string_view transform_extension = "KHR_texture_transform";

/// Translation · rotation · scale.
glm::mat3 uv_matrix_of(const Extension& transform) {
    const glm::vec2 scale = transform["scale"].vector(glm::vec2(1));
    const float angle = transform["rotation"].number(0);
    return {scale.x * glm::vec3(std::cos(angle), -std::sin(angle), 0),
            scale.y * glm::vec3(std::sin(angle), std::cos(angle), 0),
            glm::vec3(transform["offset"].vector(glm::vec2(0)), 1)};
}

Wrap wrap_of(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return Wrap::clamp;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

Sampler sampler_of(const tinygltf::Sampler& sampler) {
    const bool is_nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
    return {wrap_of(sampler.wrapS), wrap_of(sampler.wrapT),
            is_nearest ? Filter::nearest : Filter::linear};
}

void read_alpha(const tinygltf::Material& source, const Place& place, Material& material) {
    if (source.alphaMode == "MASK") {
        material.alpha_mode = AlphaMode::cutout;
        material.alpha_cutoff = static_cast<float>(source.alphaCutoff);
    } else if (source.alphaMode == "BLEND") {
        material.alpha_mode = AlphaMode::blend;
    } else if (source.alphaMode != "OPAQUE") {
        place.fail("alphaMode", "expected OPAQUE, MASK or BLEND");
    }
}

/// A metal keeps its colour in the specular factor. Maps are not converted.
void approximate_gloss(const Extension& glossy, Material& material) {
    constexpr float reflectance_of_plastic = 0.04F;
    const auto brightest = [](glm::vec3 color) { return std::max({color.r, color.g, color.b}); };
    const bool has_map = static_cast<bool>(glossy["specularGlossinessTexture"]);
    const glm::vec4 diffuse = glossy["diffuseFactor"].vector(glm::vec4(1));
    const glm::vec3 specular = glossy["specularFactor"].vector(glm::vec3(1));
    const float shine = brightest(specular) - reflectance_of_plastic;
    const bool is_plain = !has_map && !glossy["diffuseTexture"];
    const float metallic =
        is_plain && shine > 0 ? glm::clamp(1 - brightest(diffuse) / shine, 0.0F, 1.0F) : 0;
    material.color = {glm::mix(glm::vec3(diffuse), specular, metallic), diffuse.a};
    material.surface.metallic = metallic;
    material.surface.roughness = 1 - glossy["glossinessFactor"].number(1) * (has_map ? 0.5F : 1);
}

/// Blends what light passes through, and leaves enough to see it by.
void approximate_glass(const Extension& transmission, float metallic, Material& material) {
    const float passing =
        glm::clamp(transmission["transmissionFactor"].number(0) * (1 - metallic), 0.0F, 1.0F);
    if (passing > 0 && !transmission["transmissionTexture"] &&
        material.alpha_mode == AlphaMode::opaque) {
        material.alpha_mode = AlphaMode::blend;
        material.color.a = 1 - 0.75F * passing;
    }
}

} // namespace

template <class Info>
Materials::Slot Materials::slot_of(const Info& info, std::string_view member, const Place& place) {
    const Extension transform(info.extensions, transform_extension, place, member);
    return {info.index, transform["texCoord"].whole(info.texCoord), uv_matrix_of(transform),
            std::string(member)};
}

Materials::Slot Materials::slot_of(const Extension& info) {
    const Extension transform = info["extensions"][transform_extension];
    return {info["index"].whole(-1), transform["texCoord"].whole(info["texCoord"].whole(0)),
            uv_matrix_of(transform), info.path()};
}

std::uint32_t Materials::use(int material, const Place& primitive) {
    const auto [entry, is_new] =
        materials_.try_emplace(material, static_cast<std::uint32_t>(model_.materials.size()));
    if (is_new && material < 0) {
        model_.materials.push_back(read({}, primitive));
    } else if (is_new) {
        const Place place{"materials",
                          primitive.checked(material, document_.materials.size(), "material")};
        model_.materials.push_back(read(document_.materials[place.index], place));
    }
    return entry->second;
}

Material Materials::read(const tinygltf::Material& source, const Place& place) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    Material material{.name = source.name, .shading = Shading::metallic_roughness};
    material.two_sided = source.doubleSided;
    read_alpha(source, place, material);

    MetallicRoughness& surface = material.surface;
    Slot base = slot_of(pbr.baseColorTexture, "pbrMetallicRoughness/baseColorTexture", place);
    material.color = place.vector(pbr.baseColorFactor, "baseColorFactor", glm::vec4(1));
    surface.metallic = static_cast<float>(pbr.metallicFactor);
    surface.roughness = static_cast<float>(pbr.roughnessFactor);
    const Extension glossy(source.extensions, "KHR_materials_pbrSpecularGlossiness", place);
    if (glossy) {
        base = slot_of(glossy["diffuseTexture"]);
        approximate_gloss(glossy, material);
    }
    approximate_glass(Extension(source.extensions, "KHR_materials_transmission", place),
                      pbr.metallicRoughnessTexture.index < 0 ? surface.metallic : 0, material);
    material.texture = use_texture(base, ColorSpace::srgb, place);
    uv_sources_.push_back({base.set, base.transform});

    if (Extension(source.extensions, "KHR_materials_unlit", place)) {
        material.shading = Shading::unlit;
        material.color = glm::convertLinearToSRGB(material.color);
        return material;
    }
    const Extension strength(source.extensions, "KHR_materials_emissive_strength", place);
    surface.emissive = place.vector(source.emissiveFactor, "emissiveFactor", glm::vec3(0)) *
                       strength["emissiveStrength"].number(1);
    const auto map = [&](const auto& info, std::string_view member, ColorSpace space) {
        return map_of(slot_of(info, member, place), space, place);
    };
    surface.metallic_roughness_map =
        map(pbr.metallicRoughnessTexture, "pbrMetallicRoughness/metallicRoughnessTexture",
            ColorSpace::linear);
    surface.normal_map = map(source.normalTexture, "normalTexture", ColorSpace::linear);
    surface.normal_map.strength = static_cast<float>(source.normalTexture.scale);
    surface.emissive_map = map(source.emissiveTexture, "emissiveTexture", ColorSpace::srgb);
    surface.occlusion_map = map(source.occlusionTexture, "occlusionTexture", ColorSpace::linear);
    surface.occlusion_map.strength = static_cast<float>(source.occlusionTexture.strength);
    return material;
}

TextureMap Materials::map_of(const Slot& slot, ColorSpace space, const Place& place) {
    if (slot.texture < 0) {
        return {};
    }
    UvSources& sources = uv_sources_.back();
    TextureMap map;
    if (slot.set == sources.set && slot.transform == sources.transform) {
        map.uv_transform = glm::mat3x2(1);
    } else if (slot.set == sources.set && std::abs(glm::determinant(sources.transform)) > 1e-12F) {
        map.uv_transform = glm::mat3x2(slot.transform * glm::inverse(sources.transform));
    } else if (sources.second_set.value_or(slot.set) == slot.set) {
        sources.second_set = slot.set;
        map.uses_second_uvs = true;
        map.uv_transform = glm::mat3x2(slot.transform);
    } else {
        context_.warn(place.str(slot.member), "left out: a material can use two sets of UVs");
        return {};
    }
    map.texture = use_texture(slot, space, place);
    return map;
}

std::optional<TextureIndex> Materials::use_texture(const Slot& slot, ColorSpace space,
                                                   const Place& place) {
    if (slot.texture < 0) {
        return std::nullopt;
    }
    const Place own{"textures",
                    place.checked(slot.texture, document_.textures.size(), slot.member + "/index")};
    const tinygltf::Texture& source = document_.textures[own.index];
    const int image =
        source.source >= 0
            ? source.source
            : Extension(source.extensions, "EXT_texture_webp", own)["source"].whole(-1);
    if (image < 0) {
        context_.warn(own.str(), "left out: it has no PNG, JPEG or WebP image");
        return std::nullopt;
    }
    const auto [entry, is_new] = textures_.try_emplace(
        {slot.texture, space}, static_cast<TextureIndex>(model_.textures.size()));
    if (is_new) {
        const auto& samplers = document_.samplers;
        const Sampler sampler =
            source.sampler < 0
                ? sampler_of({})
                : sampler_of(samplers[own.checked(source.sampler, samplers.size(), "sampler")]);
        model_.textures.push_back({.sampler = sampler, .color_space = space});
        image_users_[own.checked(image, document_.images.size(), "source")].push_back(
            entry->second);
    }
    return entry->second;
}

Texture Materials::load_image(std::size_t image, const Buffers& buffers) const {
    const Place place{"images", image};
    const Resource& source = document_.images[image];
    const std::string name = source.name.empty() ? fmt::format("image{}", image) : source.name;
    Result<Texture> texture = guarded([&] {
        if (!source.uri) {
            const ByteRange view = buffers.view(source.buffer_view, place, "bufferView");
            buffers.budget().spend(view.size());
            return or_throw(context_.decode_texture(name, view.read().bytes));
        }
        const std::optional<Bytes> data = data_of_uri(*source.uri);
        return or_throw(data ? context_.decode_texture(name, *data)
                             : context_.read_texture(key_of_uri(context_.key(), *source.uri)));
    });
    return context_.or_placeholder(std::move(texture), place.str());
}

void Materials::load_textures(const Buffers& buffers) {
    const std::vector<std::pair<std::size_t, std::vector<TextureIndex>>> images(
        image_users_.begin(), image_users_.end());
    or_throw(context_.spend(images.size() * lookup_steps));
    parallel_for(context_.executor(), images.size(), [&](std::size_t i) {
        Texture loaded = load_image(images[i].first, buffers);
        buffers.budget().spend(loaded.name.size() * images[i].second.size());
        for (const TextureIndex user : images[i].second) {
            loaded.sampler = model_.textures[user].sampler;
            loaded.color_space = model_.textures[user].color_space;
            model_.textures[user] = loaded;
        }
    });
}

} // namespace cubist::gltf
