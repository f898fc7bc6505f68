#include "formats/bbmodel/paints.hpp"

#include "base/failure.hpp"

#include <algorithm>

namespace cubist::bbmodel {

Paints::Paints(const Project& project, std::vector<TextureEntry> textures, ModelBuilder& builder)
    : project_(project), textures_(std::move(textures)), builder_(builder) {
    const TextureChoice rule = project.format.texture_choice;
    is_single_ = rule == TextureChoice::single || project.root["textures"].size() == 0;
    default_ = textures_.empty() ? untextured : 0;
    for (Choice choice = 0; choice < textures_.size(); ++choice) {
        const TextureEntry& entry = textures_[choice];
        by_uuid_.try_emplace(read_text(entry.source["uuid"]), choice);
        if (!is_single_ && entry.source["use_as_default"].boolean(false)) {
            default_ = choice;
        }
        // One that no face uses is kept too, as a skin that a host can swap in.
        if (entry.texture) {
            builder.add_texture(*entry.texture);
        }
    }
    if (rule == TextureChoice::per_face) {
        return;
    }
    if (auto merged = merge_layers(project, textures_)) {
        default_ = textures_.size();
        is_single_ = true;
        textures_.push_back(std::move(*merged));
    }
}

std::optional<Paint> Paints::of_face(const Shape& shape, Json face) {
    const Json reference = face["texture"];
    if (reference.is_present() && !reference) {
        return std::nullopt;
    }
    const Choice choice = choose(shape, reference);
    if (!project_.format.is_java_block) {
        return paint_for({choice, true, 0});
    }
    return paint_for({choice, shape.element["shade"].boolean(true),
                      std::clamp(shape.element["light_emission"].integer(0), 0, 15)});
}

Paints::Choice Paints::referred_to(Json reference, Choice fallback) const {
    if (reference.is_string()) {
        if (const auto found = by_uuid_.find(reference.string()); found != by_uuid_.end()) {
            return found->second;
        }
    }
    const double index = reference.is_number() ? reference.precise_number()
                                               : parse_number(read_text(reference)).value_or(-1);
    const bool exists = index >= 0 && index < static_cast<double>(textures_.size());
    return exists ? static_cast<Choice>(index) : fallback;
}

Paints::Choice Paints::choose(const Shape& shape, Json reference) const {
    if (is_single_) {
        return default_;
    }
    const TextureChoice rule = project_.format.texture_choice;
    return referred_to(rule == TextureChoice::per_group ? shape.group["texture"] : reference,
                       rule == TextureChoice::per_face ? untextured : default_);
}

Paint Paints::paint_for(const Look& look) {
    if (const auto found = paints_.find(look); found != paints_.end()) {
        return found->second;
    }
    const auto [choice, is_shaded, light_level] = look;
    Material material{.name = "untextured",
                      .shading = is_shaded ? Shading::blocky : Shading::unlit,
                      .two_sided = !project_.format.is_java_block,
                      .glow = static_cast<float>(light_level) / 15};
    glm::vec2 canvas = project_.resolution;
    if (choice != untextured) {
        apply_texture(textures_[choice], material);
        canvas = textures_[choice].canvas;
    }
    return paints_[look] = {builder_.add_material(std::move(material)), canvas};
}

void Paints::apply_texture(const TextureEntry& entry, Material& material) {
    Texture texture = entry.texture ? *entry.texture
                                    : project_.context.or_placeholder(copy_of(entry.texture),
                                                                      entry.source.place());
    material.name = texture.name;
    material.alpha_mode = alpha_mode_for(texture.coverage);
    material.texture = builder_.add_texture(std::move(texture));

    const std::string_view mode = read_text(entry.source["render_mode"]);
    if (mode == "additive") {
        material.alpha_mode = AlphaMode::additive;
    } else if (mode == "emissive") {
        // In this mode alpha is not opacity.
        material.alpha_mode = std::min(material.alpha_mode, AlphaMode::cutout);
        material.glow = 1;
    }
    if (const std::string_view sides = read_text(entry.source["render_sides"]);
        sides == "front" || sides == "double") {
        material.two_sided = sides == "double";
    }
}

} // namespace cubist::bbmodel
