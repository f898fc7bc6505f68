#include "model/morph_order.hpp"
#include "model/validation.hpp"

#include <algorithm>

namespace cubist {
namespace {

void check_texture(const Texture& texture) {
    const Subject subject("texture", texture.name);
    const glm::ivec2 size = texture.size;
    const glm::ivec2 grid = texture.flipbook.grid;
    subject.require(size.x > 0 && size.y > 0, "it has no size");
    subject.require(!texture.image ||
                        (texture.image->size == size &&
                         texture.image->pixels.size() == static_cast<std::size_t>(size.x) * size.y),
                    "its size is not its image's");
    subject.require(grid.x > 0 && grid.y > 0 && grid.x <= size.x && grid.y <= size.y,
                    "its flipbook's cells are smaller than a texel");
    for (const Flipbook::Frame& frame : texture.flipbook.frames) {
        subject.require_index(frame.cell, static_cast<std::size_t>(grid.x) * grid.y, "cell");
        subject.require(is_finite(frame.seconds) && frame.seconds > 0, "a frame takes no time");
    }
}

class ModelChecker {
public:
    ModelChecker(const Model& model, const Limits& limits)
        : model_(model), limits_(limits), bone_count_(model.skeleton.bones.size()) {}

    void check() const {
        check_list_sizes();
        check_skeleton();
        check_triangles();
        check_streams();
        for (const Texture& texture : model_.textures) {
            check_texture(texture);
            check_limit(static_cast<std::size_t>(texture.flipbook.grid.x) * texture.flipbook.grid.y,
                        limits_.keyframes, "flipbook cells", "keyframes");
        }
        for (const Material& material : model_.materials) {
            check_material(material);
        }
        check_morphs();
        for (const RigStep& step : model_.rig) {
            check_rig_step(step);
        }
        check_bodies();
        check_animations(model_.animations, limits_);
        check_behavior_and_display();
    }

private:
    void check_list_sizes() const {
        std::size_t rig_size = model_.rig.size();
        for (const RigStep& step : model_.rig) {
            rig_size += step.ik ? step.ik->links.size() : 0;
        }
        const Behavior& behavior = model_.behavior;
        check_list(model_.materials.size(), "materials", limits_);
        check_list(model_.textures.size(), "textures", limits_);
        check_list(model_.mesh.parts.size(), "mesh parts", limits_);
        check_list(model_.skeleton.locators.size(), "locators", limits_);
        check_list(model_.morphs.size(), "morphs", limits_);
        check_list(rig_size, "rig steps and IK links", limits_);
        check_list(model_.constraints.size(), "joints", limits_);
        check_list(behavior.on_update.size() + behavior.cues.size() + behavior.visibility.size() +
                       behavior.textures.size(),
                   "scripts, cues and rules", limits_);
    }

    void check_skeleton() const {
        const Skeleton& skeleton = model_.skeleton;
        check_limit(skeleton.palette_size(), std::min<std::size_t>(limits_.bones, no_bone),
                    "bones and joints", "bones");
        for (std::size_t index = 0; index < bone_count_; ++index) {
            const Bone& bone = skeleton.bones[index];
            const Subject subject("bone", bone.name);
            subject.require(bone.parent == no_bone || bone.parent < index,
                            "its parent is not an earlier bone");
            subject.require_finite(bone.rest.position, bone.rest.angles, bone.rest.orientation,
                                   bone.rest.scale);
        }
        for (const SkinJoint& joint : skeleton.joints) {
            const Subject subject("skin", {});
            subject.require_index(joint.bone, bone_count_, "bone");
            subject.require_finite(joint.inverse_bind);
        }
        for (const Locator& locator : skeleton.locators) {
            const Subject subject("locator", locator.name);
            require_optional_bone(subject, locator.bone);
            subject.require_finite(locator.offset);
        }
    }

