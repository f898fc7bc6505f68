#include "writers/glb_meshes.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <limits>
#include <tuple>

namespace cubist::glb {
namespace {

/// Which mesh a triangle goes into. Engines store every target for every vertex of a mesh, so
/// skinned parts without morphs are kept apart.
struct MeshKey {
    bool is_skinned = false;
    BoneIndex bone = no_bone;
    bool is_morphed = false;
    Switch under;

    bool operator<(const MeshKey& other) const {
        return std::tie(is_skinned, bone, is_morphed, under) <
               std::tie(other.is_skinned, other.bone, other.is_morphed, other.under);
    }
};

/// Triangles of one material, with vertices of their own.
struct Batch {
    std::uint32_t material = 0;
    /// The model's vertex for each.
    std::vector<std::uint32_t> vertices;
    std::vector<std::uint32_t> indices;
};

/// What one morph does to one vertex.
struct MorphEntry {
    std::uint32_t vertex = 0;
    std::uint32_t morph = 0;
    const VertexOffset* offset = nullptr;
};

/// What one morph does to a batch.
struct Target {
    std::vector<std::uint32_t> indices;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;

    /// Indices must not fall.
    void add(std::uint32_t index, const VertexOffset& offset) {
        if (indices.empty() || indices.back() != index) {
            indices.push_back(index);
            positions.emplace_back(0);
            normals.emplace_back(0);
            uvs.emplace_back(0);
        }
        positions.back() += offset.position;
        normals.back() += offset.normal;
        uvs.back() += offset.uv;
    }
};

template <class T>
bool any_nonzero(const std::vector<T>& values) {
    return std::ranges::any_of(values, [](const T& value) { return value != T(0); });
}

template <class Value>
auto for_vertices(const Batch& batch, const Value& value_of) {
    std::vector<decltype(value_of(0U))> values(batch.vertices.size());
    std::ranges::transform(batch.vertices, values.begin(), value_of);
    return values;
}

/// As the validator wants them: each joint once, unused places 0, and a sum of exactly 1.
SkinWeights tidied(const SkinWeights& skin, Switch under, NodeWriter& nodes) {
    SkinWeights tidy{.weights = glm::vec4(0)};
    for (int i = 0; i < 4; ++i) {
        if (skin.weights[i] > 0) {
            const std::uint16_t joint = nodes.use_joint(skin.matrices[i], under);
            int place = 0;
            while (tidy.weights[place] > 0 && tidy.matrices[place] != joint) {
                ++place;
            }
            tidy.matrices[place] = joint;
            tidy.weights[place] += skin.weights[i];
        }
    }
    const float sum = glm::dot(tidy.weights, glm::vec4(1));
    return sum > 0 ? SkinWeights{tidy.matrices, tidy.weights / sum}
                   : SkinWeights{{nodes.use_joint(skin.matrices.x, under), 0, 0, 0}};
}

/// Positions must state their range.
Tree range_of(std::span<const glm::vec3> values, bool includes_zero) {
    Bounds bounds = includes_zero ? Bounds{glm::vec3(0), glm::vec3(0)} : Bounds{};
    for (const glm::vec3 value : values) {
        bounds.include(value);
    }
    return {{"min", list_of(bounds.min)}, {"max", list_of(bounds.max)}};
}

class MeshWriter {
public:
    MeshWriter(const Model& model, const PoseView& rest, NodeWriter& nodes,
               MaterialWriter& materials, File& file)
        : model_(model), mesh_(model.mesh), rest_(rest), nodes_(nodes), materials_(materials),
          file_(file), local_indices_(mesh_.vertices.size()) {
        for (std::uint32_t morph = 0; morph < model.morphs.size(); ++morph) {
            for (const VertexOffset& offset : model.morphs[morph].vertices) {
                morph_entries_.push_back({offset.vertex, morph, &offset});
            }
        }
        std::ranges::stable_sort(morph_entries_, {}, &MorphEntry::vertex);
    }

    std::vector<MorphedNode> write(const std::set<std::uint32_t>& switched) {
        std::map<MeshKey, std::vector<Batch>> meshes;
        for (const MeshPart& part : mesh_.parts) {
            if (switched.contains(part.material)) {
                sort_triangles(part, part.material, meshes);
            } else if (!rest_.materials[part.material].is_invisible()) {
                sort_triangles(part, std::nullopt, meshes);
            }
        }
        std::vector<MorphedNode> morphed;
        for (auto& [key, batches] : meshes) {
            if (MorphedNode node = write_mesh(key, batches); !node.morphs.empty()) {
                morphed.push_back(std::move(node));
            }
        }
        return morphed;
    }

private:
    [[nodiscard]] std::span<const MorphEntry> morphs_of(std::uint32_t vertex) const {
        return std::ranges::equal_range(morph_entries_, vertex, {}, &MorphEntry::vertex);
    }

