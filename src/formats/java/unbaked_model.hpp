#pragma once

#include "formats/java/elements.hpp"
#include "formats/java/ids.hpp"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cubist::java {

struct UnbakedModel;
using UnbakedPtr = std::shared_ptr<const UnbakedModel>;

/// An entry of `textures`.
struct TextureVariable {
    std::string name;
    /// A sprite's id, or `#` and another variable's name.
    std::string value;
    bool force_translucent = false;
};

/// The variable in which a chain of `#` links ends. It points into the model that was asked.
struct TextureBinding {
    const TextureVariable* variable = nullptr;
    /// The model that has it.
    const UnbakedModel* owner = nullptr;

    [[nodiscard]] Key sprite() const { return variable->value; }
    [[nodiscard]] Origin origin() const;
};

/// A model that another file names.
struct ModelReference {
    /// Such as `ns:models/item/sword.json`.
    Key file;
    Origin origin;

    /// Reads an id such as `ns:item/sword`, which stands in `holder`.
    [[nodiscard]] static ModelReference read(Json id, const Key& holder);
};

/// An entry of `overrides`. It holds when each property is at least its threshold.
struct Override {
    struct Threshold {
        /// Without `minecraft:`.
        std::string property;
        float least = 0;
    };

    std::vector<Threshold> predicate;
    ModelReference model;
};

/// Reads an entry that stands in `holder`. Throws a `Failure`.
[[nodiscard]] Override read_override(Json json, const Key& holder);

/// A JSON object that is read only when the model is baked.
struct KeptJson {
    JsonDocument document;
    Json json;
    Key file;
};

/// A model file with all that it inherits, before any texture is read.
struct UnbakedModel {
    /// The place is empty unless the model lies inside another.
    Origin origin;
    UnbakedPtr parent;
    std::size_t ancestors = 0;
    /// Its own only, sorted by name. `texture` looks through the parents too.
    std::vector<TextureVariable> variables;
    /// Null if neither it nor a parent has the key.
    std::shared_ptr<const std::vector<Element>> elements;
    Display display{.pivot = glm::vec3(0.5F)};
    bool ambient_occlusion = true;
    /// Those of its own file only, as they are not inherited.
    std::vector<Override> overrides;
    /// Its own object, if that has a `loader`, `transform` or `visibility`.
    std::optional<KeptJson> mod_data;

    /// Whether it is, or descends from, a model such as `item/handheld`.
    [[nodiscard]] bool inherits(const Key& id) const;

    /// Whether its shape is its `layers`, extruded.
    [[nodiscard]] bool is_generated() const;

    /// The nearest variable of that name, not followed, or none.
    [[nodiscard]] std::optional<TextureBinding> variable(std::string_view name) const;

    /// Follows `#` links, and spends steps on that. Nothing if one leads nowhere or round in a
    /// circle.
    [[nodiscard]] std::optional<TextureBinding> texture(const LoadContext& context,
                                                        std::string_view name) const;

    /// `layer0` to `layer4`, up to the first that it lacks.
    [[nodiscard]] std::span<const std::string_view> layers() const;
};

/// Reads the context's own file. This and the functions below throw a `Failure`.
[[nodiscard]] UnbakedModel read_unbaked(LoadContext& context);

/// Reads a model that is written inside another.
[[nodiscard]] UnbakedModel read_unbaked(LoadContext& context, const KeptJson& source);

/// A model of the packs, or else a built-in one, read once a session. If it is absent but may be
/// the game's own, it is `builtin/missing` and a warning.
[[nodiscard]] UnbakedPtr load_unbaked(LoadContext& context, const ModelReference& reference);

/// `builtin/missing`: the chequered cube.
[[nodiscard]] UnbakedPtr missing_model(LoadContext& context);

} // namespace cubist::java
