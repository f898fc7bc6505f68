#include "animation/customization.hpp"

#include <algorithm>

namespace cubist {
namespace {

template <class Index, class Value, class Named>
void follow_names(std::map<Index, Value>& changes, const std::vector<Named>& from,
                  const std::vector<Named>& to) {
    std::map<Index, Value> moved;
    for (auto& [index, value] : changes) {
        const auto namesake = std::ranges::find(to, from[index].name, &Named::name);
        if (namesake != to.end()) {
            moved.emplace(static_cast<Index>(namesake - to.begin()), std::move(value));
        }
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
