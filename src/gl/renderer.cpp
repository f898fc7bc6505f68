#include "cubist/gl/renderer.hpp"

#include "base/failure.hpp"
#include "cubist/scene/scene.hpp"
#include "gl/frame_data.hpp"
#include "gl/state_guard.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

namespace cubist::gl {

struct Renderer::State {
    struct Resident {
        std::weak_ptr<const Model> model;
        Result<GpuModel> gpu;
    };

    State(ProcedureLoader load, const RendererOptions& options)
        : api(load_api(load)), restores_state(options.restores_state), programs(api),
          frame(api, std::min<std::size_t>(options.max_buffer_texels,
                                           get_integer(api, GL_MAX_TEXTURE_BUFFER_SIZE))) {}

    Api api;
    bool restores_state;
    Programs programs;
    FrameData frame;
    std::optional<GpuAtlas> atlas;
    std::unordered_map<const Model*, Resident> models;
    DrawList list;

    /// Frees what no one holds any more, and follows a reload.
    void catch_up(const Scene& scene) {
        std::erase_if(models, [](const auto& entry) { return entry.second.model.expired(); });
        if (!atlas || atlas->source() != scene.atlas()) {
            atlas.emplace(api, scene.atlas());
            for (auto& [model, resident] : models) {
                resident.gpu.map(&GpuModel::forget_atlas);
            }
        }
    }

    void lay_out(const DrawBatch& batch, double time) {
        const ModelPtr& model = *batch.model;
        auto resident = models.find(model.get());
        if (resident == models.end()) {
            Resident fresh{model.weak(), guarded([&] { return GpuModel(api, *model); })};
            resident = models.emplace(model.get(), std::move(fresh)).first;
        }
        if (!resident->second.gpu) {
            throw Failure(resident->second.gpu.error());
        }
        frame.add(batch, *resident->second.gpu, *atlas, time);
    }

    void begin_pass(AlphaMode pass) const {
        (pass >= AlphaMode::blend ? api.Enable : api.Disable)(GL_BLEND);
        api.DepthMask(pass == AlphaMode::additive ? GL_FALSE : GL_TRUE);
        api.BlendFuncSeparate(GL_SRC_ALPHA,
                              pass == AlphaMode::additive ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                              GL_ONE_MINUS_SRC_ALPHA);
    }

    void submit(const Run& run, const DrawPlan::Draw& draw, const glm::mat4& view_projection) {
        const DrawState& state = draw.state;
        Features features = run.features;
        features.set(Feature::cuts, state.pass != AlphaMode::opaque)
            .set(Feature::blended, state.pass >= AlphaMode::blend)
            .set(Feature::flipbooks, state.blends_frames);
        const Program& program = programs.get(features);
        api.UseProgram(program.name);
        api.UniformMatrix4fv(program.view_projection, 1, GL_FALSE, &view_projection[0].x);
        api.Uniform1i(program.material, draw.material);
        api.Uniform1i(program.two_sided, state.two_sided ? 1 : 0);
        // Where some triangles are inside out, the fragment shader culls instead.
        (state.two_sided || features.has(Feature::mirrors) ? api.Disable
                                                           : api.Enable)(GL_CULL_FACE);
        atlas->bind(state.alone);
        frame.bind(run);
        api.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(draw.index_count),
                                  GL_UNSIGNED_INT,
                                  buffer_offset(draw.first_index * sizeof(std::uint32_t)),
                                  static_cast<GLsizei>(run.count));
    }

    void draw_pass(AlphaMode pass, const glm::mat4& view_projection, FrameStats& stats) {
        begin_pass(pass);
        for (const Run& run : frame.runs()) {
            for (const DrawPlan::Draw& draw : run.plan->draws) {
                if (draw.state.pass == pass) {
                    submit(run, draw, view_projection);
                    ++stats.draw_calls;
                    stats.triangles += run.count * (draw.index_count / 3);
                }
            }
        }
    }

    FrameStats draw(const Scene& scene, const Camera& camera) {
        reset_state(api);
        catch_up(scene);
        frame.clear();
        FrameStats stats;
        Result<void> all_fit;
        for (const DrawBatch& batch : list.batches()) {
            const Result<void> fits = guarded([&] { lay_out(batch, scene.time()); });
            all_fit = all_fit ? fits : all_fit;
            stats.instances += batch.items.size();
        }
        frame.upload(*scene.library().executor());
        for (const AlphaMode pass :
             {AlphaMode::opaque, AlphaMode::cutout, AlphaMode::blend, AlphaMode::additive}) {
            draw_pass(pass, camera.view_projection(), stats);
        }
        or_throw(all_fit);
        stats.resident_models = models.size();
        return stats;
    }
};

Result<Renderer> Renderer::create(ProcedureLoader load, const RendererOptions& options) {
    return guarded([&] { return Renderer(std::make_unique<State>(load, options)); });
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<FrameStats> Renderer::draw(const Scene& scene, const Camera& camera) {
    return guarded([&] {
        state_->list.gather(scene, *this, camera);
        std::optional<StateGuard> guard;
        if (state_->restores_state) {
            guard.emplace(state_->api);
        }
        return state_->draw(scene, camera);
    });
}

} // namespace cubist::gl
