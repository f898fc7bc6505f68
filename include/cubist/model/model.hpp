#pragma once

#include "cubist/base/bounds.hpp"
#include "cubist/base/limits.hpp"
#include "cubist/base/result.hpp"
#include "cubist/model/bodies.hpp"
#include "cubist/model/controller.hpp"
#include "cubist/model/display.hpp"
#include "cubist/model/flat_mesh.hpp"
#include "cubist/model/material.hpp"
#include "cubist/model/morph.hpp"
#include "cubist/model/rig.hpp"
#include "cubist/model/skeleton.hpp"

#include <memory>
#include <string_view>
#include <vector>

namespace cubist {

/// What every loader gives, whatever the format: right-handed, Y up, one unit a block.
struct Model {
    FlatMesh mesh;
    std::vector<Material> materials;
    std::vector<Texture> textures;
    Skeleton skeleton;
    std::vector<Morph> morphs;
    /// In the order in which the steps run.
    std::vector<RigStep> rig;
    std::vector<RigidBody> bodies;
    std::vector<Constraint> constraints;
    Animations animations;
    Behavior behavior;
    Display display;

    /// The clip of that name. Failing that, `walk` finds `animation.pig.walk`, and `2` the third.
    [[nodiscard]] std::shared_ptr<const Clip> find_clip(std::string_view name) const;
    [[nodiscard]] std::shared_ptr<const Controller> find_controller(std::string_view name) const;
};

/// A model that has passed the validator and can no longer change. Only `freeze` makes one.
class ModelPtr {
public:
    /// Null.
    ModelPtr() = default;

    explicit operator bool() const { return model_ != nullptr; }
    const Model& operator*() const { return *model_; }
    const Model* operator->() const { return model_.get(); }
    [[nodiscard]] const Model* get() const { return model_.get(); }

    /// For caches that must not keep the model alive.
    [[nodiscard]] std::weak_ptr<const Model> weak() const { return model_; }

    bool operator==(const ModelPtr&) const = default;

private:
    friend Result<ModelPtr> freeze(Model model, const Limits& limits);

    std::shared_ptr<const Model> model_;
};

/// The one validator. After it every index is in range, every number finite, and nothing forms a
/// cycle, so later code checks none of that.
[[nodiscard]] Result<ModelPtr> freeze(Model model, const Limits& limits = {});

/// The same checks for what comes without a model.
[[nodiscard]] Result<void> validate(const Animations& animations, const Limits& limits = {});
[[nodiscard]] Result<void> validate(const Texture& texture);

} // namespace cubist
