#include "cubist/model/model_builder.hpp"
#include "formats/pmx/sections.hpp"
#include "model/names.hpp"

namespace cubist::pmx {
namespace {

/// The values between `uv` and `material` move the extra UVs.
enum class MorphKind : std::uint8_t { group, vertex, bone, uv, material = 8, flip, impulse };

void read_links(PmxReader& reader, std::size_t morph_count, Morph& morph) {
    for (std::size_t count = reader.count(5); count > 0; --count) {
        const auto target = reader.reference(IndexKind::morph, morph_count);
        const float weight = reader.number();
        if (target) {
            morph.links.push_back({*target, weight});
        }
    }
}

void read_vertex_offsets(PmxReader& reader, const FlatMesh& mesh, MorphKind kind, Morph& morph) {
    std::size_t count = reader.count(13);
    morph.vertices.reserve(count);
    for (; count > 0; --count) {
        const auto vertex = reader.reference(IndexKind::vertex, mesh.vertices.size());
        VertexOffset offset{vertex.value_or(0)};
        if (kind == MorphKind::vertex) {
            offset.position = reader.position();
        } else {
            offset.uv = reader.numbers<4>();
        }
        if (vertex && (offset.position != glm::vec3(0) || offset.uv != glm::vec2(0))) {
            morph.vertices.push_back(offset);
        }
    }
}

void read_bone_offsets(PmxReader& reader, const Draft& draft, Morph& morph) {
    for (std::size_t count = reader.count(29); count > 0; --count) {
        const BoneOffset offset{draft.read_bone(reader), reader.position(), reader.quaternion()};
        if (offset.bone != no_bone) {
            morph.bones.push_back(offset);
        }
    }
}

void read_material_offsets(PmxReader& reader, std::size_t material_count, Morph& morph) {
    for (std::size_t count = reader.count(114); count > 0; --count) {
        const std::int32_t material = reader.index(IndexKind::material);
        MaterialOffset offset{.multiplies = reader.byte() == 0,
                              .color = reader.numbers<4>(),
                              .toon = {.specular = reader.numbers<3>(),
                                       .shininess = reader.number(),
                                       .ambient = reader.numbers<3>(),
                                       .outline_color = reader.numbers<4>(),
                                       .outline_width = reader.number(),
                                       .texture_tint = reader.numbers<4>(),
                                       .sphere_tint = reader.numbers<4>(),
                                       .ramp_tint = reader.numbers<4>()}};
        if (material >= 0) {
            offset.material = material;
        }
        if (offset.material < material_count) {
            morph.materials.push_back(offset);
        } else {
            reader.warn("a material that does not exist is ignored", morph.name);
        }
    }
}

/// The bodies come later in the file, so `read_bodies` checks these references.
void read_impulses(PmxReader& reader, Morph& morph) {
    for (std::size_t count = reader.count(26); count > 0; --count) {
        morph.impulses.push_back({static_cast<std::uint32_t>(reader.index(IndexKind::body)),
                                  reader.byte() != 0, reader.position(),
                                  reader.position() * -unit});
    }
}

void read_offsets(PmxReader& reader, const Draft& draft, std::size_t morph_count, Morph& morph) {
    switch (const MorphKind kind = reader.choice(MorphKind::impulse, "kind of morph")) {
    case MorphKind::group:
    case MorphKind::flip:
        morph.picks_one_link = kind == MorphKind::flip;
        return read_links(reader, morph_count, morph);
    case MorphKind::vertex:
    case MorphKind::uv:
        return read_vertex_offsets(reader, draft.model.mesh, kind, morph);
    case MorphKind::bone:
        return read_bone_offsets(reader, draft, morph);
    case MorphKind::material:
        return read_material_offsets(reader, draft.model.materials.size(), morph);
    case MorphKind::impulse:
        return read_impulses(reader, morph);
    default:
        const std::size_t size = reader.width(IndexKind::vertex) + sizeof(glm::vec4);
        reader.take(reader.count(size) * size);
    }
}

/// Walks the links depth first, and removes each that leads back into the path being walked.
void cut_link_cycles(PmxReader& reader, std::vector<Morph>& morphs) {
    enum class Visit : std::uint8_t { not_yet, on_path, done };
    struct Walk {
        std::size_t morph = 0;
        std::size_t next_link = 0;
    };
    std::vector<Visit> visits(morphs.size());
    std::vector<Walk> path;
    for (std::size_t start = 0; start < morphs.size(); ++start) {
        if (visits[start] == Visit::not_yet) {
            path.push_back({start});
        }
        while (!path.empty()) {
            Morph& morph = morphs[path.back().morph];
            visits[path.back().morph] = Visit::on_path;
            if (path.back().next_link < morph.links.size()) {
                const std::uint32_t target = morph.links[path.back().next_link++].morph;
                if (visits[target] == Visit::not_yet) {
                    path.push_back({target});
                }
                continue;
            }
            const auto leads_back = [&](MorphLink link) {
                return visits[link.morph] == Visit::on_path;
            };
            if (std::erase_if(morph.links, leads_back) > 0) {
                reader.warn("a morph that includes itself loses that link", morph.name);
            }
            visits[path.back().morph] = Visit::done;
            path.pop_back();
        }
    }
}

} // namespace

void read_morphs(PmxReader& reader, Draft& draft) {
    reader.begin("morphs");
    const std::size_t count = reader.limited_count(14);
    std::vector<Morph>& morphs = draft.model.morphs;
    UniqueNames names;
    while (morphs.size() < count) {
        Morph morph{.name = names.take(reader.name())};
        reader.byte(); // Its panel in an editor.
        read_offsets(reader, draft, count, morph);
        morphs.push_back(std::move(morph));
    }
    cut_link_cycles(reader, morphs);
}

} // namespace cubist::pmx
