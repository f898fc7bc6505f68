#include "writers/glb_cast.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <set>

namespace cubist::glb {
namespace {

bool moves_by_itself(const Model& model) {
    const Behavior& behavior = model.behavior;
    return !model.rig.empty() || !behavior.cues.empty() || behavior.scale ||
           std::ranges::any_of(model.morphs,
                               [](const Morph& morph) { return !morph.bones.empty(); });
}

bool moves_only_its_bone(const Track& track) {
    return track.channel != Channel::morph && !track.target_is_prefix &&
           !track.ignores_parent_rotation;
}

/// Scripts can read variables that the model's behaviour sets.
bool has_scripts(const Clip& clip, const Behavior& behavior) {
    return !clip.programs.empty() || !behavior.initialize.empty() || !behavior.on_update.empty();
}

} // namespace

Caster::Caster(const Model& model)
    : model_(model), bones_are_independent_(!moves_by_itself(model)) {
    for (std::size_t bone = 0; bone < model.skeleton.bones.size(); ++bone) {
        bones_.emplace(lowercase(model.skeleton.bones[bone].name), static_cast<BoneIndex>(bone));
    }
}

std::optional<Cast> Caster::cast_for(const Clip& clip) const {
    if (!bones_are_independent_ || has_scripts(clip, model_.behavior) ||
        !std::ranges::all_of(clip.tracks, moves_only_its_bone)) {
        return std::nullopt;
    }
    std::set<std::string> names;
    for (const Track& track : clip.tracks) {
        names.insert(lowercase(track.target));
    }
    Model few;
    Cast cast;
    for (const std::string& name : names) {
        for (auto [named, end] = bones_.equal_range(name); named != end; ++named) {
            const Bone& bone = model_.skeleton.bones[named->second];
            few.skeleton.bones.push_back({.name = bone.name, .rest = bone.rest});
            cast.bones.push_back(named->second);
        }
    }
    cast.model = or_throw(freeze(std::move(few)));
    return cast;
}

} // namespace cubist::glb
