#include "gl/gpu_model.hpp"

#include <algorithm>

namespace cubist::gl {
namespace {

MaterialRows rows_of(const Material& material, const Texture* texture, const Sprite* sprite,
                     double time) {
    MaterialRows rows{.color = material.color};
    if (material.shading == Shading::toon) {
        // As under MikuMikuDance's default light.
        const glm::vec3 lit = 0.6F * glm::vec3(material.color) + material.toon.colors.ambient;
        rows.color = {glm::min(lit, 1.0F), material.color.a};
    }
    unsigned flags = static_cast<unsigned>(material.shading) << 5U;
    int page = 0;
    if (sprite != nullptr) {
        const Flipbook::Moment moment = texture->flipbook.at(time);
        const Sprite::Cell& cell = sprite->cells[moment.cell];
        const Sprite::Cell& next = sprite->cells[moment.next_cell];
        const Sampler& sampler = texture->sampler;
        rows.cell = glm::vec4(cell.corner, texture->cell_size());
        rows.next_cell = glm::vec4(next.corner, next.page, moment.blend);
        page = cell.page;
        flags |= static_cast<unsigned>(sampler.wrap_u) |
                 static_cast<unsigned>(sampler.wrap_v) << 2U |
                 static_cast<unsigned>(sampler.filter) << 4U;
    }
    rows.style = glm::vec4(page, flags, material.alpha_cutoff, material.glow);
    return rows;
}

} // namespace

void GpuModel::forget_atlas() {
    sprites_.clear();
    plans_.clear();
}

void GpuModel::refresh(GpuAtlas& atlas, double time) {
    if (plans_.empty() || has_flipbooks_) {
        own_rows_.clear();
        describe({.materials = model_->materials, .textures = model_->textures}, atlas, time,
                 own_rows_);
    }
}

const Sprite* GpuModel::sprite_of(const Texture& texture, TextureIndex index, GpuAtlas& atlas) {
    const Texture& own = model_->textures[index];
    if (texture.image != own.image || texture.flipbook.grid != own.flipbook.grid) {
        return atlas.make_resident(texture);
    }
    sprites_.resize(model_->textures.size());
    if (sprites_[index] == nullptr) {
        sprites_[index] = atlas.make_resident(own);
        has_flipbooks_ = has_flipbooks_ || own.flipbook.frames.size() > 1;
    }
    return sprites_[index];
}

const DrawPlan& GpuModel::describe(const PoseView& pose, GpuAtlas& atlas, double time,
                                   std::vector<MaterialRows>& rows) {
    states_.clear();
    for (const Material& material : pose.materials) {
        const Texture* texture = material.texture ? &pose.textures[*material.texture] : nullptr;
        const Sprite* sprite =
            texture != nullptr ? sprite_of(*texture, *material.texture, atlas) : nullptr;
        rows.push_back(rows_of(material, texture, sprite, time));
        states_.push_back({.pass = material.alpha_mode,
                           .two_sided = material.two_sided,
                           .is_invisible = material.is_invisible(),
                           .blends_frames = sprite != nullptr && texture->flipbook.interpolate,
                           .alone = sprite != nullptr && sprite->stands_alone ? sprite : nullptr});
    }
    const auto known = std::ranges::find(plans_, states_, &DrawPlan::states);
    return known != plans_.end() ? *known : plans_.emplace_back(plan_draws());
}

DrawPlan GpuModel::plan_draws() const {
    // One material that blends its frames makes all pay for it, rather than split a draw.
    const bool blends_frames = std::ranges::any_of(states_, &DrawState::blends_frames);
    DrawPlan plan{plans_.size(), states_};
    for (const MeshPart& part : mesh_.parts()) {
        DrawState state = states_[part.material];
        state.blends_frames = blends_frames;
        DrawPlan::Draw* last = plan.draws.empty() ? nullptr : &plan.draws.back();
        if (mesh_.vertices_name_materials() && last != nullptr && last->state == state) {
            last->index_count += part.index_count;
            last->material = -1;
        } else {
            plan.draws.push_back(
                {state, part.first_index, part.index_count, static_cast<int>(part.material)});
        }
    }
    std::erase_if(plan.draws, [](const DrawPlan::Draw& draw) { return draw.state.is_invisible; });
    return plan;
}

} // namespace cubist::gl
