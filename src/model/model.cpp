#include "cubist/model/model.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <charconv>

namespace cubist {
namespace {

template <class Item>
using Shared = std::vector<std::shared_ptr<const Item>>;

template <class Item>
void merge_by_name(Shared<Item>& items, const Shared<Item>& additions) {
    StringMap<std::size_t> places;
    for (std::size_t i = 0; i < items.size(); ++i) {
        places.emplace(items[i]->name, i);
    }
    for (const auto& addition : additions) {
        const auto [place, is_new] = places.emplace(addition->name, items.size());
        (is_new ? items.emplace_back() : items[place->second]) = addition;
    }
}

template <class Item>
std::shared_ptr<const Item> find_named(const Shared<Item>& items, std::string_view name) {
    auto found = std::ranges::find(items, name, &Item::name);
    if (found == items.end()) {
        const std::string last_part = "." + std::string(name);
        found = std::ranges::find_if(items, [&](const auto& item) {
            return equal_ignoring_case(item->name, name) ||
                   ends_with_ignoring_case(item->name, last_part);
        });
    }
    return found == items.end() ? nullptr : *found;
}

} // namespace

void Animations::merge(const Animations& other) {
    merge_by_name(clips, other.clips);
    merge_by_name(controllers, other.controllers);
}

std::shared_ptr<const Clip> Model::find_clip(std::string_view name) const {
    if (std::shared_ptr<const Clip> clip = find_named(animations.clips, name)) {
        return clip;
    }
    std::size_t index = animations.clips.size();
    const char* end = name.data() + name.size();
    const bool is_index = std::from_chars(name.data(), end, index).ptr == end;
    return is_index && index < animations.clips.size() ? animations.clips[index] : nullptr;
}

std::shared_ptr<const Controller> Model::find_controller(std::string_view name) const {
    return find_named(animations.controllers, name);
}

std::optional<PaletteIndex> FlatMesh::leading_matrix(std::size_t vertex) const {
    if (weights.empty()) {
        return bones.empty() ? std::nullopt : std::optional(bones[vertex]);
    }
    const SkinWeights& skin = weights[vertex];
    glm::length_t heaviest = 0;
    for (glm::length_t i = 1; i < 4; ++i) {
        heaviest = skin.weights[i] > skin.weights[heaviest] ? i : heaviest;
    }
    return skin.matrices[heaviest];
}

std::optional<BoneIndex> Skeleton::find_bone(std::string_view name) const {
    auto found = std::ranges::find(bones, name, &Bone::name);
    if (found == bones.end()) {
        found = std::ranges::find_if(
            bones, [name](const Bone& bone) { return equal_ignoring_case(bone.name, name); });
    }
    return found == bones.end() ? std::nullopt
                                : std::optional(static_cast<BoneIndex>(found - bones.begin()));
}

std::vector<Affine> Skeleton::rest_palette() const {
    std::vector<Affine> palette;
    palette.reserve(palette_size());
    for (const Bone& bone : bones) {
        const Affine local = bone.rest.matrix();
        palette.push_back(bone.parent == no_bone ? local : palette[bone.parent] * local);
    }
    for (const SkinJoint& joint : joints) {
        palette.push_back(palette[joint.bone] * joint.inverse_bind);
    }
    return palette;
}

} // namespace cubist
