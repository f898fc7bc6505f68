#include "animation/target_index.hpp"

#include "base/text.hpp"

namespace cubist {

TargetIndex::TargetIndex(const Model& model)
    : layout_{model.skeleton.bones.size(), model.morphs.size(), model.rig.size()} {
    const auto add = [](Names& names, std::string_view name, std::size_t index) {
        names.emplace(lowercase(name), Entry{name, index});
    };
    rest_.reserve(layout_.size());
    for (std::size_t index = 0; index < layout_.bones; ++index) {
        const Bone& bone = model.skeleton.bones[index];
        add(bones_, bone.name, index);
        rest_.insert(rest_.end(), {{bone.rest.position, 0},
                                   {bone.rest.angles, 0},
                                   as_vector(bone.rest.orientation),
                                   {bone.rest.scale, 0}});
    }
    for (std::size_t index = 0; index < layout_.morphs; ++index) {
        add(morphs_, model.morphs[index].name, index);
        rest_.emplace_back(model.morphs[index].rest_weight, 0, 0, 0);
    }
    for (std::size_t index = 0; index < layout_.switches; ++index) {
        const RigStep& step = model.rig[index];
        add(switches_, model.skeleton.bones[step.bone].name, index);
        rest_.emplace_back(step.ik && step.ik->enabled ? 1 : 0, 0, 0, 0);
    }
}

std::vector<std::size_t> TargetIndex::matches(const Names& names, const Track& track) {
    // More namesakes than this are no real model's, and would multiply a clip's size.
    constexpr std::size_t most_matches = 64;
    const std::string wanted = lowercase(track.target);
    std::vector<std::size_t> exact;
    std::vector<std::size_t> loose;
    for (auto entry = names.lower_bound(wanted);
         entry != names.end() && exact.size() + loose.size() < most_matches &&
         (track.target_is_prefix ? entry->first.starts_with(wanted) : entry->first == wanted);
         ++entry) {
        (entry->second.name == track.target ? exact : loose).push_back(entry->second.index);
    }
    return exact.empty() ? loose : exact;
}

std::vector<std::size_t> TargetIndex::channels_of(const Track& track) const {
    std::vector<std::size_t> channels;
    if (track.channel == Channel::morph) {
        for (const std::size_t morph : matches(morphs_, track)) {
            channels.push_back(layout_.of_morph(morph));
        }
    } else if (track.channel == Channel::ik_switch) {
        for (const std::size_t step : matches(switches_, track)) {
            channels.push_back(layout_.of_switch(step));
        }
    } else {
        for (const std::size_t bone : matches(bones_, track)) {
            channels.push_back(ChannelLayout::of_bone(bone, track.channel));
        }
    }
    return channels;
}

} // namespace cubist
