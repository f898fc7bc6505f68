#include "formats/bbmodel/meshes.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>

namespace cubist::bbmodel {
namespace {

constexpr SkinWeights no_weights{.weights = glm::vec4(0)};

/// Takes the weakest place if it is stronger. A joint that is there already keeps its weight.
void offer_weight(SkinWeights& kept, PaletteIndex joint, float weight) {
    int weakest = 0;
    for (int place = 0; place < 4; ++place) {
        if (kept.weights[place] > 0 && kept.matrices[place] == joint) {
            return;
        }
        if (kept.weights[place] < kept.weights[weakest]) {
            weakest = place;
        }
    }
    if (weight > kept.weights[weakest]) {
        kept.matrices[weakest] = joint;
        kept.weights[weakest] = weight;
    }
}

/// Whether the line through `start` and `end` has `one` and `other` on opposite sides.
bool separates(glm::dvec3 start, glm::dvec3 end, glm::dvec3 one, glm::dvec3 other) {
    const glm::dvec3 along = end - start;
    return glm::dot(glm::cross(along, one - start), glm::cross(along, other - start)) < 0;
}

} // namespace

Skin::Skin(const std::vector<WeightedBone>& bones) {
    for (const WeightedBone& bone : bones) {
        for (const Json weight : bone.vertex_weights) {
            offer_weight(weights_by_key_.try_emplace(weight.name(), no_weights).first->second,
                         bone.joint, weight.number(0));
        }
    }
}

std::optional<SkinWeights> Skin::weights_of(std::string_view mesh_uuid,
                                            std::string_view vertex) const {
    SkinWeights result = no_weights;
    const std::string qualified = fmt::format("{}:{}", mesh_uuid.substr(0, 6), vertex);
    for (const std::string_view key : {std::string_view(qualified), vertex}) {
        const auto found = weights_by_key_.find(key);
        for (int place = 0; place < 4 && found != weights_by_key_.end(); ++place) {
            offer_weight(result, found->second.matrices[place], found->second.weights[place]);
        }
    }
    const float total = glm::dot(result.weights, glm::vec4(1));
    if (total <= 0) {
        return std::nullopt;
    }
    result.weights /= total;
    return result;
}

MeshReader::MeshReader(const Project& project, const Outline& outline, Paints& paints,
                       ModelBuilder& builder)
    : project_(project), paints_(paints), builder_(builder),
      skins_(outline.armatures.begin(), outline.armatures.end()),
      rest_palette_(outline.skeleton.rest_palette()) {}

void MeshReader::add(const Shape& shape) {
    const Json mesh = shape.element;
    const Affine to_bone =
        Affine::compose(read_point(mesh["origin"]) - shape.frame_origin,
                        rotation_xyz(read_angles(mesh["rotation"])), glm::vec3(block_unit));
    const Affine to_model = shape.armature ? rest_palette_[shape.bone] * to_bone : to_bone;
    const std::string_view uuid = read_text(mesh["uuid"]);

    Points points(project_.paid(mesh["vertices"]).size());
    for (const Json vertex : mesh["vertices"].members()) {
        const auto weights =
            shape.armature ? skins_[*shape.armature].weights_of(uuid, vertex.name()) : std::nullopt;
        points[vertex.name()] = {.key = vertex.name(),
                                 .stored = read_vector(vertex),
                                 .to_frame = weights ? &to_model : &to_bone,
                                 .weights =
                                     weights.value_or(SkinWeights{glm::u16vec4(shape.bone)})};
    }

    // Smooth normals need every face first.
    std::vector<Face> faces;
    project_.spend(mesh["faces"], mesh["faces"].size() * face_steps);
    faces.reserve(mesh["faces"].size());
    for (const Json source : mesh["faces"].members()) {
        if (const auto face = read_face(source, points)) {
            faces.push_back(*face);
        }
    }
    const bool is_smooth = read_text(mesh["shading"]) == "smooth";
    for (const Face& face : faces) {
        add_face(shape, face, is_smooth);
    }
}

std::optional<MeshReader::Face> MeshReader::read_face(Json source, Points& points) const {
    const Json keys = source["vertices"].items();
    Face face{.source = source, .corner_count = keys.size()};
    if (face.corner_count < 3) {
        return std::nullopt;
    }
    if (face.corner_count > 4) {
        project_.context.report(keys.warning("a face of more than 4 vertices is not drawn"));
        return std::nullopt;
    }
    for (std::size_t index = 0; index < face.corner_count; ++index) {
        const auto found = points.find(keys.at(index).text());
        if (found == points.end()) {
            project_.context.report(keys.at(index).warning("the mesh has no such vertex"));
            return std::nullopt;
        }
        face.corners[index] = &found->second;
    }

    // Quads are stored in any order.
    if (const auto [a, b, c, d] = face.corners; d != nullptr) {
        if (separates(b->stored, c->stored, a->stored, d->stored)) {
            face.corners = {c, a, b, d};
        } else if (separates(a->stored, b->stored, c->stored, d->stored)) {
            face.corners = {a, c, b, d};
        }
    }
    const auto at = [&face](std::size_t index) {
        return face.corners[index % face.corner_count]->stored;
    };
    face.normal = normalize_or(glm::cross(at(2) - at(0), at(3) - at(1)), glm::vec3(0));
    for (Point* corner : std::span(face.corners).first(face.corner_count)) {
        corner->normal_sum += face.normal;
    }
    return face;
}

void MeshReader::add_face(const Shape& shape, const Face& face, bool is_smooth) {
    const auto paint = paints_.of_face(shape, face.source);
    if (!paint) {
        return;
    }
    const std::size_t count = face.corner_count;
    check_limit(builder_.vertex_count() + count, project_.context.limits().vertices, "vertices",
                "vertices");
    const Json uvs = face.source["uv"];
    std::array<Vertex, 4> vertices;
    std::array<SkinWeights, 4> weights;
    for (std::size_t index = 0; index < count; ++index) {
        const Point& point = *face.corners[index];
        const glm::vec3 normal =
            is_smooth ? normalize_or(point.normal_sum, face.normal) : face.normal;
        vertices[index] = {point.to_frame->point(point.stored),
                           normalize_or(point.to_frame->vector(normal), {0, 1, 0}),
                           glm::vec2(read_vector<2>(uvs[point.key])) / paint->canvas};
        weights[index] = point.weights;
    }
    builder_.add_polygon(std::span(vertices).first(count), {paint->material, shape.bone},
                         std::span(weights).first(shape.armature ? count : 0));
}

} // namespace cubist::bbmodel
