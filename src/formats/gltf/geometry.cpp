#include "formats/gltf/geometry.hpp"

#include "base/failure.hpp"
#include "formats/gltf/instances.hpp"
#include "formats/gltf/primitive.hpp"
#include "model/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace cubist::gltf {
namespace {

/// One primitive, as one node shows it.
struct Draw {
    std::size_t node = 0;
    const tinygltf::Primitive* source = nullptr;
    Place place;
    std::uint32_t material = 0;
    bool is_skinned = false;
    bool shares_vertices = false;
    Primitive::Size declared;
};

/// How many of a mesh's primitives read each accessor of positions.
std::map<int, int> position_uses(const tinygltf::Mesh& mesh) {
    std::map<int, int> uses;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        if (const auto found = primitive.attributes.find("POSITION");
            found != primitive.attributes.end()) {
            ++uses[found->second];
        }
    }
    return uses;
}

std::string target_name(const tinygltf::Mesh& mesh, std::size_t target, std::string_view bone) {
    const std::string key = "targetNames";
    if (mesh.extras.Has(key) && target < mesh.extras.Get(key).ArrayLen()) {
        const tinygltf::Value& name = mesh.extras.Get(key).Get(static_cast<int>(target));
        if (name.IsString() && !name.Get<std::string>().empty()) {
            return name.Get<std::string>();
        }
    }
    return fmt::format("{}.target{}", bone, target);
}

/// What finding the accessors of a primitive or target costs the budget, however small they are.
constexpr std::size_t lookup_cost = 256;

class GeometryReader {
public:
    GeometryReader(const Document& document, const Buffers& buffers, std::span<NodeRole> nodes,
                   Materials& materials, Model& model, LoadContext& context)
        : document_(document), buffers_(buffers), nodes_(nodes), materials_(materials),
          model_(model), context_(context), limits_(context.limits()), budget_(buffers.budget()) {}

    void read() {
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (nodes_[node].is_shown && document_.nodes[node].mesh >= 0) {
                Place{"nodes", node}.locate_failure([&] { plan(node); });
            }
        }
        decompress();

        FlatMesh& mesh = model_.mesh;
        mesh.vertices.reserve(planned_.vertices);
        mesh.indices.reserve(planned_.indices);
        std::ranges::stable_sort(draws_, {}, &Draw::material);
        for (const Draw& draw : draws_) {
            draw.place.locate_failure([&] { append(draw); });
        }
        if (!mesh.colors.empty()) {
            mesh.colors.resize(mesh.vertices.size(), Rgba(255));
        }
        if (!mesh.second_uvs.empty()) {
            mesh.second_uvs.resize(mesh.vertices.size(), glm::vec2(0));
        }
    }

