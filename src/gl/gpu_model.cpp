#include "gl/gpu_model.hpp"

#include <algorithm>
#include <bit>

namespace cubist::gl {
namespace {

template <class Rows>
void append_rows(std::vector<glm::vec4>& texels, const Rows& rows) {
    const auto flat = std::bit_cast<std::array<glm::vec4, texels_in<Rows>>>(rows);
    texels.insert(texels.end(), flat.begin(), flat.end());
}

/// Levels are weighted by alpha, which would change the colours of an image whose alpha is not
/// used.
Texture made_opaque(Texture texture) {
    if (!texture.image || texture.coverage == Coverage::opaque) {
        return texture;
    }
    Image image = *texture.image;
    for (Rgba& pixel : image.pixels) {
        pixel.a = 255;
    }
    const Texture opaque = Texture::from({}, std::move(image));
    texture.image = opaque.image;
    texture.hash = opaque.hash;
    texture.coverage = opaque.coverage;
    return texture;
}

DrawState state_of(const Material& material, const Pictures& pictures, AlphaMode pass) {
    const AlphaMode mode = material.alpha_mode;
    DrawState state{.key = {pass, material.is_invisible(), !is_see_through(material)},
                    .is_outlined = has_outline(material)};
    state.key.features
        .set(Feature::metallic_roughness, material.shading == Shading::metallic_roughness)
        .set(Feature::toon, material.shading == Shading::toon)
        .set(Feature::two_sided, material.two_sided)
        .set(Feature::cuts, mode != AlphaMode::opaque)
        .set(Feature::blended, mode >= AlphaMode::blend)
        .set(Feature::additive, mode == AlphaMode::additive);
    for (std::size_t slot = 0; slot < pictures.size(); ++slot) {
        if (const auto& [texture, sprite] = pictures[slot]; sprite != nullptr) {
            state.key.images[slot] = sprite->texture.name();
            state.extras.set(slot == 0 ? Feature::flipbooks : Feature::maps,
                             slot > 0 || texture->flipbook.interpolate);
        }
    }
    return state;
}

} // namespace

GpuModel::GpuModel(const Api& api, const Model& model)
    : model_(&model), mesh_(api, model), face_order_(api, model.mesh),
      is_detailed_(std::ranges::any_of(model.materials, is_detailed)) {}

void GpuModel::forget_atlas() {
    sprites_.clear();
    plans_.clear();
}

void GpuModel::refresh(GpuAtlas& atlas, double time) {
    if (!knows_atlas() || has_flipbooks_) {
        own_rows_.clear();
        describe({.materials = model_->materials, .textures = model_->textures}, atlas, time,
                 own_rows_);
    }
}

Picture GpuModel::picture_of(const PoseView& pose, std::optional<TextureIndex> index,
                             bool uses_alpha, GpuAtlas& atlas) {
    if (!index) {
        return {};
    }
    const Texture& texture = pose.textures[*index];
    const Texture& own = model_->textures[*index];
    if (texture.image != own.image || texture.flipbook.grid != own.flipbook.grid) {
        return {&texture, atlas.make_resident(texture)};
    }
    sprites_.resize(model_->textures.size());
    const GpuSprite*& sprite = sprites_[*index][uses_alpha ? 1 : 0];
    if (sprite == nullptr) {
        sprite = atlas.make_resident(uses_alpha ? own : made_opaque(own));
        has_flipbooks_ = has_flipbooks_ || own.flipbook.frames.size() > 1;
    }
    return {&texture, sprite};
}

/// A later pass lies a step nearer to the eye, and so does all from the first glowing part on. Then
/// layers do not flicker even where their triangles differ.
void GpuModel::assign_layers(std::span<const Material> materials) {
    layers_.assign(materials.size(), {});
    AlphaMode toon_pass = AlphaMode::opaque;
    bool has_glowed = false;
    for (const GpuMesh::Part& part : mesh_.parts()) {
        const Material& material = materials[part.source.material];
        AlphaMode pass = material.alpha_mode;
        if (material.shading == Shading::toon && pass != AlphaMode::additive &&
            !material.is_invisible()) {
            const bool outline_blends =
                has_outline(material) && material.toon.colors.outline_color.a < 1;
            pass = toon_pass = std::max(toon_pass, outline_blends ? AlphaMode::blend : pass);
        }
        has_glowed = has_glowed || material.glow > 0;
        layers_[part.source.material] = {pass, 2 * static_cast<int>(pass) + (has_glowed ? 1 : 0)};
    }
}

const DrawPlan& GpuModel::describe(const PoseView& pose, GpuAtlas& atlas, double time,
                                   std::vector<glm::vec4>& rows) {
    assign_layers(pose.materials);
    states_.clear();
    for (const Material& material : pose.materials) {
        Pictures pictures;
        const auto maps = maps_of(material);
        for (std::size_t slot = 0; slot < pictures.size(); ++slot) {
            const bool uses_alpha = slot == 0 ? material.alpha_mode != AlphaMode::opaque
                                              : material.shading == Shading::toon;
            pictures[slot] = picture_of(pose, maps[slot].texture, uses_alpha, atlas);
        }
        const Layer layer = layers_[states_.size()];
        append_rows(rows, material_rows(material, pictures[0], time, layer.lift));
        if (is_detailed_) {
            append_rows(rows, detail_rows(material, pictures, time));
        }
        states_.push_back(state_of(material, pictures, layer.pass));
    }
    const auto known = std::ranges::find(plans_, states_, &DrawPlan::states);
    return known != plans_.end() ? *known : plans_.emplace_back(plan_draws());
}

DrawPlan GpuModel::plan_draws() const {
    DrawPlan plan{plans_.size(), states_};
    for (const GpuMesh::Part& part : mesh_.parts()) {
        const DrawState& state = states_[part.source.material];
        DrawPlan::Draw* last = plan.draws.empty() ? nullptr : &plan.draws.back();
        if (mesh_.vertices_name_materials() && last != nullptr && last->state.key == state.key) {
            last->state.extras |= state.extras;
            last->state.is_outlined = last->state.is_outlined || state.is_outlined;
            last->parts = {last->parts.data(), last->parts.size() + 1};
            last->index_count += part.source.index_count;
            last->material = -1;
        } else {
            plan.draws.push_back({state,
                                  {&part, 1},
                                  part.source.index_count,
                                  static_cast<int>(part.source.material)});
        }
        plan.blends =
            plan.blends || (state.key.pass == AlphaMode::blend && !state.key.is_invisible);
    }
    std::erase_if(plan.draws,
                  [](const DrawPlan::Draw& draw) { return draw.state.key.is_invisible; });
    return plan;
}

} // namespace cubist::gl
