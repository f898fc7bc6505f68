#include "base/failure.hpp"
#include "cubist/model/model_builder.hpp"
#include "formats/pmx/sections.hpp"
#include "model/names.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist::pmx {
namespace {

enum class BoneFlag : std::uint16_t {
    tail_is_bone = 0x0001,
    ik = 0x0020,
    local_append = 0x0080,
    append_rotation = 0x0100,
    append_translation = 0x0200,
    fixed_axis = 0x0400,
    local_axes = 0x0800,
    after_physics = 0x1000,
    outside_parent = 0x2000
};

/// A bone as it is stored: in model space, and with the file's own bone numbers.
struct FileBone {
    std::string name;
    glm::vec3 position{0};
    BoneIndex parent = no_bone;
    std::int32_t layer = 0;
    RigStep step;
};

/// `count` is the number of bones in the file.
BoneIndex read_file_bone(PmxReader& reader, std::size_t count) {
    return static_cast<BoneIndex>(reader.reference(IndexKind::bone, count).value_or(no_bone));
}

AngleLimits read_angle_limits(PmxReader& reader) {
    const glm::vec3 first = -reader.direction();
    const glm::vec3 second = -reader.direction();
    return {glm::min(first, second), glm::max(first, second)};
}

std::optional<IkChain> read_ik(PmxReader& reader, std::size_t count) {
    IkChain chain{.effector = read_file_bone(reader, count)};
    const std::size_t iterations = std::max(reader.read<std::int32_t>(), 0);
    const std::size_t limit = reader.context().limits().ik_iterations;
    if (iterations > limit) {
        reader.warn("IK iterations are cut to Limits::ik_iterations",
                    fmt::format("{} to {}", iterations, limit));
    }
    chain.iterations = static_cast<std::uint32_t>(std::min(iterations, limit));
    chain.max_step = std::abs(reader.number());
    std::size_t links = reader.count(2);
    check_limit(links, reader.context().limits().bones, "links of an IK chain", "bones");
    for (; links > 0; --links) {
        IkLink link{read_file_bone(reader, count)};
        if (reader.byte() != 0) {
            link.limits = read_angle_limits(reader);
        }
        if (link.bone != no_bone && link.bone != chain.effector) {
            chain.links.push_back(link);
        }
    }
    if (chain.effector == no_bone || chain.links.empty()) {
        return std::nullopt;
    }
    return chain;
}

FileBone read_bone(PmxReader& reader, std::size_t count) {
    FileBone bone{reader.name(), reader.position(), read_file_bone(reader, count),
                  reader.read<std::int32_t>()};
    const auto has = [flags = reader.read<std::uint16_t>()](BoneFlag flag) {
        return (flags & static_cast<std::uint16_t>(flag)) != 0;
    };
    bone.step.after_physics = has(BoneFlag::after_physics);
    reader.take(has(BoneFlag::tail_is_bone) ? reader.width(IndexKind::bone) : 12);
    if (has(BoneFlag::append_rotation) || has(BoneFlag::append_translation)) {
        const Append append{read_file_bone(reader, count), reader.number(),
                            has(BoneFlag::append_rotation), has(BoneFlag::append_translation),
                            has(BoneFlag::local_append)};
        if (append.source != no_bone) {
            bone.step.append = append;
        }
    }
    // These three only guide an editor.
    reader.take(has(BoneFlag::fixed_axis) ? 12 : 0);
    reader.take(has(BoneFlag::local_axes) ? 24 : 0);
    reader.take(has(BoneFlag::outside_parent) ? 4 : 0);
    if (has(BoneFlag::ik)) {
        bone.step.ik = read_ik(reader, count);
    }
    return bone;
}

/// Keeps the file's order, except that a parent moves ahead of its child. Cuts loops of parents.
std::vector<BoneIndex> places_with_parents_first(PmxReader& reader, std::vector<FileBone>& bones) {
    std::vector<BoneIndex> places(bones.size(), no_bone);
    std::vector<bool> seen(bones.size());
    std::vector<BoneIndex> waiting;
    BoneIndex next_place = 0;
    for (std::size_t start = 0; start < bones.size(); ++start) {
        auto bone = static_cast<BoneIndex>(start);
        for (; bone != no_bone && !seen[bone]; bone = bones[bone].parent) {
            seen[bone] = true;
            waiting.push_back(bone);
        }
        if (bone != no_bone && places[bone] == no_bone) {
            FileBone& last = bones[waiting.back()];
            reader.warn("a bone that is its own ancestor loses its parent", last.name);
            last.parent = no_bone;
        }
        for (; !waiting.empty(); waiting.pop_back()) {
            places[waiting.back()] = next_place++;
        }
    }
    return places;
}

void renumber(RigStep& step, const std::vector<BoneIndex>& places) {
    step.bone = places[step.bone];
    if (step.append) {
        step.append->source = places[step.append->source];
    }
    if (step.ik) {
        step.ik->effector = places[step.ik->effector];
        for (IkLink& link : step.ik->links) {
            link.bone = places[link.bone];
        }
    }
}

} // namespace

void read_bones(PmxReader& reader, Draft& draft) {
    reader.begin("bones");
    const std::size_t count = reader.count(28);
    check_limit(count, std::min<std::size_t>(reader.context().limits().bones, no_bone), "bones",
                "bones");
    std::vector<FileBone> bones;
    bones.reserve(count);
    while (bones.size() < count) {
        bones.push_back(read_bone(reader, count));
        bones.back().step.bone = static_cast<BoneIndex>(bones.size() - 1);
    }
    const auto& places = draft.bone_places = places_with_parents_first(reader, bones);

    // A motion moves only the first bone of a name.
    UniqueNames names;
    draft.model.skeleton.bones.resize(count);
    for (const FileBone& stored : bones) {
        Bone& bone = draft.model.skeleton.bones[places[stored.step.bone]];
        bone.name = names.take(stored.name);
        bone.rest.position = stored.position;
        if (stored.parent != no_bone) {
            bone.parent = places[stored.parent];
            bone.rest.position -= bones[stored.parent].position;
        }
    }

    std::erase_if(bones, [](const FileBone& bone) { return !bone.step.append && !bone.step.ik; });
    std::ranges::sort(bones, {}, [](const FileBone& bone) {
        return std::tuple(bone.step.after_physics, bone.layer, bone.step.bone);
    });
    for (FileBone& bone : bones) {
        renumber(draft.model.rig.emplace_back(std::move(bone.step)), places);
    }
}

} // namespace cubist::pmx
