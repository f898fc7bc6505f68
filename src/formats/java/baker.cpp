#include "formats/java/baker.hpp"

#include "base/failure.hpp"

#include <fmt/format.h>

namespace cubist::java {

Paint paint_with(TexturePtr texture, bool force_translucent) {
    const AlphaMode mode = force_translucent ? AlphaMode::blend : alpha_mode_for(texture->coverage);
    return {.texture = std::move(texture), .alpha_mode = mode};
}

void check_face_count(std::size_t faces, const Limits& limits) {
    check_limit(4 * faces, limits.vertices, "vertices", "vertices");
    check_limit(faces, all_directions.size() * limits.list_entries, "faces", "list_entries");
}

void Baker::add_shape() {
    if (model_.elements) {
        add_elements();
    } else if (model_.is_generated()) {
        add_layers();
    }
}

void Baker::check_shape() {
    if (model_.elements) {
        add_elements();
    } else if (model_.is_generated()) {
        for (const std::string_view layer : model_.layers()) {
            std::ignore = paint_of(layer);
        }
    }
}

void Baker::add_elements() {
    std::size_t faces = 0;
    for (const Element& element : *model_.elements) {
        faces += element.faces.size();
    }
    check_face_count(faces, context_.limits());
    or_throw(context_.spend(2 * (model_.elements->size() + faces)));
    baked_.faces.reserve(faces);
    for (const Element& element : *model_.elements) {
        const Affine placement = element.placement();
        for (const Face& face : element.faces) {
            add_face(element, placement, face);
        }
    }
}

BakedFace* Baker::add_face(const Element& element, const Affine& placement, const Face& face) {
    const Quad quad =
        cube_face(element.from, element.to, face.side, face.uv / pixels_a_block, face.quarter_turns)
            .transformed(placement);
    BakedFace* baked = add_quad(quad, 0);
    if (baked == nullptr) {
        return nullptr;
    }
    if (!last_paint_ || last_variable_ != face.texture ||
        baked_.paints[*last_paint_].light != face.light ||
        baked_.paints[*last_paint_].shade != element.shade) {
        Paint paint = paint_of(face.texture);
        paint.shade = element.shade;
        paint.light = face.light;
        last_paint_ = add_paint(paint);
        last_variable_ = face.texture;
    }
    baked->paint = *last_paint_;
    baked->side = face.side;
    baked->cull = face.cull;
    baked->tint_index = face.tint_index;
    baked->color = face.color;
    return baked;
}

Paint Baker::paint_of(std::string_view variable) {
    const std::optional<TextureBinding> binding = model_.texture(context_, variable);
    if (constexpr std::size_t most_listed = 32; !binding && unresolved_.size() < most_listed) {
        unresolved_.emplace(variable);
    }
    Paint& paint = variable_paints_[binding ? binding->variable : nullptr];
    if (!paint.texture) {
        const auto origin = [&] { return binding ? binding->origin() : model_.origin; };
        paint = paint_with(load_sprite(context_, binding ? binding->sprite() : "missingno", origin),
                           binding && binding->variable->force_translucent);
    }
    return paint;
}

std::uint32_t Baker::add_paint(const Paint& paint) {
    const auto [entry, is_new] =
        paint_places_.try_emplace(paint, static_cast<std::uint32_t>(baked_.paints.size()));
    if (is_new) {
        baked_.paints.push_back(paint);
    }
    return entry->second;
}

void Baker::check_unseen_textures() {
    if (model_.texture(context_, "particle")) {
        std::ignore = paint_of("particle");
    }
    if (!model_.inherits("builtin/missing")) {
        return;
    }
    for (const UnbakedModel* step = &model_; step != nullptr; step = step->parent.get()) {
        for (const TextureVariable& variable : step->variables) {
            if (model_.texture(context_, variable.name)) {
                std::ignore = paint_of(variable.name);
            }
        }
    }
}

void Baker::report_unresolved(Severity severity) const {
    if (!unresolved_.empty()) {
        const Origin textures{model_.origin.file, model_.origin.place + "/textures"};
        context_.report(textures.diagnostic(
            severity, fmt::format("no texture for #{}", fmt::join(unresolved_, ", #"))));
    }
}

BakedFace* Baker::add_quad(const Quad& quad, std::uint32_t paint) {
    const glm::vec3 normal = quad.normal();
    if (normal == glm::vec3(0)) {
        return nullptr;
    }
    BakedFace& face = baked_.faces.emplace_back();
    for (std::size_t corner = 0; corner < 4; ++corner) {
        face.corners[corner] = {quad.positions[corner], normal, quad.uvs[corner]};
    }
    face.paint = paint;
    return &face;
}

void Baker::add_layers() {
    const Affine to_slab =
        Affine::compose({0, 0, 7.5F / pixels_a_block}, no_rotation, {1, 1, 1 / pixels_a_block});
    int tint_index = 0;
    for (const std::string_view layer : model_.layers()) {
        const Paint paint = paint_of(layer);
        const std::uint32_t place = add_paint(paint);
        const Texture& texture = *paint.texture;
        or_throw(context_.spend(steps_to_extrude(texture)));
        const std::vector<Quad> quads = extrude(texture, context_.limits());
        check_face_count(baked_.faces.size() + quads.size(), context_.limits());
        or_throw(context_.spend(4 * quads.size()));
        for (const Quad& quad : quads) {
            if (BakedFace* face = add_quad(quad.transformed(to_slab), place)) {
                face->tint_index = tint_index;
            }
        }
        ++tint_index;
    }
}

} // namespace cubist::java
