#include "gl/frame_data.hpp"

#include "base/failure.hpp"
#include "gl/view_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace cubist::gl {
namespace {

constexpr std::size_t header_texels = texels_in<InstanceHeader>;
constexpr std::size_t matrix_texels = 3;

/// Enough to be worth a task.
constexpr std::size_t texels_per_slice = 16'384;

std::size_t texels_for_floats(std::size_t count) { return (count + 3) / 4; }

template <class Value>
void put(glm::vec4* target, std::span<const Value> values) {
    if (!values.empty()) {
        std::memcpy(static_cast<void*>(target), values.data(), values.size_bytes());
    }
}

/// `used` is sorted, and often has no gap.
void put_matrices(glm::vec4* target, std::span<const PaletteIndex> used,
                  std::span<const Affine> palette) {
    if (!used.empty() && used.back() - used.front() + 1 == std::ssize(used)) {
        put(target, palette.subspan(used.front(), used.size()));
        return;
    }
    for (const PaletteIndex matrix : used) {
        put(target, palette.subspan(matrix, 1));
        target += matrix_texels;
    }
}

void put_hidden_flags(glm::vec4* target, const GpuModel& model, const PoseView& pose) {
    float* flag = &target->x;
    for (const PaletteIndex matrix : model.mesh().used_matrices()) {
        const BoneIndex bone = model.model().skeleton.bone_of(matrix);
        *flag++ = !pose.hidden_bones.empty() && pose.hidden_bones[bone] != 0 ? 1 : 0;
    }
}

} // namespace

void FrameData::clear() {
    for (Sheet& sheet : sheets_) {
        sheet.used = 0;
    }
    current_sheet_ = 0;
    entries_.clear();
    own_rows_.clear();
    runs_.clear();
}

void FrameData::add(const DrawBatch& batch, GpuModel& model, GpuAtlas& atlas, double time) {
    model.refresh(atlas, time);
    const std::size_t first = entries_.size();
    const DrawPlan* own_plan = &model.own_plan();
    bool kinds_differ = false;
    for (const DrawItem& item : batch.items) {
        Entry& entry = entries_.emplace_back(Entry{.item = &item,
                                                   .plan = own_plan,
                                                   .fades = item.look.tint.a < 255,
                                                   .has_look = item.look != Look{},
                                                   .mirrors = item.mirrors,
                                                   .hides = !item.pose.hidden_bones.empty()});
        if (model.has_own_materials(item.pose)) {
            entry.first_row = static_cast<std::int32_t>(own_rows_.size());
            entry.plan = &model.describe(item.pose, atlas, time, own_rows_);
        }
        kinds_differ = kinds_differ || entry.plan != own_plan || entry.fades;
    }
    if (kinds_differ) {
        std::ranges::sort(std::span(entries_).subspan(first), {},
                          [](const Entry& entry) { return std::pair(entry.kind(), entry.item); });
    }
    for (std::size_t start = first, end = kinds_differ ? first : entries_.size();
         start < entries_.size(); start = end) {
        while (end < entries_.size() && entries_[end].kind() == entries_[start].kind()) {
            ++end;
        }
        if (entries_[start].fades || entries_[start].plan->blends) {
            sort_by_depth(std::span(entries_).subspan(start, end - start));
        }
        add_runs(model, start, end);
    }
}

void FrameData::sort_by_depth(std::span<Entry> entries) {
    keys_.clear();
    for (const Entry& entry : entries) {
        keys_.emplace_back(entry.item->depth, keys_.size());
    }
    std::sort(keys_.begin(), keys_.end());
    unsorted_.assign(entries.begin(), entries.end());
    std::ranges::transform(keys_, entries.begin(),
                           [this](DepthKey key) { return unsorted_[key.index()]; });
}

void FrameData::add_runs(GpuModel& model, std::size_t first_entry, std::size_t end_entry) {
    const std::size_t matrices = model.mesh().used_matrices().size();
    Run run{&model, entries_[first_entry].plan, model.mesh().features(),
            entries_[first_entry].fades};
    bool has_looks = false;
    bool mirrors = false;
    bool hides = false;
    for (const Entry& entry : std::span(entries_).subspan(first_entry, end_entry - first_entry)) {
        has_looks = has_looks || entry.has_look;
        mirrors = mirrors || entry.mirrors;
        hides = hides || (matrices > 0 && entry.hides);
        run.has_own_rows = run.has_own_rows || entry.first_row >= 0;
    }

    const std::size_t shared = model.own_rows().size();
    run.features.set(Feature::looks, has_looks)
        .set(Feature::mirrors, mirrors)
        .set(Feature::hiding, hides);
    run.palette = has_looks ? texels_in<LookRows> : 0;
    run.morphs = run.palette + matrix_texels * matrices;
    run.hidden =
        run.morphs +
        texels_for_floats(run.features.has(Feature::morphs) ? model.model().morphs.size() : 0);
    run.materials = run.hidden + texels_for_floats(hides ? matrices : 0);
    run.stride = run.materials + (run.has_own_rows ? shared : 0);
    const std::size_t each = header_texels + run.stride;
    if (shared + each > capacity_) {
        fail(fmt::format("one instance needs {} texels, and the driver allows {}", shared + each,
                         capacity_));
    }

    for (run.first_entry = first_entry; run.first_entry < end_entry; run.first_entry += run.count) {
        if (!sheets_.empty() && sheets_[current_sheet_].used + shared + each > capacity_) {
            ++current_sheet_;
        }
        sheets_.resize(std::max(sheets_.size(), current_sheet_ + 1));
        Sheet& sheet = sheets_[current_sheet_];
        run.sheet = current_sheet_;
        run.first_texel = sheet.used;
        run.count = std::min(end_entry - run.first_entry, (capacity_ - sheet.used - shared) / each);
        sheet.used += shared + run.count * each;
        runs_.push_back(run);
    }
}

