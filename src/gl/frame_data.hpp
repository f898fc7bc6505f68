#pragma once

#include "cubist/base/executor.hpp"
#include "cubist/scene/draw_list.hpp"
#include "gl/depth_key.hpp"
#include "gl/gpu_model.hpp"

#include <vector>

namespace cubist::gl {

/// What the vertex shader reads for each instance as attributes.
struct InstanceHeader {
    Affine placement;
    /// The texels at which its palette, materials, morph weights and hidden flags start.
    glm::ivec4 starts;
};

/// An instance's `Look`. It lies just before its palette.
struct LookRows {
    glm::vec4 tint;
    glm::vec4 overlay;
    glm::vec4 light;
};

/// Instances of one model that share their draws, the farthest first if any of those blends. In its
/// sheet a run is the model's materials, then a header for each instance, and then a body of
/// `stride` texels for each.
struct Run {
    GpuModel* model = nullptr;
    const DrawPlan* plan = nullptr;
    Features features;
    /// Its instances are not fully opaque.
    bool fades = false;
    bool has_own_rows = false;
    std::size_t sheet = 0;
    std::size_t first_texel = 0;
    /// Its place among the frame's entries.
    std::size_t first_entry = 0;
    std::size_t count = 0;
    /// Where the palette, morph weights, hidden flags and the instance's own materials start in a
    /// body, and its length.
    std::size_t palette = 0;
    std::size_t morphs = 0;
    std::size_t hidden = 0;
    std::size_t materials = 0;
    std::size_t stride = 0;

    [[nodiscard]] std::size_t first_header() const {
        return first_texel + model->own_rows().size();
    }
    [[nodiscard]] AlphaMode pass_of(const DrawPlan::Draw& draw) const {
        return std::max(draw.state.key.pass, fades ? AlphaMode::blend : AlphaMode::opaque);
    }
};

/// Instances that follow each other in a run.
struct Stretch {
    const Run* run = nullptr;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Everything about a frame's instances that changes: in one buffer, or in several sheets where the
/// driver's limit demands it. It allocates only to grow.
class FrameData {
public:
    FrameData(const Api& api, std::size_t texels_per_sheet)
        : api_(api), capacity_(texels_per_sheet) {}

    void clear();

    /// Lays a batch out. Throws a `Failure` if even one instance does not fit a sheet.
    void add(const DrawBatch& batch, GpuModel& model, GpuAtlas& atlas, double time);

    /// Writes what has been laid out, in parallel, straight into the buffers.
    void upload(Executor& executor, float daylight);

    [[nodiscard]] std::span<const Run> runs() const { return runs_; }

    [[nodiscard]] const DrawItem& item(const Run& run, std::size_t index) const {
        return *entries_[run.first_entry + index].item;
    }

    /// Binds its mesh, instances and sheet.
    void bind(const Stretch& stretch) const;

private:
    struct Entry {
        const DrawItem* item = nullptr;
        const DrawPlan* plan = nullptr;
        /// A place in `own_rows_`, or negative.
        std::int32_t first_row = -1;
        bool fades = false;
        bool has_look = false;
        bool mirrors = false;
        bool hides = false;

        /// Equal for entries that can share a run.
        [[nodiscard]] auto kind() const { return std::pair(plan->number, fades); }
    };

    struct Sheet {
        BufferObject buffer;
        TextureObject texture;
        std::size_t allocated = 0;
        std::size_t used = 0;
        glm::vec4* mapped = nullptr;
    };

    void sort_by_depth(std::span<Entry> entries);
    void add_runs(GpuModel& model, std::size_t first_entry, std::size_t end_entry);
    void map(Sheet& sheet) const;
    void write(const Stretch& slice, float daylight) const;

    const Api& api_;
    std::size_t capacity_;
    std::vector<Sheet> sheets_;
    std::size_t current_sheet_ = 0;
    std::vector<Entry> entries_;
    std::vector<DepthKey> keys_;
    std::vector<Entry> unsorted_;
    std::vector<glm::vec4> own_rows_;
    std::vector<Run> runs_;
    std::vector<Stretch> slices_;
};

} // namespace cubist::gl
