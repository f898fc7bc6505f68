#pragma once

#include "cubist/model/model.hpp"

#include <map>
#include <optional>

namespace cubist::glb {

/// The bones that one clip can move, as a model of their own.
struct Cast {
    ModelPtr model;
    /// The whole model's bone for each.
    std::vector<BoneIndex> bones;
};

/// A scene often has a clip for each of its objects, and posing all of it for each would take the
/// square of its size.
class Caster {
public:
    /// Borrows the model.
    explicit Caster(const Model& model);

    /// Nothing if more than the clip's own tracks can have an effect on the pose.
    [[nodiscard]] std::optional<Cast> cast_for(const Clip& clip) const;

private:
    const Model& model_;
    bool bones_are_independent_;
    /// By name in lower case.
    std::multimap<std::string, BoneIndex> bones_;
};

} // namespace cubist::glb
