#pragma once

#include "formats/java/baked_model.hpp"
#include "formats/java/unbaked_model.hpp"

#include <map>
#include <set>
#include <string_view>

namespace cubist::java {

/// Turns one model's elements into faces, reading each texture once.
class Baker {
public:
    /// Adds to `baked`. Both models must outlive the baker.
    Baker(LoadContext& context, const UnbakedModel& model, BakedModel& baked)
        : context_(context), model_(model), baked_(baked) {}

    /// The model's own shape: its elements, or its extruded layers.
    void add_shape();

    /// Looks for the same textures, and spares the work of extruding.
    void check_shape();

    /// Null for a face without area, which is left out. Valid until the next face is added.
    BakedFace* add_face(const Element& element, const Affine& placement, const Face& face);

    /// The paint that a variable stands for: a placeholder if it does not resolve.
    [[nodiscard]] Paint paint_of(std::string_view variable);

    /// The paint's place in the baked model.
    std::uint32_t add_paint(const Paint& paint);

    /// Looks for the textures that no face shows here but the game would: the particle, and all of
    /// a model whose parent is in the game's jar.
    void check_unseen_textures();

    /// Reports the variables that were needed and did not resolve. In a template, which leaves
    /// them to its children, they deserve only a warning.
    void report_unresolved(Severity severity) const;

private:
    BakedFace* add_quad(const Quad& quad, std::uint32_t paint);
    void add_elements();
    void add_layers();

    LoadContext& context_;
    const UnbakedModel& model_;
    BakedModel& baked_;
    std::map<const TextureVariable*, Paint> variable_paints_;
    std::map<Paint, std::uint32_t> paint_places_;
    /// The first few.
    std::set<std::string> unresolved_;
    /// Neighbouring faces mostly share a paint.
    std::string last_variable_;
    std::optional<std::uint32_t> last_paint_;
};

/// Throws a `Failure` if one model cannot have so many.
void check_face_count(std::size_t faces, const Limits& limits);

/// Shows a texture as it was painted.
[[nodiscard]] Paint paint_with(TexturePtr texture, bool force_translucent = false);

} // namespace cubist::java
