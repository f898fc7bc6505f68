#include "formats/bbmodel/shapes.hpp"

#include "base/failure.hpp"
#include "formats/bbmodel/meshes.hpp"
#include "model/cube.hpp"

#include <algorithm>

namespace cubist::bbmodel {
namespace {

/// Stretches a turned cube across the other two axes, to the width that it had.
glm::vec3 rescale_for(glm::vec3 angles) {
    const glm::vec3 turn = glm::abs(angles);
    const glm::vec3 factor = 1.0F / glm::cos(glm::min(turn, glm::half_pi<float>() - turn));
    return {factor.y * factor.z, factor.x * factor.z, factor.x * factor.y};
}

/// From the element's own frame, in Blockbench's units, to its bone's.
Affine placement_of(const Shape& shape, Json origin) {
    const glm::vec3 angles = read_angles(shape.element["rotation"]);
    const glm::vec3 scale =
        shape.element["rescale"].boolean(false) ? rescale_for(angles) : glm::vec3(1);
    return Affine::compose(read_point(origin) - shape.frame_origin, rotation_zyx(angles),
                           scale * block_unit);
}

UvRect over_canvas(UvRect uv, const Paint& paint) {
    return uv / UvRect(paint.canvas, paint.canvas);
}

UvRect stored_uv(Json face) { return read_vector<4>(face["uv"]); }

int quarter_turns_of(Json face) { return quarter_turns_in(face["rotation"].integer(0)); }

/// Adds the shapes that are made of quads.
class QuadReader {
public:
    QuadReader(const Project& project, Paints& paints, ModelBuilder& builder)
        : project_(project), paints_(paints), builder_(builder) {}

    void add_cube(const Shape& shape) {
        const Json cube = shape.element;
        const glm::dvec3 from = read_vector(cube["from"]);
        const glm::dvec3 size = read_vector(cube["to"], 1) - from;
        const glm::dvec3 center = from + size / 2.0 - read_vector(cube["origin"]);
        const glm::dvec3 reach =
            (size / 2.0 + double{cube["inflate"].number(0)}) * read_vector(cube["stretch"], 1);
        const Affine placement = placement_of(shape, cube["origin"]);
        const auto unfolded = box_uv_of(cube, size);
        const Json faces = cube["faces"].members();

        for (const Direction side : all_directions) {
            const Json face = faces[name_of(side)];
            const auto paint = paints_.of_face(shape, face);
            if (!paint) {
                continue;
            }
            const UvRect uv = unfolded ? (*unfolded)[index_of(side)] : stored_uv(face);
            const glm::dvec3 middle = center + lift_of(side, reach, *paint);
            add(cube_face(middle - reach, middle + reach, side, over_canvas(uv, *paint),
                          unfolded ? 0 : quarter_turns_of(face))
                    .transformed(placement),
                *paint, shape);
        }
    }

    /// It faces south.
    void add_billboard(const Shape& shape) {
        const Json billboard = shape.element;
        const Json face = billboard["faces"]["front"];
        if (const auto paint = paints_.of_face(shape, face)) {
            const glm::vec3 center(billboard["offset"].vec2(glm::vec2(0)), 0);
            const glm::vec3 reach(billboard["size"].vec2(glm::vec2(2)) / 2.0F, 0);
            add(cube_face(center - reach, center + reach, Direction::south,
                          over_canvas(stored_uv(face), *paint), quarter_turns_of(face))
                    .transformed(placement_of(shape, billboard["position"])),
                *paint, shape);
        }
    }

    /// The default texture lies face up, one unit thick, with u running west and v south.
    void add_texture_mesh(const Shape& shape) {
        const Paint paint = paints_.of_default_texture();
        if (slab_.empty()) {
            const Model& model = builder_.model();
            const auto texture = model.materials[paint.material].texture;
            const Texture picture = texture ? model.textures[*texture] : Texture{};
            project_.spend(shape.element, steps_to_extrude(picture));
            slab_ = extrude(picture, project_.context.limits());
        }
        const glm::vec2 size = paint.canvas;
        const Affine laid_flat =
            Affine::from({{-size.x, 0, 0}, {0, 0, -size.y}, {0, 1, 0}}, {0, -1, size.y});
        const Affine placement =
            placement_of(shape, shape.element["origin"]) *
            Affine::compose(read_vector(shape.element["local_pivot"]), no_rotation,
                            read_vector(shape.element["scale"], 1)) *
            laid_flat;
        project_.spend(shape.element, slab_.size() * face_steps);
        for (const Quad& quad : slab_) {
            add(quad.transformed(placement), paint, shape);
        }
    }

private:
    [[nodiscard]] std::optional<std::array<UvRect, 6>> box_uv_of(Json cube, glm::dvec3 size) const {
        if (!cube["box_uv"].boolean(project_.uses_box_uv)) {
            return std::nullopt;
        }
        const bool shade_means_mirror = project_.uses_box_uv && project_.version < Version{4, 5};
        const bool is_mirrored = cube["mirror_uv"].boolean(false) ||
                                 (shade_means_mirror && !cube["shade"].boolean(true));
        return box_uv(read_vector<2>(cube["uv_offset"]),
                      project_.format.floors_box_uv ? glm::floor(size + 1e-7) : size, is_mirrored);
    }

    /// Parts the two faces of a flat cube as Blockbench does, where both would show from one side.
    [[nodiscard]] glm::dvec3 lift_of(Direction side, glm::dvec3 reach, const Paint& paint) const {
        const glm::dvec3 outward(glm::max(offset_of(side), 0));
        const bool parts =
            glm::dot(outward, reach) == 0 && builder_.model().materials[paint.material].two_sided;
        return parts ? outward * 0.001 : glm::dvec3(0);
    }

    void add(const Quad& quad, const Paint& paint, const Shape& shape) {
        check_limit(builder_.vertex_count() + 4, project_.context.limits().vertices, "vertices",
                    "vertices");
        builder_.add_quad(quad, {paint.material, shape.bone});
    }

    const Project& project_;
    Paints& paints_;
    ModelBuilder& builder_;
    std::vector<Quad> slab_;
};

} // namespace

void add_shapes(const Project& project, const Outline& outline, Paints& paints,
                ModelBuilder& builder) {
    const auto cubes =
        static_cast<std::size_t>(std::ranges::count(outline.shapes, ShapeKind::cube, &Shape::kind));
    project.spend(project.root["elements"], cubes * all_directions.size() * face_steps);
    QuadReader quads(project, paints, builder);
    MeshReader meshes(project, outline, paints, builder);
    for (const Shape& shape : outline.shapes) {
        switch (shape.kind) {
        case ShapeKind::cube:
            quads.add_cube(shape);
            break;
        case ShapeKind::mesh:
            meshes.add(shape);
            break;
        case ShapeKind::texture_mesh:
            quads.add_texture_mesh(shape);
            break;
        case ShapeKind::billboard:
            quads.add_billboard(shape);
            break;
        }
    }
}

} // namespace cubist::bbmodel
