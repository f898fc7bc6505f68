#include "state/tweaks.hpp"

namespace viewer {
namespace {

template <class Setter, class Value>
void set_on_all(const Cast& cast, Setter set, std::string_view name, Value value) {
    for (const cubist::Instance instance : cast.instances) {
        if (!(cast.scene.*set)(instance, name, value)) {
            return; // This version of the model lacks the name.
        }
    }
}

} // namespace

void Tweaks::set_morph(const std::string& name, float weight) {
    set_on_all(cast_, &cubist::Scene::set_morph, name, morphs_[name] = weight);
}

void Tweaks::set_variable(const std::string& name, float value) {
    set_on_all(cast_, &cubist::Scene::set_variable, name, variables_[name] = value);
}

void Tweaks::set_bone_visible(const std::string& name, bool visible) {
    set_on_all(cast_, &cubist::Scene::set_bone_visible, name, bones_[name] = visible);
}

float Tweaks::morph(std::size_t index) const {
    if (const auto set = morphs_.find(cast_.model->morphs[index].name); set != morphs_.end()) {
        return set->second;
    }
    const cubist::Result<cubist::PoseView> pose = cast_.scene.pose(cast_.lead());
    return pose && index < pose->morph_weights.size() ? pose->morph_weights[index] : 0;
}

void Tweaks::reset_morphs() {
    for (const auto& [name, weight] : std::exchange(morphs_, {})) {
        set_on_all(cast_, &cubist::Scene::set_morph, name, std::nullopt);
    }
}

void Tweaks::apply() const {
    for (const auto& [name, weight] : morphs_) {
        set_on_all(cast_, &cubist::Scene::set_morph, name, weight);
    }
    for (const auto& [name, value] : variables_) {
        set_on_all(cast_, &cubist::Scene::set_variable, name, value);
    }
    for (const auto& [name, visible] : bones_) {
        set_on_all(cast_, &cubist::Scene::set_bone_visible, name, visible);
    }
}

} // namespace viewer
