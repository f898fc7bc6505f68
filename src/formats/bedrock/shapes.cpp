#include "formats/bedrock/shapes.hpp"

#include "formats/bedrock/space.hpp"
#include "model/cube.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist::bedrock {
namespace {

bool is_level(Direction side) { return side == Direction::up || side == Direction::down; }

glm::vec2 face_size(Direction side, glm::vec3 size) {
    if (is_level(side)) {
        return {size.x, size.z};
    }
    return {offset_of(side).x == 0 ? size.x : size.z, size.y};
}

UvRect face_uv(Json face, Direction side, glm::vec3 cube_size) {
    const glm::vec2 start = face["uv"].vec2(glm::vec2(0));
    const glm::vec2 end = start + face["uv_size"].vec2(face_size(side, cube_size));
    return is_level(side) ? UvRect(end, start) : UvRect(start, end);
}

/// Three lists, and how to make a vertex of one entry from each.
class PolyMesh {
public:
    PolyMesh(Json mesh, const ShapeSetting& setting)
        : positions_(mesh["positions"].items()), normals_(mesh["normals"].items()),
          uvs_(mesh["uvs"].items()), to_bone_(setting.to_bone),
          uv_range_(mesh["normalized_uvs"].boolean(false) ? glm::vec2(1) : setting.canvas) {}

    [[nodiscard]] std::size_t size() const { return positions_.size(); }

    /// `source` is blamed for an index that is out of range.
    [[nodiscard]] Vertex vertex(glm::ivec3 indices, Json source) const {
        Vertex vertex{.position =
                          to_bone_.point(read_position(entry(positions_, indices.x, source))),
                      .normal = glm::vec3(0)};
        if (normals_.size() > 0) {
            vertex.normal = to_bone_.vector(read_position(entry(normals_, indices.y, source)));
        }
        if (uvs_.size() > 0) {
            // Unlike a cube's, this v runs up.
            const glm::vec2 uv = entry(uvs_, indices.z, source).vec2() / uv_range_;
            vertex.uv = {uv.x, 1 - uv.y};
        }
        return vertex;
    }

private:
    static Json entry(Json list, int index, Json source) {
        if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
            source.fail(
                fmt::format("index {} is out of range: there are {} entries", index, list.size()));
        }
        return list.at(index);
    }

    Json positions_;
    Json normals_;
    Json uvs_;
    Affine to_bone_;
    glm::vec2 uv_range_;
};

/// Exporters disagree on winding, so the normals say which side is the front.
void add_polygon(std::vector<Vertex> corners, Shapes& shapes) {
    if (corners.size() == 4 && (corners[3].position == corners[2].position ||
                                corners[3].position == corners[0].position)) {
        corners.pop_back();
    }
    glm::vec3 front = glm::cross(corners[2].position - corners[0].position,
                                 corners.back().position - corners[1].position);
    if (glm::dot(front, corners[0].normal + corners[1].normal + corners[2].normal) <= 0) {
        std::reverse(corners.begin() + 1, corners.end());
        front = -front;
    }
    for (Vertex& corner : corners) {
        corner.normal = normalize_or(corner.normal, normalize_or(front, {0, 1, 0}));
    }
    shapes.polygons.push_back(std::move(corners));
}

void read_polygon_list(const PolyMesh& mesh, Json polys, Shapes& shapes) {
    const std::string_view layout = polys.string("quad_list");
    if (layout != "tri_list" && layout != "quad_list") {
        polys.fail(R"(expected "tri_list", "quad_list" or an array)");
    }
    const std::size_t sides = layout == "tri_list" ? 3 : 4;
    if (mesh.size() % sides != 0) {
        polys.fail(fmt::format("{} positions do not make a {}", mesh.size(), layout));
    }
    for (std::size_t first = 0; first < mesh.size(); first += sides) {
        std::vector<Vertex> corners;
        for (std::size_t index = first; index < first + sides; ++index) {
            corners.push_back(mesh.vertex(glm::ivec3(static_cast<int>(index)), polys));
        }
        add_polygon(std::move(corners), shapes);
    }
}

} // namespace

void read_cube(Json cube, const ShapeSetting& setting, Shapes& shapes) {
    const glm::vec3 size = cube.members()["size"].vec3(glm::vec3(0));
    const glm::vec3 from = read_position(cube["origin"]) - glm::vec3(size.x * pixel, 0, 0);
    const glm::vec3 to = from + size * pixel;
    const float inflate = cube["inflate"].number(setting.inflate) * pixel;
    Affine placement = setting.to_bone;
    if (cube["rotation"]) {
        const glm::vec3 pivot = cube["pivot"] ? read_position(cube["pivot"]) : (from + to) / 2.0F;
        placement = placement * Affine::about(pivot, read_rotation(cube["rotation"]));
    }

    const auto add = [&](Direction side, UvRect texels, Json face) {
        const Quad quad = cube_face(from - inflate, to + inflate, side,
                                    texels / UvRect(setting.canvas, setting.canvas),
                                    quarter_turns_in(face["uv_rotation"].integer(0)));
        shapes.faces.push_back(
            {quad.transformed(placement), std::string(face["material_instance"].string(""))});
    };
    const Json uv = cube["uv"];
    if (uv.is_object()) {
        for (const Direction side : all_directions) {
            if (const Json face = uv[name_of(side)].members()) {
                add(side, face_uv(face, side, size), face);
            }
        }
        return;
    }
    const auto unfolded = box_uv(uv.vec2(glm::vec2(0)), glm::floor(size + 1e-7F),
                                 cube["mirror"].boolean(setting.mirror));
    for (const Direction side : all_directions) {
        add(side, unfolded[index_of(side)], {});
    }
}

void read_poly_mesh(Json mesh, const ShapeSetting& setting, Shapes& shapes) {
    const PolyMesh lists(mesh.members(), setting);
    const Json polys = mesh["polys"];
    if (!polys.is_array()) {
        read_polygon_list(lists, polys, shapes);
        return;
    }
    for (const Json polygon : polys) {
        if (polygon.items().size() != 3 && polygon.size() != 4) {
            polygon.fail("expected 3 or 4 corners");
        }
        std::vector<Vertex> corners;
        for (const Json corner : polygon) {
            corners.push_back(lists.vertex(
                {corner.items().at(0).integer(), corner.at(1).integer(0), corner.at(2).integer(0)},
                corner));
        }
        add_polygon(std::move(corners), shapes);
    }
}

TextureMesh read_texture_mesh(Json mesh, const ShapeSetting& setting) {
    // As Blockbench reads them: y runs down from the bone's pivot, and the local pivot's z is
    // reversed.
    const glm::vec3 offset = read_position(mesh.members()["position"]);
    const glm::vec3 position(offset.x, setting.pivot.y - offset.y, offset.z);
    const glm::vec3 local_pivot = mesh["local_pivot"].vec3(glm::vec3(0)) * glm::vec3(1, 1, -1);
    const glm::vec3 size =
        mesh["scale"].vec3(glm::vec3(1)) * glm::vec3(setting.canvas.x, 1, setting.canvas.y);
    return {std::string(mesh["texture"].string("default")),
            setting.to_bone * Affine::compose(position, read_rotation(mesh["rotation"])) *
                Affine::compose(local_pivot * pixel, no_rotation, size * pixel),
            mesh["use_pixel_depth"].boolean(true)};
}

} // namespace cubist::bedrock
