#include "formats/obj/materials.hpp"

#include "base/failure.hpp"
#include "formats/obj/lines.hpp"
#include "formats/obj/mtl.hpp"

#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace cubist::obj {
namespace {

glm::vec3 linear_color(const float* srgb) {
    return glm::convertSRGBToLinear(glm::clamp(glm::make_vec3(srgb), 0.0F, 1.0F));
}

/// Editors in which a texture replaces the colour write their default beside it: black from Maya
/// and Cinema 4D, and a grey from 3ds Max and Blender, which also write `illum`.
bool has_leftover_color(const tinyobj::material_t& values) {
    const auto is_grey = [&values](float level) {
        return glm::distance(glm::make_vec3(values.diffuse), glm::vec3(level)) < 1e-3F;
    };
    return is_grey(0) || (values.illum > 0 && (is_grey(0.588F) || is_grey(0.64F) || is_grey(0.8F)));
}

Material untextured(const tinyobj::material_t& values) {
    Material material{.name = values.name, .shading = Shading::metallic_roughness};
    glm::vec3 color = linear_color(values.diffuse);
    if (!values.diffuse_texname.empty() && has_leftover_color(values)) {
        color = glm::vec3(1);
    }
    material.color = {color, std::clamp(values.dissolve, 0.0F, 1.0F)};
    material.alpha_mode = material.color.a < 1 ? AlphaMode::blend : AlphaMode::opaque;
    material.surface.emissive = linear_color(values.emission);
    material.surface.metallic = std::clamp(values.metallic, 0.0F, 1.0F);
    // The inverse of what Blender writes for a roughness.
    const float from_exponent = 1 - std::sqrt(std::clamp(values.shininess / 1000, 0.0F, 1.0F));
    material.surface.roughness =
        values.roughness < 0 ? from_exponent : std::min(values.roughness, 1.0F);
    return material;
}

MapSource source_of(const std::string& name, const tinyobj::texture_option_t& options) {
    const glm::mat3 uv_matrix{{options.scale[0], 0, 0},
                              {0, -options.scale[1], 0},
                              {options.origin_offset[0], 1 - options.origin_offset[1], 1}};
    return {name, uv_matrix, options.clamp, options.bump_multiplier};
}

Maps maps_of(const tinyobj::material_t& values, const Key& library) {
    const bool is_bump = values.normal_texname.empty();
    return {library,
            source_of(values.diffuse_texname, values.diffuse_texopt),
            values.alpha_texname,
            source_of(values.emissive_texname, values.emissive_texopt),
            is_bump ? source_of(values.bump_texname, values.bump_texopt)
                    : source_of(values.normal_texname, values.normal_texopt),
            is_bump,
            values.illum > 0};
}

} // namespace

void Materials::add_libraries(std::string_view names, const std::string& place) {
    if (!statements_.emplace(names).second) {
        return;
    }
    const auto add = [&](std::string_view name) {
        const Key named = locate(context_, context_.key(), name, "models/", ".mtl");
        // People rename a model and its library together.
        const std::optional<Key> namesake =
            context_.packs().contains(named) ? std::nullopt
                                             : context_.packs().find(context_.key().sibling(
                                                   fmt::format("{}.mtl", context_.key().stem())));
        add_library(namesake.value_or(named), place);
    };
    // The statement may list several files, but far more often names one that has spaces.
    if (!context_.packs().contains(context_.key().sibling(names))) {
        std::string lower = lowercase(names);
        std::ranges::replace(lower, '\t', ' ');
        std::size_t start = 0;
        for (std::size_t end = 0; (end = lower.find(".mtl ", start)) != std::string::npos;
             start = end + 5) {
            add(trimmed(names.substr(start, end + 4 - start)));
        }
        names = trimmed(names.substr(start));
    }
    add(names);
}

void Materials::add_library(const Key& key, const std::string& place) {
    const auto [library, is_new] = libraries_.insert(key);
    if (!is_new) {
        return;
    }
    check_limit(libraries_.size(), context_.limits().list_entries, "material libraries",
                "list_entries");
    Result<File> file = context_.packs().read(key);
    if (!file) {
        misses_library_ = true;
        context_.warn(place, fmt::format("{}: {}", key.str(), file.error().message));
        return;
    }
    split_mtl(std::move(file->bytes), [this, source = &*library](std::string_view name,
                                                                 std::string_view statements) {
        sources_.try_emplace(std::string(name), statements, source);
        if (without_remark(name) != name) {
            full_names_.try_emplace(std::string(without_remark(name)), name);
        }
        check_limit(sources_.size(), context_.limits().list_entries, "materials", "list_entries");
    });
}

std::uint32_t Materials::use(std::string_view name, const std::string& place) {
    if (!sources_.contains(name)) {
        name = without_remark(name);
        const auto full = sources_.contains(name) ? full_names_.end() : full_names_.find(name);
        name = full == full_names_.end() ? name : full->second;
    }
    if (const auto known = indices_.find(name); known != indices_.end()) {
        return known->second;
    }
    check_limit(maps_.size() + 1, context_.limits().list_entries, "materials", "list_entries");
    if (const auto source = sources_.find(name); source != sources_.end()) {
        const auto& [statements, library] = source->second;
        const tinyobj::material_t values = parse_material(name, statements);
        model_.materials.push_back(untextured(values));
        maps_.push_back(maps_of(values, *library));
    } else {
        // Blender writes these for a face without a material.
        const bool means_none = name.empty() || name == "(null)" || name == "None";
        if (!means_none && !misses_library_) {
            context_.warn(place, fmt::format("no material library defines \"{:.100}\"", name));
        }
        model_.materials.push_back(
            {.name = std::string(name), .shading = Shading::metallic_roughness});
        maps_.emplace_back();
    }
    uv_transforms_.emplace_back(maps_.back().base.uv_matrix);
    return indices_[std::string(name)] = static_cast<std::uint32_t>(maps_.size() - 1);
}

} // namespace cubist::obj
