#pragma once

#include "formats/pmx/reader.hpp"

#include <vector>

namespace cubist::pmx {

/// A model on its way in, and what its later sections need to know of the earlier ones.
struct Draft {
    Model model;
    /// Empty, or the first extra UV of each vertex.
    std::vector<glm::vec4> extra_uvs;
    /// Until `load_textures`, materials refer to these.
    std::vector<std::string> texture_paths;
    /// For each bone of the file, its place in the sorted skeleton.
    std::vector<BoneIndex> bone_places;

    /// Reads a reference to a bone, once the bones are known.
    [[nodiscard]] BoneIndex read_bone(PmxReader& reader) const {
        const auto bone = reader.reference(IndexKind::bone, bone_places.size());
        return bone ? bone_places[*bone] : no_bone;
    }
};

// In the order of the file.

/// Until `bind_skin`, the weights name the file's bones, or `no_bone`.
void read_vertices(PmxReader& reader, Draft& draft);
void read_triangles(PmxReader& reader, FlatMesh& mesh);
void read_materials(PmxReader& reader, Draft& draft);
void read_bones(PmxReader& reader, Draft& draft);
void read_morphs(PmxReader& reader, Draft& draft);
void read_bodies(PmxReader& reader, Draft& draft);
void read_joints(PmxReader& reader, Model& model);
void report_soft_bodies(PmxReader& reader);

/// Makes a joint for each bone that moves a vertex, and points the weights at the joints.
void bind_skin(LoadContext& context, Draft& draft);

/// Decodes the images that materials use, and settles each material's alpha mode.
void load_textures(LoadContext& context, Draft& draft);

} // namespace cubist::pmx
