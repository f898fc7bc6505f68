#pragma once

#include "cubist/base/executor.hpp"
#include "cubist/scene/draw_list.hpp"
#include "gl/gpu_model.hpp"

#include <vector>

namespace cubist::gl {

/// What the vertex shader reads for each instance as attributes.
struct InstanceHeader {
    Affine placement;
    /// The texels at which its palette, materials, morph weights and hidden flags start.
    glm::ivec4 starts;
};

/// Instances of one model that share their draws. In its sheet a run is the model's materials, then
/// a header for each instance, and then a body of `stride` texels for each.
struct Run {
    const GpuModel* model = nullptr;
    const DrawPlan* plan = nullptr;
    Features features;
    std::size_t sheet = 0;
    std::size_t first_texel = 0;
    /// Its place among the frame's entries.
    std::size_t first_entry = 0;
    std::size_t count = 0;
    /// Where morph weights, hidden flags and the instance's own materials start in a body, and its
    /// length. The palette comes first.
    std::size_t morphs = 0;
    std::size_t hidden = 0;
    std::size_t materials = 0;
    std::size_t stride = 0;

    [[nodiscard]] std::size_t first_header() const;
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
    void upload(Executor& executor);

    [[nodiscard]] std::span<const Run> runs() const { return runs_; }

    /// Binds a run's mesh, instances and sheet.
    void bind(const Run& run) const;

private:
    struct Entry {
        const DrawItem* item = nullptr;
        const DrawPlan* plan = nullptr;
        /// A place in `own_rows_`, or negative.
        std::ptrdiff_t first_row = -1;
    };

    struct Sheet {
        BufferObject buffer;
        TextureObject texture;
        std::size_t allocated = 0;
        std::size_t used = 0;
        glm::vec4* mapped = nullptr;
    };

    struct Slice {
        const Run* run = nullptr;
        std::size_t first = 0;
        std::size_t end = 0;
    };

    void add_runs(const GpuModel& model, std::size_t first_entry, std::size_t end_entry);
    void map(Sheet& sheet) const;
    void write(const Slice& slice) const;

    const Api& api_;
    std::size_t capacity_;
    std::vector<Sheet> sheets_;
    std::size_t current_sheet_ = 0;
    std::vector<Entry> entries_;
    std::vector<MaterialRows> own_rows_;
    std::vector<Run> runs_;
    std::vector<Slice> slices_;
};

} // namespace cubist::gl
