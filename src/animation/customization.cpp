#include "animation/customization.hpp"

#include <algorithm>

namespace cubist {
namespace {

template <class Value, class Named>
void follow_names(Changes<Value>& changes, const std::vector<Named>& from,
                  const std::vector<Named>& to) {
    Changes<Value> moved;
    const auto move_by_name = [&](const std::string& name, Value& value) {
        const auto namesake = std::ranges::find(to, name, &Named::name);
        if (namesake == to.end()) {
            moved.waiting.emplace(name, std::move(value));
        } else {
            moved.by_index.emplace(namesake - to.begin(), std::move(value));
        }
    };
    const auto is_renamed_texture = [&](std::size_t index) {
        return std::is_same_v<Named, Texture> &&
               std::ranges::count(to, from[index].name, &Named::name) == 0 &&
               std::ranges::count(from, to[index].name, &Named::name) == 0;
    };
    for (auto& [index, value] : changes.by_index) {
        const std::string& name = from[index].name;
        if (index < to.size() && (to[index].name == name || is_renamed_texture(index))) {
            moved.by_index.emplace(index, std::move(value));
        } else {
            move_by_name(name, value);
        }
    }
    for (auto& [name, value] : changes.waiting) {
        move_by_name(name, value);
    }
    changes = std::move(moved);
}

} // namespace

void Customization::rebind(const Model& from, const Model& to) {
    follow_names(bones, from.skeleton.bones, to.skeleton.bones);
    follow_names(visibility, from.skeleton.bones, to.skeleton.bones);
    follow_names(morph_weights, from.morphs, to.morphs);
    follow_names(textures, from.textures, to.textures);
}

} // namespace cubist
