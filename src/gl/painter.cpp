#include "gl/painter.hpp"

#include "gl/state_guard.hpp"

#include <algorithm>

namespace cubist::gl {
namespace {

bool is_wanted(AlphaMode pass, const DrawOptions& options) {
    if (options.wireframe || options.pass == Pass::all) {
        return true;
    }
    if (options.pass == Pass::depth) {
        return pass != AlphaMode::additive;
    }
    return (pass >= AlphaMode::blend) == (options.pass == Pass::translucent);
}

Features features_of(const Run& run, const DrawPlan::Draw& draw, const Lighting& lighting) {
    Features features = run.features;
    features |= draw.state.key.features;
    features |= draw.state.extras;
    const bool is_blocky =
        !features.has(Feature::metallic_roughness) && !features.has(Feature::toon);
    const bool has_bones = features.has(Feature::bones) || features.has(Feature::weights);
    return features.set(Feature::lamps, is_blocky && (has_bones || lighting.lamps_light_blocks))
        .set(Feature::one_material, draw.material >= 0 && !run.has_own_rows);
}

/// Minecraft's and MMD's materials lie on each other in the order of their file.
bool may_be_sorted(const Material& material) {
    return material.shading == Shading::metallic_roughness ||
           (material.shading == Shading::unlit && material.glow == 0);
}

Features outline_features(Features surface) {
    return surface.set(Feature::outline)
        .set(Feature::blended)
        .set(Feature::two_sided, false)
        .set(Feature::maps, false);
}

} // namespace

Painter::Painter(const Api& api, const RendererOptions& options)
    : api_(api), programs_(api, options.fragment_code), blend_order_(options.max_sorted_draws) {
    if (programs_.has_host_code()) {
        const StateGuard guard(api);
        // Between them these declare every name that the host's code could clash with.
        Features rich;
        for (const Feature feature : {Feature::host_code, Feature::maps, Feature::flipbooks,
                                      Feature::looks, Feature::mirrors, Feature::bones,
                                      Feature::hiding, Feature::cuts, Feature::multisampled}) {
            rich.set(feature);
        }
        programs_.get(Features(rich).set(Feature::metallic_roughness));
        programs_.get(Features(rich).set(Feature::toon).set(Feature::one_material));
    }
}

Features Painter::begin_view(const Camera& camera, const DrawOptions& options) const {
    const bool is_wireframe = options.wireframe.has_value();
    const bool is_depth_only = !is_wireframe && options.pass == Pass::depth;
    const GLboolean colors = is_depth_only ? GL_FALSE : GL_TRUE;
    api_.ColorMask(colors, colors, colors, colors);
    // Equal depths pass, so that layers that lie on each other show in their order.
    api_.DepthFunc(camera.reversed_z ? GL_GEQUAL : GL_LEQUAL);
    api_.FrontFace(glm::determinant(glm::mat2(camera.projection)) < 0 ? GL_CW : GL_CCW);
    api_.PolygonMode(GL_FRONT_AND_BACK, is_wireframe ? GL_LINE : GL_FILL);
    if (is_wireframe) {
        api_.Enable(GL_POLYGON_OFFSET_LINE);
        api_.PolygonOffset(camera.reversed_z ? 1 : -1, 0);
    } else if (options.depth_bias != glm::vec2(0)) {
        api_.Enable(GL_POLYGON_OFFSET_FILL);
        api_.PolygonOffset(options.depth_bias.x, options.depth_bias.y);
    }
    return Features()
        .set(Feature::multisampled, get_integer(api_, GL_SAMPLE_BUFFERS) > 0)
        .set(Feature::depth_only, is_depth_only)
        .set(Feature::wireframe, is_wireframe)
        .set(Feature::host_code, programs_.has_host_code() && !is_depth_only && !is_wireframe);
}

void Painter::paint(const FrameData& frame, const GpuAtlas& atlas, const Camera& camera,
                    const DrawOptions& options, FrameStats& stats) {
    ++view_number_;
    glm::ivec4 viewport(0);
    api_.GetIntegerv(GL_VIEWPORT, &viewport.x);
    const View view{frame,
                    atlas,
                    options,
                    stats,
                    view_rows(camera, options, viewport.w),
                    begin_view(camera, options)};
    for (const AlphaMode pass :
         {AlphaMode::opaque, AlphaMode::cutout, AlphaMode::blend, AlphaMode::additive}) {
        if (is_wanted(pass, options)) {
            paint_pass(view, pass);
        }
    }
}

void Painter::paint_pass(const View& view, AlphaMode pass) {
    const bool adds = pass == AlphaMode::additive && view.shades();
    (pass >= AlphaMode::blend || view.options.wireframe ? api_.Enable : api_.Disable)(GL_BLEND);
    api_.BlendFuncSeparate(GL_ONE, adds ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                           GL_ONE_MINUS_SRC_ALPHA);
    if (pass == AlphaMode::blend && view.shades()) {
        for (const Stretch& stretch : blend_order_.arrange(view.frame)) {
            paint_stretch(view, stretch, pass);
        }
        return;
    }
    for (const Run& run : view.frame.runs()) {
        paint_stretch(view, {&run, 0, run.count}, pass);
    }
}

void Painter::order_draws(const View& view, const Stretch& stretch, AlphaMode pass) {
    const Run& run = *stretch.run;
    const DrawItem& nearest = view.frame.item(run, stretch.first + stretch.count - 1);
    bool may_sort = pass == AlphaMode::blend && view.shades() && run.plan->draws.size() > 1;
    draw_order_.clear();
    for (std::size_t index = 0; index < run.plan->draws.size(); ++index) {
        if (const DrawPlan::Draw& draw = run.plan->draws[index]; run.pass_of(draw) == pass) {
            may_sort =
                may_sort &&
                may_be_sorted(run.model->model().materials[draw.parts.front().source.material]);
            draw_order_.emplace_back(
                may_sort ? run.model->face_order().depth_of(draw.parts, nearest, view.rows.eye) : 0,
                index);
        }
    }
    if (may_sort) {
        std::sort(draw_order_.begin(), draw_order_.end());
    }
}

void Painter::paint_stretch(const View& view, const Stretch& stretch, AlphaMode pass) {
    const Run& run = *stretch.run;
    order_draws(view, stretch, pass);
    for (const DepthKey place : draw_order_) {
        const DrawPlan::Draw& draw = run.plan->draws[place.index()];
        const DrawKey& key = draw.state.key;
        Features features = features_of(run, draw, view.options.lighting);
        features |= view.features;
        for (std::size_t unit = 0; unit < (features.has(Feature::maps) ? image_unit_count : 1);
             ++unit) {
            view.atlas.bind(unit, key.images[unit]);
        }
        view.frame.bind(stretch);

        std::size_t first_index = draw.parts.front().first_index;
        if (pass == AlphaMode::blend && view.shades() && !features.has(Feature::toon)) {
            const DrawItem& nearest = view.frame.item(run, stretch.first + stretch.count - 1);
            run.model->face_order().bind(draw.parts, nearest, view.rows.eye, scratch_);
            first_index = 0;
        }
        const bool writes_depth =
            view.shades() ? key.writes_depth : features.has(Feature::depth_only);
        api_.DepthMask(writes_depth ? GL_TRUE : GL_FALSE);
        submit(view, stretch, draw, features, first_index);
        if (draw.state.is_outlined && view.shades()) {
            submit(view, stretch, draw, outline_features(features), first_index);
        }
    }
}

void Painter::use_program(const View& view, const Run& run, const DrawPlan::Draw& draw,
                          Features features) {
    Program& program = programs_.get(features);
    api_.UseProgram(program.name);
    if (std::exchange(program.view_number, view_number_) != view_number_) {
        api_.Uniform4fv(program.view, texels_in<ViewRows>, &view.rows.view_projection[0].x);
        if (features.has(Feature::host_code) && view.options.set_uniforms) {
            view.options.set_uniforms(program.name);
        }
    }
    const auto rows = static_cast<GLsizei>(run.model->rows_per_material());
    if (features.has(Feature::one_material)) {
        api_.Uniform4fv(program.material_rows, rows,
                        &run.model->own_rows()[rows * draw.material].x);
    } else {
        api_.Uniform2i(program.material, draw.material, rows);
    }
}

void Painter::submit(const View& view, const Stretch& stretch, const DrawPlan::Draw& draw,
                     Features features, std::size_t first_index) {
    use_program(view, *stretch.run, draw, features);
    // Where some triangles are inside out, the fragment shader culls instead.
    const bool culls = !features.has(Feature::two_sided) && !features.has(Feature::mirrors);
    (culls ? api_.Enable : api_.Disable)(GL_CULL_FACE);
    api_.CullFace(features.has(Feature::outline) ? GL_FRONT : GL_BACK);
    api_.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(draw.index_count),
                               GL_UNSIGNED_INT, buffer_offset(first_index * sizeof(std::uint32_t)),
                               static_cast<GLsizei>(stretch.count));
    ++view.stats.draw_calls;
    view.stats.triangles += stretch.count * (draw.index_count / 3);
}

} // namespace cubist::gl
