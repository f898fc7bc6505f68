#pragma once

#include "cubist/animation/pose.hpp"
#include "gl/gpu_atlas.hpp"
#include "gl/gpu_mesh.hpp"

#include <deque>
#include <vector>

namespace cubist::gl {

/// A material as the shaders read it.
struct MaterialRows {
    glm::vec4 color{1};
    /// The corner and size of the picture, in texels. The size is 0 without a texture.
    glm::vec4 cell{0};
    /// The page; two bits for each wrap, one for a linear filter, and the shading; cutoff; glow.
    glm::vec4 style{0};
    /// A flipbook's next picture: its corner, its page, and how much of it shows.
    glm::vec4 next_cell{0};
};

/// What must be equal for two materials to share a draw.
struct DrawState {
    AlphaMode pass = AlphaMode::opaque;
    bool two_sided = false;
    bool is_invisible = false;
    bool blends_frames = false;
    /// Null for the atlas's pages.
    const Sprite* alone = nullptr;

    bool operator==(const DrawState&) const = default;
};

/// The draws that show a model with materials of certain states.
struct DrawPlan {
    struct Draw {
        DrawState state;
        std::uint32_t first_index = 0;
        std::uint32_t index_count = 0;
        /// Negative if the vertices name theirs.
        int material = -1;
    };

    /// Counts the plans of one model.
    std::size_t number = 0;
    /// By material.
    std::vector<DrawState> states;
    std::vector<Draw> draws;
};

/// All that a renderer keeps for one model.
class GpuModel {
public:
    GpuModel(const Api& api, const Model& model) : model_(&model), mesh_(api, model) {}

    [[nodiscard]] const Model& model() const { return *model_; }
    [[nodiscard]] const GpuMesh& mesh() const { return mesh_; }

    /// Forgets what it knew of an atlas that has been replaced.
    void forget_atlas();

    /// Brings the model's own materials to that time.
    void refresh(GpuAtlas& atlas, double time);
    [[nodiscard]] const DrawPlan& own_plan() const { return plans_.front(); }
    [[nodiscard]] std::span<const MaterialRows> own_rows() const { return own_rows_; }

    [[nodiscard]] bool has_own_look(const PoseView& pose) const {
        return pose.materials.data() != model_->materials.data() ||
               pose.textures.data() != model_->textures.data();
    }

    /// Appends the rows of an instance's materials, and returns how to draw with them.
    const DrawPlan& describe(const PoseView& pose, GpuAtlas& atlas, double time,
                             std::vector<MaterialRows>& rows);

private:
    const Sprite* sprite_of(const Texture& texture, TextureIndex index, GpuAtlas& atlas);
    [[nodiscard]] DrawPlan plan_draws() const;

    const Model* model_;
    GpuMesh mesh_;
    /// Of the model's own textures, once they have been asked for.
    std::vector<const Sprite*> sprites_;
    std::vector<MaterialRows> own_rows_;
    bool has_flipbooks_ = false;
    /// The model's own comes first.
    std::deque<DrawPlan> plans_;
    std::vector<DrawState> states_;
};

} // namespace cubist::gl