    void check_triangles() const {
        const FlatMesh& mesh = model_.mesh;
        const Subject subject("mesh", {});
        check_limit(mesh.vertices.size(), limits_.vertices, "vertices", "vertices");
        check_limit(mesh.indices.size() / 3, limits_.triangles, "triangles", "triangles");

        // Summed without branches, since large meshes spend their validation here.
        Vertex zero{.normal = glm::vec3(0)};
        for (const Vertex& vertex : mesh.vertices) {
            zero.position += vertex.position * 0.0F;
            zero.normal += vertex.normal * 0.0F;
            zero.uv += vertex.uv * 0.0F;
        }
        subject.require_finite(zero.position, zero.normal, zero.uv);
        if (!mesh.indices.empty()) {
            subject.require_index(std::ranges::max(mesh.indices), mesh.vertices.size(), "vertex");
        }

        std::size_t covered = 0;
        for (const MeshPart& part : mesh.parts) {
            subject.require(part.first_index == covered && part.index_count % 3 == 0,
                            "its parts are not consecutive runs of whole triangles");
            subject.require_index(part.material, model_.materials.size(), "material");
            covered += part.index_count;
        }
        subject.require(covered == mesh.indices.size(), "its parts do not cover its indices");
    }

    void check_streams() const {
        const FlatMesh& mesh = model_.mesh;
        const Subject subject("mesh", {});
        for (const std::size_t size :
             {mesh.bones.size(), mesh.weights.size(), mesh.blends.size(), mesh.colors.size(),
              mesh.second_uvs.size(), mesh.outline_scales.size()}) {
            subject.require(size == 0 || size == mesh.vertices.size(),
                            "a stream does not have one entry a vertex");
        }
        subject.require(mesh.bones.empty() || mesh.weights.empty(), "it has bones and weights");
        subject.require(mesh.blends.empty() || !mesh.weights.empty(),
                        "it has blends but no weights");

        const std::size_t palette_size = model_.skeleton.palette_size();
        if (!mesh.bones.empty()) {
            subject.require_index(std::ranges::max(mesh.bones), palette_size, "matrix");
        }
        for (const auto& [matrices, weights] : mesh.weights) {
            subject.require_index(std::max({matrices.x, matrices.y, matrices.z, matrices.w}),
                                  palette_size, "matrix");
            subject.require_finite(weights);
        }
        for (const SkinBlend& blend : mesh.blends) {
            subject.require_finite(blend.center, blend.anchor0, blend.anchor1);
        }
        for (const glm::vec2 uv : mesh.second_uvs) {
            subject.require_finite(uv);
        }
        for (const float scale : mesh.outline_scales) {
            subject.require_finite(scale);
        }
    }

    static void check_toon_colors(const Subject& subject, const ToonColors& toon) {
        subject.require_finite(toon.specular, toon.shininess, toon.ambient, toon.outline_color,
                               toon.outline_width, toon.texture_tint, toon.sphere_tint,
                               toon.ramp_tint);
    }

    void check_material(const Material& material) const {
        const Subject subject("material", material.name);
        const auto check_index = [&](std::optional<TextureIndex> texture) {
            if (texture) {
                subject.require_index(*texture, model_.textures.size(), "texture");
            }
        };
        const MetallicRoughness& surface = material.surface;
        subject.require_finite(material.color, material.alpha_cutoff, material.glow,
                               surface.metallic, surface.roughness, surface.emissive);
        for (const TextureMap* map : {&surface.metallic_roughness_map, &surface.normal_map,
                                      &surface.occlusion_map, &surface.emissive_map}) {
            check_index(map->texture);
            subject.require_finite(map->strength, map->uv_transform[0], map->uv_transform[1],
                                   map->uv_transform[2]);
        }
        check_index(material.texture);
        check_index(material.toon.ramp);
        check_index(material.toon.sphere);
        subject.require_index(material.toon.shared_ramp.value_or(0), 10, "shared ramp");
        check_toon_colors(subject, material.toon.colors);
    }

