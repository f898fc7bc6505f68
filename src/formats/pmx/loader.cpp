#include "formats/pmx/loader.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "formats/pmx/sections.hpp"

#include <algorithm>

namespace cubist::pmx {
namespace {

/// They only arrange an editor's lists.
void skip_display_frames(PmxReader& reader) {
    reader.begin("display frames");
    for (std::size_t frames = reader.count(13); frames > 0; --frames) {
        reader.skip_text();
        reader.skip_text();
        reader.byte();
        for (std::size_t entries = reader.count(2); entries > 0; --entries) {
            reader.index(reader.byte() == 0 ? IndexKind::bone : IndexKind::morph);
        }
    }
}

Draft read_sections(LoadContext& context) {
    const File file = or_throw(context.read());
    PmxReader reader(file.bytes, context);
    Draft draft;
    read_vertices(reader, draft);
    read_triangles(reader, draft.model.mesh);
    read_materials(reader, draft);
    read_bones(reader, draft);
    read_morphs(reader, draft);
    skip_display_frames(reader);
    read_bodies(reader, draft);
    read_joints(reader, draft.model);
    if (reader.is_version_2_1() && reader.remaining() > 0) {
        report_soft_bodies(reader);
    }
    return draft;
}

/// A zip made on a Mac holds a `._name` beside each file, with its attributes.
bool is_model_entry(const Key& entry) {
    return ends_with_ignoring_case(entry.path(), ".pmx") && !entry.file_name().starts_with("._");
}

} // namespace

Model load(LoadContext& context) {
    Draft draft = read_sections(context);
    bind_skin(context, draft);
    load_textures(context, draft);
    return std::move(draft.model);
}

Model load_archive(LoadContext& context) {
    const std::vector<Key> entries = or_throw(context.packs().list_archive(context.key()));
    const auto entry = std::ranges::find_if(entries, is_model_entry);
    if (entry == entries.end()) {
        fail("the archive holds no .pmx file");
    }
    return *or_throw(context.load(*entry));
}

} // namespace cubist::pmx