void FrameData::map(Sheet& sheet) const {
    if (sheet.buffer.name() == 0) {
        sheet.buffer = BufferObject(api_);
    }
    api_.BindBuffer(GL_ARRAY_BUFFER, sheet.buffer.name());
    if (sheet.used > sheet.allocated) {
        sheet.allocated = std::min(sheet.used + sheet.used / 4, capacity_);
        api_.BufferData(GL_ARRAY_BUFFER,
                        static_cast<GLsizeiptr>(sheet.allocated * sizeof(glm::vec4)), nullptr,
                        GL_STREAM_DRAW);
        sheet.texture = view_as_texels(api_, Unit::frame_data, sheet.buffer);
    }
    sheet.mapped = static_cast<glm::vec4*>(api_.MapBufferRange(
        GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(sheet.used * sizeof(glm::vec4)),
        GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT));
}

void FrameData::write(const Stretch& slice, float daylight) const {
    const Run& run = *slice.run;
    glm::vec4* const texels = sheets_[run.sheet].mapped;
    const std::span<const glm::vec4> shared_rows = run.model->own_rows();
    if (slice.first == 0) {
        put(texels + run.first_texel, shared_rows);
    }

    const std::span<const PaletteIndex> matrices = run.model->mesh().used_matrices();
    const std::size_t first_header = run.first_header();
    const std::size_t first_body = first_header + header_texels * run.count;
    for (std::size_t index = slice.first; index < slice.first + slice.count; ++index) {
        const Entry& entry = entries_[run.first_entry + index];
        const PoseView& pose = entry.item->pose;
        const std::size_t body = first_body + index * run.stride;
        const InstanceHeader header{
            entry.item->placement,
            glm::ivec4(body + run.palette,
                       entry.first_row < 0 ? run.first_texel : body + run.materials,
                       body + run.morphs, body + run.hidden)};
        put(texels + first_header + index * header_texels, std::span(&header, 1));

        if (run.features.has(Feature::looks)) {
            const Look& look = entry.item->look;
            const LookRows rows{glm::vec4(look.tint) / 255.0F,
                                glm::vec4(look.overlay) / 255.0F,
                                {light_color(look, daylight), 0}};
            put(texels + body, std::span(&rows, 1));
        }
        put_matrices(texels + body + run.palette, matrices, pose.palette);
        if (run.features.has(Feature::morphs)) {
            put(texels + body + run.morphs, pose.morph_weights);
        }
        if (run.features.has(Feature::hiding)) {
            put_hidden_flags(texels + body + run.hidden, *run.model, pose);
        }
        if (entry.first_row >= 0) {
            put(texels + body + run.materials,
                std::span(own_rows_).subspan(entry.first_row, shared_rows.size()));
        }
    }
}

void FrameData::upload(Executor& executor, float daylight) {
    slices_.clear();
    for (const Run& run : runs_) {
        const std::size_t length = texels_per_slice / (header_texels + run.stride) + 1;
        for (std::size_t first = 0; first < run.count; first += length) {
            slices_.push_back({&run, first, std::min(length, run.count - first)});
        }
    }

    const std::span<Sheet> sheets =
        std::span(sheets_).first(runs_.empty() ? 0 : runs_.back().sheet + 1);
    for (Sheet& sheet : sheets) {
        map(sheet);
    }
    const bool all_mapped = std::ranges::count(sheets, nullptr, &Sheet::mapped) == 0;
    if (all_mapped) {
        executor.run(slices_.size(), [&](std::size_t index) { write(slices_[index], daylight); });
    }
    for (Sheet& sheet : sheets) {
        if (std::exchange(sheet.mapped, nullptr) != nullptr) {
            api_.BindBuffer(GL_ARRAY_BUFFER, sheet.buffer.name());
            api_.UnmapBuffer(GL_ARRAY_BUFFER);
        }
    }
    if (!all_mapped) {
        fail("the driver has no memory for the frame's poses");
    }
}

void FrameData::bind(const Stretch& stretch) const {
    const Run& run = *stretch.run;
    const Sheet& sheet = sheets_[run.sheet];
    bind_texture(api_, Unit::frame_data, GL_TEXTURE_BUFFER, sheet.texture.name());
    api_.BindBuffer(GL_ARRAY_BUFFER, sheet.buffer.name());
    run.model->mesh().bind((run.first_header() + stretch.first * header_texels) *
                           sizeof(glm::vec4));
}

} // namespace cubist::gl
