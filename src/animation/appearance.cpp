#include "animation/appearance.hpp"

#include <algorithm>
#include <utility>

namespace cubist {
namespace {

template <class Value>
void apply_offset(Value& value, Value offset, float weight, bool multiplies) {
    value = multiplies ? value * glm::mix(Value(1), offset, weight) : value + weight * offset;
}

void apply_offset(Material& material, const MaterialOffset& offset, float weight) {
    ToonColors& toon = material.toon.colors;
    const auto apply = [&](auto ToonColors::*... members) {
        (apply_offset(toon.*members, offset.toon.*members, weight, offset.multiplies), ...);
    };
    apply_offset(material.color, offset.color, weight, offset.multiplies);
    apply(&ToonColors::specular, &ToonColors::shininess, &ToonColors::ambient,
          &ToonColors::outline_color, &ToonColors::outline_width, &ToonColors::texture_tint,
          &ToonColors::sphere_tint, &ToonColors::ramp_tint);
}

void apply_offsets(std::span<Material> materials, const Morph& morph, float weight,
                   bool multiplying) {
    for (const MaterialOffset& offset : morph.materials) {
        if (offset.multiplies != multiplying) {
            continue;
        }
        for (Material& material :
             offset.material ? materials.subspan(*offset.material, 1) : materials) {
            apply_offset(material, offset, weight);
        }
    }
}

/// A flip morph's range of weights is shared out evenly: nothing first, and then each link.
std::span<const MorphLink> picked_link(const Morph& morph, float weight) {
    const auto count = static_cast<float>(morph.links.size());
    const float place = std::min(std::floor((count + 1) * weight), count);
    return place >= 1 ? std::span(morph.links).subspan(static_cast<std::size_t>(place) - 1, 1)
                      : std::span<const MorphLink>();
}

void offset_bones(const Morph& morph, float weight, Channels pose) {
    for (const BoneOffset& offset : morph.bones) {
        pose.of(offset.bone, Channel::position) += glm::vec4(weight * offset.position, 0);
        glm::vec4& orientation = pose.of(offset.bone, Channel::orientation);
        orientation = as_vector(glm::slerp(no_rotation, offset.rotation, weight) *
                                as_quaternion(orientation));
    }
}

} // namespace

void Appearance::update(const BoundModel& bound, const Customization* host, Channels pose,
                        ScriptScope& scope) {
    weigh_morphs(bound, host, pose);
    hide_bones(bound, host, scope);
    paint(bound, scope);
    ik_switches.resize(bound.layout().switches);
    for (std::size_t step = 0; step < ik_switches.size(); ++step) {
        ik_switches[step] = pose[bound.layout().of_switch(step)].x;
    }
}

void Appearance::weigh_morphs(const BoundModel& bound, const Customization* host, Channels pose) {
    morph_weights.resize(bound.layout().morphs);
    for (std::size_t morph = 0; morph < morph_weights.size(); ++morph) {
        morph_weights[morph] = pose[bound.layout().of_morph(morph)].x;
    }
    if (host != nullptr) {
        for (const auto& [morph, weight] : host->morph_weights.by_index) {
            morph_weights[morph] = weight;
        }
    }
    for (const std::uint32_t index : bound.morph_order) {
        const float weight = morph_weights[index];
        if (weight == 0) {
            continue;
        }
        const Morph& morph = bound.model->morphs[index];
        for (const MorphLink& link :
             morph.picks_one_link ? picked_link(morph, weight) : morph.links) {
            morph_weights[link.morph] += link.weight * (morph.picks_one_link ? 1 : weight);
        }
        offset_bones(morph, weight, pose);
    }
}

void Appearance::hide_bones(const BoundModel& bound, const Customization* host,
                            ScriptScope& scope) {
    const std::vector<Bone>& bones = bound.model->skeleton.bones;
    hidden_bones.resize(bones.size());
    const auto show = [this](std::size_t bone, bool visible) {
        hidden_bones[bone] = visible ? 0 : 1;
    };
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        show(bone, bones[bone].visible);
    }
    for (std::size_t rule = 0; rule < bound.visibility.size(); ++rule) {
        show(bound.model->behavior.visibility[rule].bone, scope.run(bound.visibility[rule]) != 0);
    }
    if (host != nullptr) {
        for (const auto& [bone, visible] : host->visibility.by_index) {
            show(bone, visible);
        }
    }
    if (std::ranges::count(hidden_bones, 1) == 0) {
        hidden_bones.clear();
    }
    for (std::size_t bone = 0; bone < hidden_bones.size(); ++bone) {
        if (bound.parents[bone] != no_bone) {
            hidden_bones[bone] |= hidden_bones[bound.parents[bone]];
        }
    }
}

void Appearance::paint(const BoundModel& bound, ScriptScope& scope) {
    const Model& model = *bound.model;
    // Once an instance has materials of its own it keeps them, so that later frames allocate
    // nothing.
    bool is_fresh = false;
    const auto start_from_model = [&] {
        if (!std::exchange(is_fresh, true)) {
            materials = model.materials;
        }
    };
    if (!materials.empty()) {
        start_from_model();
    }

    for (std::size_t i = 0; i < bound.texture_choices.size() && !model.textures.empty(); ++i) {
        const auto last = static_cast<float>(model.textures.size() - 1);
        const auto texture =
            static_cast<TextureIndex>(std::clamp(scope.run(bound.texture_choices[i]), 0.0F, last));
        const std::uint32_t material = model.behavior.textures[i].material;
        if (is_fresh || model.materials[material].texture != texture) {
            start_from_model();
            materials[material].texture = texture;
        }
    }
    // A swapped texture may have holes where the model's own has none.
    for (std::size_t index = 0; !textures.empty() && index < model.materials.size(); ++index) {
        const Material& material = (is_fresh ? materials : model.materials)[index];
        const AlphaMode needed = material.texture && textures[*material.texture].image !=
                                                         model.textures[*material.texture].image
                                     ? alpha_mode_for(textures[*material.texture].coverage)
                                     : AlphaMode::opaque;
        if (needed > material.alpha_mode) {
            start_from_model();
            materials[index].alpha_mode = needed;
        }
    }
    for (const bool multiplying : {true, false}) {
        for (std::size_t morph = 0; morph < morph_weights.size(); ++morph) {
            if (morph_weights[morph] != 0 && !model.morphs[morph].materials.empty()) {
                start_from_model();
                apply_offsets(materials, model.morphs[morph], morph_weights[morph], multiplying);
            }
        }
    }
}

void Appearance::retexture(const Model& model, const Customization& host) {
    textures = host.textures.by_index.empty() ? std::vector<Texture>() : model.textures;
    for (const auto& [index, texture] : host.textures.by_index) {
        textures[index] = texture;
    }
}

} // namespace cubist
