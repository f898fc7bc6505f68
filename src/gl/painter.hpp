#pragma once

#include "gl/blend_order.hpp"
#include "gl/view_rows.hpp"

namespace cubist::gl {

/// Turns a frame that has been uploaded into draw calls.
class Painter {
public:
    /// Throws a `Failure` if the host's fragment code does not compile.
    Painter(const Api& api, const RendererOptions& options);

    /// Starts from the state that `reset_state` leaves, and counts its draws and triangles.
    void paint(const FrameData& frame, const GpuAtlas& atlas, const Camera& camera,
               const DrawOptions& options, FrameStats& stats);

private:
    /// What one call of `paint` works with.
    struct View {
        const FrameData& frame;
        const GpuAtlas& atlas;
        const DrawOptions& options;
        FrameStats& stats;
        ViewRows rows;
        Features features;

        [[nodiscard]] bool shades() const {
            return !features.has(Feature::depth_only) && !features.has(Feature::wireframe);
        }
    };

    Features begin_view(const Camera& camera, const DrawOptions& options) const;
    void paint_pass(const View& view, AlphaMode pass);
    void order_draws(const View& view, const Stretch& stretch, AlphaMode pass);
    void paint_stretch(const View& view, const Stretch& stretch, AlphaMode pass);
    void use_program(const View& view, const Run& run, const DrawPlan::Draw& draw,
                     Features features);
    void submit(const View& view, const Stretch& stretch, const DrawPlan::Draw& draw,
                Features features, std::size_t first_index);

    const Api& api_;
    Programs programs_;
    BlendOrder blend_order_;
    std::vector<DepthKey> draw_order_;
    FaceOrder::Scratch scratch_;
    std::uint64_t view_number_ = 0;
};

} // namespace cubist::gl