    [[nodiscard]] SkinWeights weights_of(std::uint32_t vertex) const {
        return mesh_.weights.empty() ? SkinWeights{glm::u16vec4(mesh_.bones[vertex])}
                                     : mesh_.weights[vertex];
    }

    /// Nothing if the triangle is hidden.
    [[nodiscard]] std::optional<MeshKey> key_of(std::span<const std::uint32_t> triangle,
                                                bool is_morphed) const {
        if (mesh_.bones.empty() && mesh_.weights.empty()) {
            return MeshKey{};
        }
        const auto is_hidden = [this](std::uint32_t vertex) {
            return rest_.hidden_bones[model_.skeleton.bone_of(*mesh_.leading_matrix(vertex))] != 0;
        };
        if (!rest_.hidden_bones.empty() && std::ranges::any_of(triangle, is_hidden)) {
            return std::nullopt;
        }
        const PaletteIndex main = *mesh_.leading_matrix(triangle[0]);
        const auto follows_main = [&](std::uint32_t vertex) {
            const SkinWeights skin = weights_of(vertex);
            return glm::dot(skin.weights,
                            glm::vec4(glm::notEqual(skin.matrices, glm::u16vec4(main)))) <= 0;
        };
        if (main < model_.skeleton.bones.size() && std::ranges::all_of(triangle, follows_main)) {
            return MeshKey{.bone = main};
        }
        return MeshKey{.is_skinned = true, .is_morphed = is_morphed};
    }

    void sort_triangles(const MeshPart& part, Switch under,
                        std::map<MeshKey, std::vector<Batch>>& meshes) const {
        const std::span indices =
            std::span(mesh_.indices).subspan(part.first_index, part.index_count);
        const bool is_morphed = std::ranges::any_of(
            indices, [this](std::uint32_t vertex) { return !morphs_of(vertex).empty(); });
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const std::span triangle = indices.subspan(i, 3);
            if (std::optional<MeshKey> key = key_of(triangle, is_morphed)) {
                key->under = under;
                std::vector<Batch>& batches = meshes[*key];
                if (batches.empty() || batches.back().material != part.material) {
                    batches.push_back({part.material});
                }
                std::vector<std::uint32_t>& list = batches.back().indices;
                list.insert(list.end(), triangle.begin(), triangle.end());
            }
        }
    }

    /// Turns the model's indices into the batch's own.
    void gather_vertices(Batch& batch) {
        for (std::uint32_t& index : batch.indices) {
            std::uint32_t& local = local_indices_[index];
            if (local >= batch.vertices.size() || batch.vertices[local] != index) {
                local = static_cast<std::uint32_t>(batch.vertices.size());
                batch.vertices.push_back(index);
            }
            index = local;
        }
    }

    MorphedNode write_mesh(const MeshKey& key, std::vector<Batch>& batches) {
        std::vector<std::map<std::uint32_t, Target>> targets(batches.size());
        std::set<std::uint32_t> morphs;
        for (std::size_t i = 0; i < batches.size(); ++i) {
            gather_vertices(batches[i]);
            for (std::uint32_t local = 0; local < batches[i].vertices.size(); ++local) {
                for (const MorphEntry& entry : morphs_of(batches[i].vertices[local])) {
                    targets[i][entry.morph].add(local, *entry.offset);
                    morphs.insert(entry.morph);
                }
            }
        }
        Tree mesh;
        for (std::size_t i = 0; i < batches.size(); ++i) {
            Tree primitive = describe_primitive(batches[i], key);
            for (const std::uint32_t morph : morphs) {
                primitive["targets"].push_back(
                    describe_target(targets[i][morph], batches[i].vertices.size()));
            }
            mesh["primitives"].push_back(std::move(primitive));
        }
        for (const std::uint32_t morph : morphs) {
            mesh["weights"].push_back(rest_.morph_weights[morph]);
            mesh["extras"]["targetNames"].push_back(model_.morphs[morph].name);
        }
        const std::size_t index = file_.add("meshes", mesh);
        return {key.is_skinned ? nodes_.add_skinned_mesh(index)
                               : nodes_.add_rigid_mesh(index, key.bone, key.under),
                {morphs.begin(), morphs.end()}};
    }

