#include "formats/bedrock/assembly.hpp"

#include "base/failure.hpp"
#include "formats/bedrock/space.hpp"
#include "model/cube.hpp"

#include <algorithm>
#include <array>

namespace cubist::bedrock {
namespace {

/// The game measures a bone without a parent from here, which clips can tell through `this`.
constexpr glm::vec3 root_pivot{0, 24 * pixel, 0};

/// Takes the slab that `extrude` makes to where a texture mesh's placement expects it.
Affine laid_flat(float depth) {
    return Affine::from({{-1, 0, 0}, {0, 0, -1}, {0, depth, 0}}, {0, -depth, 1});
}

} // namespace

Armature add_armature(ModelBuilder& builder, const Geometry& geometry, BoneIndex parent,
                      const LoadContext& context) {
    Skeleton& skeleton = builder.model().skeleton;
    check_limit(skeleton.bones.size() + geometry.bones.size() + 1,
                std::min<std::size_t>(context.limits().bones, no_bone), "bones", "bones");
    const Armature armature{builder.add_bone({.parent = parent, .rest = {.position = root_pivot}})};
    for (const GeometryBone& bone : geometry.bones) {
        or_throw(context.spend(entry_steps + steps_to_copy(bone.name)));
        const glm::vec3 origin = bone.parent ? geometry.bones[*bone.parent].pivot : root_pivot;
        const BoneIndex index =
            builder.add_bone({.name = bone.name,
                              .parent = bone.parent ? armature.bone(*bone.parent) : armature.root,
                              .rest = {.position = bone.pivot - origin, .angles = bone.angles}});
        for (const Locator& locator : bone.locators) {
            or_throw(context.spend(entry_steps + steps_to_copy(locator.name)));
            skeleton.locators.emplace_back(locator).bone = index;
        }
    }
    return armature;
}

void add_shapes(ModelBuilder& builder, const Shapes& shapes, const Coat& coat, glm::vec2 canvas,
                const LoadContext& context) {
    const auto make_room = [&](std::size_t faces) {
        check_limit(builder.vertex_count() + faces * 4, context.limits().vertices, "vertices",
                    "vertices");
        or_throw(context.spend(faces * face_steps));
    };
    const auto add_quad = [&](Quad quad, std::string_view instance) {
        for (glm::vec2& uv : quad.uvs) {
            uv = uv * coat.uv_scale + coat.uv_offset;
        }
        builder.add_quad(quad, {coat.material(instance), coat.bone});
    };

    make_room(shapes.faces.size() + shapes.polygons.size());
    for (const CubeFace& face : shapes.faces) {
        add_quad(face.quad, face.instance);
    }
    for (std::vector<Vertex> corners : shapes.polygons) {
        for (Vertex& corner : corners) {
            corner.uv = corner.uv * coat.uv_scale + coat.uv_offset;
        }
        builder.add_polygon(corners, {coat.material({}), coat.bone});
    }
    for (const TextureMesh& mesh : shapes.texture_meshes) {
        const Texture outline = coat.outline(mesh.texture);
        const float texel =
            outline.size.x > 0 ? canvas.x / static_cast<float>(outline.cell_size().x) : 1;
        const Affine placement = mesh.placement * laid_flat(mesh.uses_pixel_depth ? 1 : texel);
        or_throw(context.spend(steps_to_copy(mesh.texture) + steps_to_extrude(outline)));
        const std::vector<Quad> slab = extrude(outline, context.limits());
        make_room(slab.size());
        for (const Quad& quad : slab) {
            add_quad(quad.transformed(placement), {});
        }
    }
}

std::optional<Key> find_image(const LoadContext& context, const Key& stem) {
    constexpr std::array extensions{".tga", ".png", ".jpg", ".jpeg", ""};
    const auto candidate = [&](const char* extension) {
        or_throw(context.spend(lookup_steps + stem.str().size()));
        return Key(stem.str() + extension);
    };
    // Most are PNG files, and a search in any letter case is slow to fail.
    for (const char* extension : extensions) {
        if (Key image = candidate(extension); context.packs().contains(image)) {
            return image;
        }
    }
    for (const char* extension : extensions) {
        if (auto image = context.packs().find(candidate(extension))) {
            return image;
        }
    }
    return std::nullopt;
}

} // namespace cubist::bedrock
