#include "cubist/gl/renderer.hpp"

#include "base/failure.hpp"
#include "cubist/scene/scene.hpp"
#include "gl/painter.hpp"
#include "gl/state_guard.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

namespace cubist::gl {
namespace {

/// All that a renderer has in one context.
class Device {
public:
    Device(ProcedureLoader load, const RendererOptions& options)
        : api_(load_api(load)), upload_budget_(options.upload_bytes_per_frame),
          painter_(api_, options),
          frame_(api_, std::min<std::size_t>(options.max_buffer_texels,
                                             get_integer(api_, GL_MAX_TEXTURE_BUFFER_SIZE))) {}

    [[nodiscard]] const Api& api() const { return api_; }

    /// From now on it can be destroyed without a call to GL.
    void abandon() {
        constexpr auto ignore = [](GLsizei, const GLuint*) {};
        api_.DeleteBuffers = api_.DeleteTextures = api_.DeleteVertexArrays = ignore;
        api_.DeleteProgram = [](GLuint) {};
    }

    FrameStats draw(const Scene& scene, const DrawList& list, const Camera& camera,
                    const DrawOptions& options) {
        reset_state(api_);
        catch_up(scene);
        frame_.clear();
        FrameStats stats;
        Result<void> all_fit;
        for (const DrawBatch& batch : list.batches()) {
            Result<void> fits = guarded([&] { lay_out(batch, scene.time(), stats); });
            if (all_fit) {
                all_fit = std::move(fits);
            }
        }
        frame_.upload(scene.library().executor(), options.lighting.daylight);
        painter_.paint(frame_, *atlas_, camera, options, stats);
        or_throw(all_fit);
        stats.resident_models = models_.size();
        return stats;
    }

    void preload(const Scene& scene, const ModelPtr& model) {
        reset_state(api_);
        catch_up(scene);
        gpu_of(model).refresh(*atlas_, scene.time());
    }

private:
    struct Resident {
        std::weak_ptr<const Model> model;
        Result<GpuModel> gpu;
    };

    /// Frees what no one holds any more, and follows a reload.
    void catch_up(const Scene& scene) {
        std::erase_if(models_, [](const auto& entry) { return entry.second.model.expired(); });
        if (!atlas_ || atlas_->source() != scene.atlas()) {
            atlas_.emplace(api_, scene.atlas());
            for (auto& [model, resident] : models_) {
                resident.gpu.map(&GpuModel::forget_atlas);
            }
        }
    }

    /// Uploads its mesh the first time. One that fails is not tried again.
    GpuModel& gpu_of(const ModelPtr& model) {
        auto resident = models_.find(model.get());
        if (resident == models_.end()) {
            Resident fresh{model.weak(), guarded([&] { return GpuModel(api_, *model); })};
            resident = models_.emplace(model.get(), std::move(fresh)).first;
        }
        Result<GpuModel>& gpu = resident->second.gpu;
        if (!gpu) {
            throw Failure(gpu.error());
        }
        return *gpu;
    }

    void lay_out(const DrawBatch& batch, double time, FrameStats& stats) {
        const ModelPtr& model = batch.model;
        const auto resident = models_.find(model.get());
        const bool is_new = resident == models_.end();
        if (stats.uploaded_bytes > upload_budget_ &&
            (is_new || !resident->second.gpu.map(&GpuModel::knows_atlas).value_or(true))) {
            ++stats.waiting_models;
            return;
        }
        const std::size_t before = atlas_->uploaded_bytes();
        GpuModel& gpu = gpu_of(model);
        frame_.add(batch, gpu, *atlas_, time);
        stats.uploaded_bytes +=
            atlas_->uploaded_bytes() - before + (is_new ? gpu.mesh().byte_count() : 0);
        stats.instances += batch.items.size();
    }

    Api api_;
    std::size_t upload_budget_;
    Painter painter_;
    FrameData frame_;
    std::optional<GpuAtlas> atlas_;
    std::unordered_map<const Model*, Resident> models_;
};

} // namespace

struct Renderer::State {
    ProcedureLoader load;
    RendererOptions options;
    /// Null from the loss of a context until the next draw.
    std::unique_ptr<Device> device;
    DrawList list;

    Device& current_device() {
        if (!device) {
            device = std::make_unique<Device>(load, options);
        }
        return *device;
    }

    /// Puts the host's GL state back afterwards, if that is wanted.
    template <class Work>
    auto on_device(Work work) {
        return guarded([&] {
            Device& current = current_device();
            std::optional<StateGuard> guard;
            if (options.restores_state) {
                guard.emplace(current.api());
            }
            return work(current);
        });
    }
};

Result<Renderer> Renderer::create(ProcedureLoader load, const RendererOptions& options) {
    return guarded([&] {
        auto state = std::make_unique<State>(State{load, options});
        state->current_device();
        return Renderer(std::move(state));
    });
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<FrameStats> Renderer::draw(const Scene& scene, const Camera& camera,
                                  const DrawOptions& options) {
    return state_->on_device([&](Device& device) {
        state_->list.gather(scene, *this, camera);
        return device.draw(scene, state_->list, camera, options);
    });
}

Result<void> Renderer::preload(const Scene& scene, const ModelPtr& model) {
    return state_->on_device([&](Device& device) {
        if (!model) {
            fail("there is no model to upload");
        }
        device.preload(scene, model);
    });
}

void Renderer::forget_context() {
    if (state_->device) {
        state_->device->abandon();
        state_->device.reset();
    }
}

} // namespace cubist::gl