    template <class Value>
    std::size_t add_attribute(const Batch& batch, const Value& value_of) {
        return file_.add_accessor(for_vertices(batch, value_of), Usage::vertices);
    }

    Tree describe_primitive(const Batch& batch, const MeshKey& key) {
        Tree primitive{{"material", materials_.use(batch.material)}};
        primitive["indices"] =
            batch.vertices.size() < std::numeric_limits<std::uint16_t>::max()
                ? file_.add_accessor(
                      std::vector<std::uint16_t>(batch.indices.begin(), batch.indices.end()),
                      Usage::indices)
                : file_.add_accessor(batch.indices, Usage::indices);

        Tree& attributes = primitive["attributes"];
        const auto positions =
            for_vertices(batch, [this](std::uint32_t i) { return mesh_.vertices[i].position; });
        attributes["POSITION"] =
            file_.add_accessor(positions, Usage::vertices, range_of(positions, false));
        attributes["NORMAL"] = add_attribute(batch, [this](std::uint32_t i) {
            return normalize_or(mesh_.vertices[i].normal, {0, 1, 0});
        });
        attributes["TEXCOORD_0"] =
            add_attribute(batch, [this](std::uint32_t i) { return mesh_.vertices[i].uv; });
        if (needs_second_uvs(rest_.materials[batch.material].surface)) {
            attributes["TEXCOORD_1"] = add_attribute(batch, [this](std::uint32_t i) {
                return mesh_.second_uvs.empty() ? mesh_.vertices[i].uv : mesh_.second_uvs[i];
            });
        }
        add_colors(batch, attributes);
        if (key.is_skinned) {
            add_weights(batch, key.under, attributes);
        }
        return primitive;
    }

    static bool needs_second_uvs(const MetallicRoughness& surface) {
        return surface.metallic_roughness_map.uses_second_uvs ||
               surface.normal_map.uses_second_uvs || surface.occlusion_map.uses_second_uvs ||
               surface.emissive_map.uses_second_uvs;
    }

    void add_colors(const Batch& batch, Tree& attributes) {
        const auto is_white = [this](std::uint32_t i) { return mesh_.colors[i] == Rgba(255); };
        if (mesh_.colors.empty() || std::ranges::all_of(batch.vertices, is_white)) {
            return;
        }
        const auto colors = for_vertices(batch, [&](std::uint32_t i) {
            const glm::vec4 color = glm::unpackUnorm<float>(mesh_.colors[i]);
            return glm::packUnorm<glm::u16>(linear_color(color, rest_.materials[batch.material]));
        });
        attributes["COLOR_0"] = file_.add_accessor(colors, Usage::vertices, {{"normalized", true}});
    }

    void add_weights(const Batch& batch, Switch under, Tree& attributes) {
        std::vector<glm::u16vec4> joints;
        attributes["WEIGHTS_0"] = add_attribute(batch, [&](std::uint32_t i) {
            const SkinWeights skin = tidied(weights_of(i), under, nodes_);
            joints.push_back(skin.matrices);
            return skin.weights;
        });
        attributes["JOINTS_0"] = file_.add_accessor(joints, Usage::vertices);
    }

    Tree describe_target(const Target& target, std::size_t count) {
        Tree described{{"POSITION", file_.add_sparse(count, target.indices, target.positions,
                                                     range_of(target.positions,
                                                              target.indices.size() < count))}};
        if (any_nonzero(target.normals)) {
            described["NORMAL"] = file_.add_sparse(count, target.indices, target.normals);
        }
        if (any_nonzero(target.uvs)) {
            described["TEXCOORD_0"] = file_.add_sparse(count, target.indices, target.uvs);
        }
        return described;
    }

    const Model& model_;
    const FlatMesh& mesh_;
    const PoseView& rest_;
    NodeWriter& nodes_;
    MaterialWriter& materials_;
    File& file_;
    /// Sorted by vertex.
    std::vector<MorphEntry> morph_entries_;
    /// Where each vertex is in the batch that used it last.
    std::vector<std::uint32_t> local_indices_;
};

} // namespace

std::vector<MorphedNode> write_meshes(const Model& model, const PoseView& rest,
                                      const std::set<std::uint32_t>& switched, NodeWriter& nodes,
                                      MaterialWriter& materials, File& file) {
    return MeshWriter(model, rest, nodes, materials, file).write(switched);
}

} // namespace cubist::glb
