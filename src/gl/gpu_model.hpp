#pragma once

#include "cubist/animation/pose.hpp"
#include "gl/face_order.hpp"
#include "gl/gpu_mesh.hpp"
#include "gl/material_rows.hpp"

#include <deque>
#include <vector>

namespace cubist::gl {

/// What must be equal for two materials to share a draw.
struct DrawKey {
    /// Later than the material's own alpha mode where toon materials have to keep their order.
    AlphaMode pass = AlphaMode::opaque;
    bool is_invisible = false;
    bool writes_depth = true;
    Features features;
    /// For each image unit, a texture that stands alone, or 0 for the atlas's pages.
    std::array<GLuint, image_unit_count> images{};

    bool operator==(const DrawKey&) const = default;
};

struct DrawState {
    DrawKey key;
    /// A material that needs these makes its whole draw pay for them, rather than split it.
    Features extras;
    bool is_outlined = false;

    bool operator==(const DrawState&) const = default;
};

/// The draws that show a model with materials of certain states.
struct DrawPlan {
    struct Draw {
        DrawState state;
        std::span<const GpuMesh::Part> parts;
        std::uint32_t index_count = 0;
        /// Negative if the vertices name theirs.
        int material = -1;
    };

    /// Counts the plans of one model.
    std::size_t number = 0;
    /// By material.
    std::vector<DrawState> states;
    std::vector<Draw> draws;
    bool blends = false;
};

/// All that a renderer keeps for one model.
class GpuModel {
public:
    GpuModel(const Api& api, const Model& model);

    [[nodiscard]] const Model& model() const { return *model_; }
    [[nodiscard]] const GpuMesh& mesh() const { return mesh_; }
    [[nodiscard]] FaceOrder& face_order() { return face_order_; }

    /// Forgets what it knew of an atlas that has been replaced.
    void forget_atlas();
    [[nodiscard]] bool knows_atlas() const { return !plans_.empty(); }

    /// Brings the model's own materials to that time.
    void refresh(GpuAtlas& atlas, double time);
    [[nodiscard]] const DrawPlan& own_plan() const { return plans_.front(); }
    [[nodiscard]] std::span<const glm::vec4> own_rows() const { return own_rows_; }
    [[nodiscard]] std::size_t rows_per_material() const {
        return texels_in<MaterialRows> + (is_detailed_ ? texels_in<DetailRows> : 0);
    }

    [[nodiscard]] bool has_own_materials(const PoseView& pose) const {
        return pose.materials.data() != model_->materials.data() ||
               pose.textures.data() != model_->textures.data();
    }

    /// Appends the rows of an instance's materials, and returns how to draw with them.
    const DrawPlan& describe(const PoseView& pose, GpuAtlas& atlas, double time,
                             std::vector<glm::vec4>& rows);

private:
    Picture picture_of(const PoseView& pose, std::optional<TextureIndex> index, bool uses_alpha,
                       GpuAtlas& atlas);
    void assign_layers(std::span<const Material> materials);
    [[nodiscard]] DrawPlan plan_draws() const;

    /// Where a material lies among those that may coincide with it.
    struct Layer {
        AlphaMode pass = AlphaMode::opaque;
        int lift = 0;
    };

    const Model* model_;
    GpuMesh mesh_;
    FaceOrder face_order_;
    bool is_detailed_;
    /// Of the model's own textures, once they have been asked for: without alpha, and with it.
    std::vector<std::array<const GpuSprite*, 2>> sprites_;
    std::vector<glm::vec4> own_rows_;
    bool has_flipbooks_ = false;
    /// The model's own comes first.
    std::deque<DrawPlan> plans_;
    std::vector<Layer> layers_;
    std::vector<DrawState> states_;
};

} // namespace cubist::gl
