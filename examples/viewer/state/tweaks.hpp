#pragma once

#include "state/cast.hpp"

#include <map>
#include <string>

namespace viewer {

/// The morphs, Molang variables and bones that the user has set. They go by name, so they outlast
/// the instances and the model.
class Tweaks {
public:
    explicit Tweaks(const Cast& cast) : cast_(cast) {}

    void set_morph(const std::string& name, float weight);
    void set_variable(const std::string& name, float value);
    void set_bone_visible(const std::string& name, bool visible);

    [[nodiscard]] bool has_morphs() const { return !morphs_.empty(); }
    [[nodiscard]] bool has_variables() const { return !variables_.empty(); }

    /// The weight that the user gave, or else the one in the pose.
    [[nodiscard]] float morph(std::size_t index) const;

    /// Gives the morphs back to the clips.
    void reset_morphs();
    /// Takes effect on new instances: a script's own value cannot be had again.
    void forget_variables() { variables_.clear(); }

    /// Sets them all again, for new instances or a new model.
    void apply() const;

private:
    const Cast& cast_;
    std::map<std::string, float> morphs_;
    std::map<std::string, float> variables_;
    std::map<std::string, bool> bones_;
};

} // namespace viewer
