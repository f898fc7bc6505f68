#include "geyser/rasterizer.hpp"

#include "formats/java/elements.hpp"
#include "geyser/pictures.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace cubist::geyser {
namespace {

/// On this grid and within this reach, `edge` is exact in a double.
constexpr double steps_a_pixel = 256;
constexpr double farthest_pixel = 1 << 16;
/// Of two faces that are no further apart, in pixels, the later one shows.
constexpr double coincident = 2 / steps_a_pixel;
/// The game discards texels with less than a tenth of full alpha.
constexpr int least_alpha = 26;

struct Triangle {
    /// In pixels, with Y down and Z towards the viewer.
    std::array<glm::dvec3, 3> corners;
    std::array<glm::dvec2, 3> uvs;
    const Image* image = nullptr;
    glm::ivec2 cell_corner{0};
    glm::dvec2 cell_size{1};
    Rgba color{255};
};

/// Twice the area between an edge and a point: positive inside a triangle that faces the viewer.
double edge(glm::dvec2 from, glm::dvec2 to, glm::dvec2 point) {
    return (to.y - from.y) * (point.x - from.x) - (to.x - from.x) * (point.y - from.y);
}

/// The three values of `edge` at the centres of pixels. They change by equal, exact steps.
class Edges {
public:
    explicit Edges(const Triangle& triangle) {
        for (int corner = 0; corner < 3; ++corner) {
            const glm::dvec2 from(triangle.corners[(corner + 1) % 3]);
            const glm::dvec2 to(triangle.corners[(corner + 2) % 3]);
            first_[corner] = edge(from, to, glm::dvec2(0.5));
            right_[corner] = to.y - from.y;
            down_[corner] = from.x - to.x;
            // A centre that lies on an edge goes to just one of the triangles that share it.
            const bool owns_edge = std::pair(to.y, from.x) >= std::pair(from.y, to.x);
            least_[corner] = owns_edge ? 0 : std::numeric_limits<double>::min();
        }
    }

    [[nodiscard]] glm::dvec3 at(int x, int y) const {
        return first_ + right_ * static_cast<double>(x) + down_ * static_cast<double>(y);
    }
    [[nodiscard]] glm::dvec3 step_right() const { return right_; }
    [[nodiscard]] bool are_inside(glm::dvec3 values) const {
        return values.x >= least_.x && values.y >= least_.y && values.z >= least_.z;
    }

private:
    glm::dvec3 first_{0};
    glm::dvec3 right_{0};
    glm::dvec3 down_{0};
    glm::dvec3 least_{0};
};

template <class Value>
Value weighted(const std::array<Value, 3>& values, glm::dvec3 weights) {
    return values[0] * weights.x + values[1] * weights.y + values[2] * weights.z;
}

Rgba texel_at(const Triangle& triangle, glm::dvec3 weights) {
    const glm::dvec2 size = triangle.cell_size;
    const glm::ivec2 texel =
        triangle.cell_corner +
        glm::ivec2(glm::clamp(weighted(triangle.uvs, weights) * size, glm::dvec2(0), size - 1.0));
    return java::multiply(triangle.image->at(texel.x, texel.y), triangle.color);
}

class Canvas {
public:
    explicit Canvas(int side)
        : image(Image::filled(glm::ivec2(side), {})),
          depths_(image.pixels.size(), std::numeric_limits<double>::lowest()) {}

    /// Draws either its solid texels or its translucent ones.
    void draw(const Triangle& triangle, bool solid) {
        const auto& [a, b, c] = triangle.corners;
        const glm::dvec2 size(image.size);
        const glm::ivec2 low(glm::clamp(glm::dvec2(glm::min(a, glm::min(b, c))), {}, size));
        const glm::ivec2 high(glm::clamp(glm::dvec2(glm::max(a, glm::max(b, c))) + 1.0, {}, size));
        const Edges edges(triangle);
        for (int y = low.y; y < high.y; ++y) {
            int x = low.x;
            glm::dvec3 values = edges.at(x, y);
            for (; x < high.x && !edges.are_inside(values); ++x) {
                values += edges.step_right();
            }
            for (; x < high.x && edges.are_inside(values); ++x) {
                plot(x, y, triangle, values / (values.x + values.y + values.z), solid);
                values += edges.step_right();
            }
        }
    }

    Image image;

private:
    void plot(int x, int y, const Triangle& triangle, glm::dvec3 weights, bool solid) {
        const double depth = weighted(triangle.corners, weights).z;
        double& nearest = depths_[image.offset(x, y)];
        if (depth < nearest - coincident) {
            return;
        }
        const Rgba texel = texel_at(triangle, weights);
        if (texel.a < least_alpha || (texel.a == 255) != solid) {
            return;
        }
        image.at(x, y) = blended(image.at(x, y), texel);
        nearest = solid ? depth : nearest;
    }

    std::vector<double> depths_;
};

/// Nothing if it faces away, or lies too far out to be drawn.
std::optional<Triangle> project(const FlatMesh& mesh, std::size_t first_index, const Affine& view,
                                int side) {
    Triangle triangle;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Vertex& vertex = mesh.vertices[mesh.indices[first_index + corner]];
        const glm::dvec3 seen(view.point(vertex.position));
        const glm::dvec3 pixel = glm::dvec3(0.5 + seen.x, 0.5 - seen.y, seen.z) * (1.0 * side);
        if (!glm::all(glm::lessThan(glm::abs(pixel), glm::dvec3(farthest_pixel)))) {
            return std::nullopt;
        }
        const std::size_t place = view.mirrors() ? 2 - corner : corner;
        triangle.corners[place] = glm::round(pixel * steps_a_pixel) / steps_a_pixel;
        triangle.uvs[place] = vertex.uv;
    }
    const auto& [a, b, c] = triangle.corners;
    return edge(a, b, c) > 0 ? std::optional(triangle) : std::nullopt;
}

} // namespace

Image rasterize(const Model& model, const Affine& view, int side,
                FunctionRef<float(glm::vec3 normal)> brightness) {
    const FlatMesh& mesh = model.mesh;
    const glm::mat3 normals = view.normal_matrix();
    Canvas canvas(side);
    std::vector<Triangle> translucent;
    for (const MeshPart& part : mesh.parts) {
        const Material& material = model.materials[part.material];
        const Texture& texture = model.textures[*material.texture];
        const glm::ivec2 cell_corner = texture.cell_corner(texture.flipbook.at(0).cell);
        for (std::size_t index = part.first_index; index < part.first_index + part.index_count;
             index += 3) {
            std::optional<Triangle> triangle = project(mesh, index, view, side);
            if (!triangle) {
                continue;
            }
            const glm::vec3 normal = normals * mesh.vertices[mesh.indices[index]].normal;
            const glm::vec3 light(brightness(normalize_or(normal, {0, 0, 1})));
            triangle->image = texture.image.get();
            triangle->cell_size = texture.cell_size();
            triangle->cell_corner = cell_corner;
            triangle->color = glm::round(material.color * glm::vec4(light, 1) * 255.0F);
            canvas.draw(*triangle, true);
            if (texture.coverage == Coverage::translucent) {
                translucent.push_back(*triangle);
            }
        }
    }
    std::ranges::stable_sort(translucent, {}, [](const Triangle& triangle) {
        return weighted(triangle.corners, glm::dvec3(1)).z;
    });
    for (const Triangle& triangle : translucent) {
        canvas.draw(triangle, false);
    }
    return std::move(canvas.image);
}

} // namespace cubist::geyser
