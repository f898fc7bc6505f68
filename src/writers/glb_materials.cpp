#include "writers/glb_materials.hpp"

#include "base/failure.hpp"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cmath>

namespace cubist::glb {
namespace {

int wrap_code(Wrap wrap) {
    constexpr std::array clamp_repeat_mirror{33071, 10497, 33648};
    return clamp_repeat_mirror[static_cast<std::size_t>(wrap)];
}

Tree describe_sampler(const Sampler& sampler) {
    constexpr int nearest = 9728;
    constexpr int linear = 9729;
    constexpr int trilinear = 9987;
    const bool is_sharp = sampler.filter == Filter::nearest;
    return {{"wrapS", wrap_code(sampler.wrap_u)},
            {"wrapT", wrap_code(sampler.wrap_v)},
            {"magFilter", is_sharp ? nearest : linear},
            {"minFilter", is_sharp ? nearest : trilinear}};
}

/// As translation · rotation · scale, which leaves out any shear.
Tree describe_transform(const glm::mat3x2& matrix) {
    const float angle = std::atan2(-matrix[0].y, matrix[0].x);
    const glm::vec2 down(std::sin(angle), std::cos(angle));
    return {{"offset", list_of(matrix[2])},
            {"rotation", angle},
            {"scale", list_of(glm::vec2(glm::length(matrix[0]), glm::dot(matrix[1], down)))}};
}

} // namespace

glm::vec4 linear_color(glm::vec4 color, const Material& material) {
    color = glm::clamp(color, 0.0F, 1.0F);
    return material.shading == Shading::metallic_roughness
               ? color
               : glm::min(glm::convertSRGBToLinear(color), 1.0F);
}

std::size_t MaterialWriter::use(std::uint32_t material) {
    const auto [entry, is_new] = materials_.try_emplace(material);
    if (is_new) {
        entry->second = file_.add("materials", describe(rest_.materials[material]));
    }
    return entry->second;
}

Tree MaterialWriter::describe(const Material& material) {
    Tree described{{"name", material.name}, {"doubleSided", material.two_sided}};
    if (material.alpha_mode == AlphaMode::cutout) {
        described["alphaMode"] = "MASK";
        described["alphaCutoff"] = std::max(material.alpha_cutoff, 0.0F);
    } else if (material.alpha_mode != AlphaMode::opaque) {
        described["alphaMode"] = "BLEND";
    }

    const MetallicRoughness& surface = material.surface;
    const glm::vec4 color = linear_color(material.color, material);
    Tree& pbr = described["pbrMetallicRoughness"];
    pbr = {{"baseColorFactor", list_of(color)},
           {"metallicFactor", std::clamp(surface.metallic, 0.0F, 1.0F)},
           {"roughnessFactor", std::clamp(surface.roughness, 0.0F, 1.0F)}};
    describe_map({material.texture}, pbr, "baseColorTexture");
    if (material.shading == Shading::unlit || material.glow >= 1) {
        file_.extension(described, "KHR_materials_unlit");
        return described;
    }
    describe_map(surface.metallic_roughness_map, pbr, "metallicRoughnessTexture");
    describe_map(surface.normal_map, described, "normalTexture", "scale");
    TextureMap occlusion = surface.occlusion_map;
    occlusion.strength = std::clamp(occlusion.strength, 0.0F, 1.0F);
    describe_map(occlusion, described, "occlusionTexture", "strength");
    describe_emission(material, color, described);
    return described;
}

void MaterialWriter::describe_emission(const Material& material, glm::vec3 color, Tree& described) {
    const bool glows = material.glow > 0;
    const glm::vec3 light =
        glows ? color * material.glow : glm::max(material.surface.emissive, 0.0F);
    if (light == glm::vec3(0)) {
        return;
    }
    const float strength = std::max({light.r, light.g, light.b, 1.0F});
    described["emissiveFactor"] = list_of(light / strength);
    if (strength > 1) {
        file_.extension(described, "KHR_materials_emissive_strength")["emissiveStrength"] =
            strength;
    }
    describe_map(glows ? TextureMap{material.texture} : material.surface.emissive_map, described,
                 "emissiveTexture");
}

void MaterialWriter::describe_map(const TextureMap& map, Tree& owner, const char* member,
                                  const char* strength) {
    if (!map.texture || !rest_.textures[*map.texture].image) {
        return;
    }
    Tree& described = owner[member];
    described["index"] = use_texture(*map.texture);
    if (map.uses_second_uvs) {
        described["texCoord"] = 1;
    }
    if (map.uv_transform != glm::mat3x2(1)) {
        file_.extension(described, "KHR_texture_transform") = describe_transform(map.uv_transform);
    }
    if (strength != nullptr) {
        described[strength] = map.strength;
    }
}

std::size_t MaterialWriter::use_texture(TextureIndex index) {
    if (const auto known = textures_.find(index); known != textures_.end()) {
        return known->second;
    }
    const Texture& texture = rest_.textures[index];
    const glm::ivec2 grid = texture.flipbook.grid;
    const auto [image, is_new_image] = image_indices_.try_emplace(
        {texture.hash, grid.x, grid.y, texture.flipbook.at(0).cell}, images_.size());
    if (is_new_image) {
        images_.push_back(&texture);
    }
    const auto [sampler, is_new_sampler] = samplers_.try_emplace(
        {texture.sampler.wrap_u, texture.sampler.wrap_v, texture.sampler.filter}, samplers_.size());
    if (is_new_sampler) {
        file_.add("samplers", describe_sampler(texture.sampler));
    }
    return textures_[index] =
               file_.add("textures", {{"source", image->second}, {"sampler", sampler->second}});
}

void MaterialWriter::write_images(Executor& executor) {
    std::vector<Bytes> encoded(images_.size());
    parallel_for(executor, images_.size(), [&](std::size_t i) {
        encoded[i] = or_throw(encode_png(images_[i]->first_frame()));
    });
    for (std::size_t i = 0; i < images_.size(); ++i) {
        file_.add("images", {{"name", images_[i]->name},
                             {"mimeType", "image/png"},
                             {"bufferView", file_.add_view(encoded[i])}});
    }
}

} // namespace cubist::glb