    void check_morphs() const {
        for (const Morph& morph : model_.morphs) {
            const Subject subject("morph", morph.name);
            subject.require_finite(morph.rest_weight);
            for (const VertexOffset& offset : morph.vertices) {
                subject.require_index(offset.vertex, model_.mesh.vertices.size(), "vertex");
                subject.require_finite(offset.position, offset.normal, offset.uv);
            }
            for (const BoneOffset& offset : morph.bones) {
                subject.require_index(offset.bone, bone_count_, "bone");
                subject.require_finite(offset.position, offset.rotation);
            }
            for (const MaterialOffset& offset : morph.materials) {
                if (offset.material) {
                    subject.require_index(*offset.material, model_.materials.size(), "material");
                }
                subject.require_finite(offset.color);
                check_toon_colors(subject, offset.toon);
            }
            for (const Impulse& impulse : morph.impulses) {
                subject.require_index(impulse.body, model_.bodies.size(), "body");
                subject.require_finite(impulse.velocity, impulse.torque);
            }
            for (const MorphLink& link : morph.links) {
                subject.require_index(link.morph, model_.morphs.size(), "morph");
                subject.require_finite(link.weight);
            }
        }
        Subject("morphs", {})
            .require(morphs_in_link_order(model_.morphs).size() == model_.morphs.size(),
                     "their links form a cycle");
    }

    void check_rig_step(const RigStep& step) const {
        Subject("rig", {}).require_index(step.bone, bone_count_, "bone");
        const Subject subject("bone", model_.skeleton.bones[step.bone].name);
        if (step.append) {
            subject.require_index(step.append->source, bone_count_, "bone");
            subject.require_finite(step.append->ratio);
        }
        if (step.ik) {
            check_limit(step.ik->iterations, limits_.ik_iterations, "IK iterations",
                        "ik_iterations");
            subject.require_index(step.ik->effector, bone_count_, "bone");
            subject.require_finite(step.ik->max_step);
            for (const IkLink& link : step.ik->links) {
                const AngleLimits limits = link.limits.value_or(AngleLimits{});
                subject.require_index(link.bone, bone_count_, "bone");
                subject.require_finite(limits.min, limits.max);
            }
        }
    }

    void check_bodies() const {
        check_limit(model_.bodies.size(), limits_.rigid_bodies, "rigid bodies", "rigid_bodies");
        for (const RigidBody& body : model_.bodies) {
            const Subject subject("body", body.name);
            require_optional_bone(subject, body.bone);
            subject.require_index(body.group, 16, "group");
            subject.require_finite(body.size, body.position, body.rotation, body.mass,
                                   body.linear_damping, body.angular_damping, body.restitution,
                                   body.friction);
        }
        for (const Constraint& joint : model_.constraints) {
            const Subject subject("joint", joint.name);
            subject.require_index(std::max(joint.body_a, joint.body_b), model_.bodies.size(),
                                  "body");
            subject.require_finite(joint.position, joint.rotation, joint.move_min, joint.move_max,
                                   joint.turn_min, joint.turn_max, joint.move_stiffness,
                                   joint.turn_stiffness);
        }
    }

    void check_behavior_and_display() const {
        const Subject behavior("behaviour", {});
        for (const Behavior::Visibility& rule : model_.behavior.visibility) {
            behavior.require_index(rule.bone, bone_count_, "bone");
        }
        for (const Behavior::TextureChoice& choice : model_.behavior.textures) {
            behavior.require_index(choice.material, model_.materials.size(), "material");
        }
        for (const std::optional<DisplayTransform>& slot : model_.display.slots) {
            const DisplayTransform transform = slot.value_or(DisplayTransform{});
            Subject("display", {})
                .require_finite(model_.display.pivot, transform.translation, transform.angles,
                                transform.scale);
        }
    }

    void require_optional_bone(const Subject& subject, BoneIndex bone) const {
        if (bone != no_bone) {
            subject.require_index(bone, bone_count_, "bone");
        }
    }

    const Model& model_;
    const Limits& limits_;
    std::size_t bone_count_;
};

} // namespace

Result<void> validate(const Texture& texture) {
    return guarded([&texture] { check_texture(texture); });
}

Result<ModelPtr> freeze(Model model, const Limits& limits) {
    return guarded([&] {
        ModelChecker(model, limits).check();
        ModelPtr frozen;
        frozen.model_ = std::make_shared<const Model>(std::move(model));
        return frozen;
    });
}

} // namespace cubist