private:
    void check_size(Primitive::Size size) const {
        check_limit(size.vertices, limits_.vertices, "vertices", "vertices");
        check_limit(size.indices / 3, limits_.triangles, "triangles", "triangles");
    }

    [[nodiscard]] std::size_t bytes_for(Primitive::Size size) const {
        const std::size_t binding =
            document_.skins.empty() ? sizeof(PaletteIndex) : sizeof(SkinWeights);
        return size.vertices * (sizeof(Vertex) + binding) + size.indices * sizeof(std::uint32_t);
    }

    [[nodiscard]] bool has_triangles(const tinygltf::Primitive& source, const Place& place) {
        if (source.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
            place.fail("mode", fmt::format("{} is not a primitive mode", source.mode));
        }
        if (source.mode < TINYGLTF_MODE_TRIANGLES && !std::exchange(has_lines_, true)) {
            context_.warn(place.str("mode"), "points and lines are left out");
        }
        return source.mode >= TINYGLTF_MODE_TRIANGLES && source.attributes.contains("POSITION");
    }

    void plan(std::size_t node) {
        const tinygltf::Node& source = document_.nodes[node];
        const std::size_t index =
            Place{"nodes", node}.checked(source.mesh, document_.meshes.size(), "mesh");
        const tinygltf::Mesh& mesh = document_.meshes[index];
        const std::size_t copies = Instances(document_, buffers_, node).size();
        check_limit(copies, limits_.vertices, "instances", "vertices");
        budget_.spend(mesh.primitives.size() * lookup_cost);

        const std::map<int, int> uses = position_uses(mesh);
        for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
            const tinygltf::Primitive& primitive = mesh.primitives[i];
            const Place place{"meshes", index, "primitives", i};
            if (!has_triangles(primitive, place)) {
                continue;
            }
            const bool shares = uses.at(primitive.attributes.at("POSITION")) > 1;
            const Primitive::Size size =
                Primitive::declared_size(document_, primitive, place, shares);
            if (size.indices == 0 || copies == 0) {
                continue;
            }
            planned_.vertices += size.vertices * copies;
            planned_.indices += size.indices * copies;
            check_size(planned_);
            budget_.spend(copies *
                          (bytes_for(size) + (1 + primitive.targets.size()) * lookup_cost));
            const bool is_skinned = source.skin >= 0 && primitive.attributes.contains("JOINTS_0");
            draws_.push_back({node, &primitive, place, materials_.use(primitive.material, place),
                              is_skinned, shares, size});
            if (is_skinned) {
                use_skin(node);
            }
            add_morphs(node, mesh, primitive.targets.size());
        }
    }

    void use_skin(std::size_t node) {
        const int skin = document_.nodes[node].skin;
        if (!skins_.contains(skin)) {
            const std::size_t index =
                Place{"nodes", node}.checked(skin, document_.skins.size(), "skin");
            const std::size_t count = document_.skins[index].joints.size();
            check_limit(model_.skeleton.palette_size() + count, limits_.bones, "bones and joints",
                        "bones");
            skins_[skin] = {add_skin(document_, buffers_, index, nodes_, model_.skeleton), count};
        }
    }

    /// Gives the node at least `count` morphs.
    void add_morphs(std::size_t node, const tinygltf::Mesh& mesh, std::size_t count) {
        NodeRole& role = nodes_[node];
        role.first_morph = model_.morphs.size() - role.morph_count;
        check_limit(role.first_morph + count, limits_.list_entries, "morphs", "list_entries");
        const std::vector<double>& own = document_.nodes[node].weights;
        const std::vector<double>& weights = own.empty() ? mesh.weights : own;
        for (std::size_t& target = role.morph_count; target < count; ++target) {
            const std::string name =
                target_name(mesh, target, model_.skeleton.bones[role.bone].name);
            budget_.spend(sizeof(Morph) + 2 * name.size());
            model_.morphs.push_back(
                {morph_names_.take(name),
                 target < weights.size() ? static_cast<float>(weights[target]) : 0});
        }
    }

    void decompress() {
        std::vector<const Draw*> compressed;
        for (const Draw& draw : draws_) {
            if (decodes_draco && Extension(draw.source->extensions, draco_extension, draw.place) &&
                draco_.try_emplace(draw.source).second) {
                compressed.push_back(&draw);
            }
        }
        parallel_for(context_.executor(), compressed.size(), [&](std::size_t i) {
            const Draw& draw = *compressed[i];
            const Extension packed(draw.source->extensions, draco_extension, draw.place);
            const Extension view = packed["bufferView"];
            const ByteRange bytes = buffers_.view(view.whole(), draw.place, view.path());
            draw.place.locate_failure([&] {
                budget_.spend(bytes.size());
                draco_.at(draw.source) = decode_draco(bytes.read().bytes, packed, budget_);
            });
        });
    }

    void append(const Draw& draw) {
        const auto draco = draco_.find(draw.source);
        const Instances instances(document_, buffers_, draw.node);
        FlatMesh& mesh = model_.mesh;
        if (mesh.parts.empty() || mesh.parts.back().material != draw.material) {
            mesh.parts.push_back(
                {static_cast<std::uint32_t>(mesh.indices.size()), 0, draw.material});
        }
        Primitive primitive(document_, buffers_, *draw.source, draw.place, draw.shares_vertices,
                            draco == draco_.end() ? nullptr : &draco->second);
        // Draco data may hold more than the accessors declare, or no triangle.
        const std::size_t needed = bytes_for(primitive.size());
        budget_.spend(instances.size() * (needed - std::min(needed, bytes_for(draw.declared))));
        for (std::size_t i = 0; i < instances.size() && primitive.size().indices > 0; ++i) {
            append_copy(draw, primitive, instances.at(i));
        }
        MeshPart& part = mesh.parts.back();
        part.index_count = static_cast<std::uint32_t>(mesh.indices.size() - part.first_index);
    }

    void append_copy(const Draw& draw, Primitive& primitive,
                     const std::optional<Affine>& instance) {
        FlatMesh& mesh = model_.mesh;
        const Primitive::Size before{mesh.vertices.size(), mesh.indices.size()};
        check_size({before.vertices + primitive.size().vertices,
                    before.indices + primitive.size().indices});

        const UvSources& uvs = materials_.uv_sources(draw.material);
        primitive.append_triangles(uvs, mesh, context_.executor());
        primitive.append_colors(model_.materials[draw.material].shading == Shading::unlit,
                                mesh.colors);
        if (uvs.second_set) {
            primitive.append_uvs(*uvs.second_set, mesh.second_uvs);
        }
        const BoneIndex bone = nodes_[draw.node].bone;
        if (draw.is_skinned) {
            primitive.append_weights(skins_[document_.nodes[draw.node].skin], mesh.weights);
        } else if (skins_.empty()) {
            mesh.bones.resize(mesh.vertices.size(), bone);
        } else {
            mesh.weights.resize(mesh.vertices.size(), {glm::u16vec4(bone)});
        }
        for (std::size_t target = 0; target < draw.source->targets.size(); ++target) {
            append_target(draw, primitive, target, instance);
        }
        if (instance) {
            place_instance(*instance, before);
        }
    }

    void append_target(const Draw& draw, const Primitive& primitive, std::size_t target,
                       const std::optional<Affine>& instance) {
        std::vector<VertexOffset>& offsets =
            model_.morphs[nodes_[draw.node].first_morph + target].vertices;
        const std::size_t first = offsets.size();
        primitive.append_target(target, materials_.uv_sources(draw.material), model_.mesh, offsets);
        if (instance) {
            const glm::mat3 turn = glm::mat3_cast(instance->rotation());
            for (VertexOffset& offset : std::span(offsets).subspan(first)) {
                offset.position = instance->vector(offset.position);
                offset.normal = turn * offset.normal;
            }
        }
    }

    /// Moves what the mesh has gained since it had the size `before`.
    void place_instance(const Affine& instance, Primitive::Size before) {
        FlatMesh& mesh = model_.mesh;
        const glm::mat3 normal_matrix = instance.normal_matrix();
        for (Vertex& vertex : std::span(mesh.vertices).subspan(before.vertices)) {
            vertex.position = instance.point(vertex.position);
            vertex.normal = normalize_or(normal_matrix * vertex.normal, vertex.normal);
        }
        if (instance.mirrors()) {
            for (std::size_t i = before.indices; i < mesh.indices.size(); i += 3) {
                std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
            }
        }
    }

    const Document& document_;
    const Buffers& buffers_;
    std::span<NodeRole> nodes_;
    Materials& materials_;
    Model& model_;
    LoadContext& context_;
    const Limits& limits_;
    Budget& budget_;

    std::vector<Draw> draws_;
    std::map<int, JointRange> skins_;
    std::map<const tinygltf::Primitive*, DracoMesh> draco_;
    UniqueNames morph_names_;
    bool has_lines_ = false;
    Primitive::Size planned_;
};

} // namespace

void read_geometry(const Document& document, const Buffers& buffers, std::span<NodeRole> nodes,
                   Materials& materials, Model& model, LoadContext& context) {
    GeometryReader(document, buffers, nodes, materials, model, context).read();
}

} // namespace cubist::gltf
