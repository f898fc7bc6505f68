#include "formats/bbmodel/outline.hpp"

#include "base/failure.hpp"
#include "cubist/model/model_builder.hpp"
#include "model/names.hpp"

#include <algorithm>
#include <unordered_set>

namespace cubist::bbmodel {
namespace {

std::optional<ShapeKind> shape_kind_of(std::string_view type) {
    if (type == "cube") {
        return ShapeKind::cube;
    }
    if (type == "mesh") {
        return ShapeKind::mesh;
    }
    if (type == "texture_mesh") {
        return ShapeKind::texture_mesh;
    }
    return type == "billboard" ? std::optional(ShapeKind::billboard) : std::nullopt;
}

/// What an outliner node passes to its children.
struct Holder {
    BoneIndex bone = no_bone;
    glm::vec3 origin{0};
    bool is_hidden = false;
    Json group;
    std::optional<std::size_t> armature;
    bool is_armature = false;
};

class OutlineReader {
public:
    explicit OutlineReader(const Project& project) : project_(project) {}

    Outline read() && {
        list_entries(project_.root["groups"], true);
        list_entries(either(project_.root["elements"], project_.root["cubes"]), false);
        walk(project_.root["outliner"]);
        for (Entry& entry : entries_) {
            place(entry, {});
        }
        name_bones();
        bind_armatures();
        for (const auto& [null_object, bone] : null_objects_) {
            add_ik(null_object, bone);
        }
        return std::move(outline_);
    }

private:
    /// A group or an element, which the outliner refers to by uuid.
    struct Entry {
        Json data;
        bool is_group = false;
        bool is_placed = false;
    };

    void list_entries(Json list, bool are_groups) {
        for (const Json data : project_.paid(list.items())) {
            if (!data.is_object()) {
                data.fail("expected an object");
            }
            entries_by_uuid_.try_emplace(read_text(data["uuid"]), entries_.size());
            entries_.push_back({data, are_groups});
            if (const std::string_view target = read_text(data["ik_target"]); !target.empty()) {
                ik_targets_.insert(target);
            }
        }
    }

    /// Depth first, so that bones keep the editor's order.
    void walk(Json outliner) {
        std::vector<std::pair<Json, Holder>> pending;
        const auto push_children = [&](Json children, const Holder& holder) {
            for (std::size_t index = project_.paid(children.items()).size(); index-- > 0;) {
                pending.emplace_back(children.at(index), holder);
            }
        };
        push_children(outliner, {});
        while (!pending.empty()) {
            const auto [node, holder] = pending.back();
            pending.pop_back();
            const std::string_view uuid = read_text(node.is_object() ? node["uuid"] : node);
            const auto found = uuid.empty() ? entries_by_uuid_.end() : entries_by_uuid_.find(uuid);
            if (found != entries_by_uuid_.end()) {
                push_children(node["children"], place(entries_[found->second], holder));
            } else if (node.is_object()) {
                push_children(node["children"], add_group(node, holder));
            }
        }
    }

    /// Does nothing the second time.
    Holder place(Entry& entry, const Holder& holder) {
        if (std::exchange(entry.is_placed, true)) {
            return holder;
        }
        const Json data = entry.data;
        if (entry.is_group) {
            return add_group(data, holder);
        }
        const std::string_view type = data["type"].string("cube");
        if (type == "armature") {
            return add_armature(data, holder);
        }
        if (type == "armature_bone") {
            return add_armature_bone(data, holder);
        }
        if (const auto kind = shape_kind_of(type)) {
            add_shape(*kind, data, holder);
        } else if (type == "locator") {
            add_locator(data, holder);
        } else if (type == "null_object") {
            const BonePose rest{.position = position_of(data) - holder.origin};
            null_objects_.emplace_back(data, add_bone(data, holder, rest).bone);
        } else if (type == "spline") {
            project_.context.report(data.warning("splines are not drawn; convert it to a mesh"));
        }
        return holder;
    }

    static glm::vec3 position_of(Json point) {
        return read_point(either(point["position"], point["from"]));
    }

    /// Hiding a group in the editor also marks all that it holds. Only the topmost mark counts, so
    /// that showing the group again shows its content.
    static bool starts_hiding(Json data, const Holder& holder) {
        return !holder.is_hidden && !data["visibility"].boolean(true);
    }

    Holder add_bone(Json data, const Holder& holder, const BonePose& rest, bool hides = false) {
        auto& bones = outline_.skeleton.bones;
        check_palette_size(bones.size() + 1);
        const auto index = static_cast<BoneIndex>(bones.size());
        bones.push_back({data["name"] ? data["name"].text() : "bone", holder.bone, rest, !hides});
        if (const std::string_view uuid = read_text(data["uuid"]); !uuid.empty()) {
            outline_.bones_by_uuid.try_emplace(std::string(uuid), index);
        }
        return {.bone = index,
                .is_hidden = holder.is_hidden || hides,
                .group = holder.group,
                .armature = holder.armature};
    }

    Holder add_group(Json group, const Holder& holder) {
        const glm::vec3 origin = read_point(group["origin"]);
        BonePose rest{.position = origin - holder.origin};
        if (!project_.format.is_java_block) {
            rest.angles = read_angles(group["rotation"]);
        }
        if (project_.version < Version{3, 2}) {
            rest.angles.z = -rest.angles.z;
        }
        Holder inner = add_bone(group, holder, rest, starts_hiding(group, holder));
        inner.origin = origin;
        inner.group = group;
        return inner;
    }

    Holder add_armature(Json armature, const Holder& holder) {
        Holder inner = add_bone(armature, holder, {}, starts_hiding(armature, holder));
        inner.armature = outline_.armatures.size();
        inner.is_armature = true;
        outline_.armatures.emplace_back();
        return inner;
    }

    /// Its `visibility` is that of the editor's handle, not of the skin.
    Holder add_armature_bone(Json bone, const Holder& holder) {
        const Holder inner =
            add_bone(bone, holder, {read_point(bone["origin"]), read_angles(bone["rotation"])});
        if (holder.armature && project_.paid(bone["vertex_weights"].members()).size() > 0) {
            auto& joints = outline_.skeleton.joints;
            outline_.armatures[*holder.armature].push_back(
                {static_cast<PaletteIndex>(joints.size()), bone["vertex_weights"]});
            joints.push_back({.bone = inner.bone});
        }
        return inner;
    }

    void add_shape(ShapeKind kind, Json element, const Holder& holder) {
        Shape shape{kind, element, holder.group, holder.bone, holder.origin};
        if (starts_hiding(element, holder)) {
            shape.frame_origin = read_point(element["origin"]);
            shape.bone = add_bone(element, holder, {shape.frame_origin - holder.origin}, true).bone;
            element_bones_.insert(shape.bone);
        } else if (kind == ShapeKind::mesh && holder.is_armature) {
            shape.armature = holder.armature;
        }
        outline_.shapes.push_back(shape);
    }

    void add_locator(Json element, const Holder& holder) {
        const BonePose rest{position_of(element) - holder.origin, read_angles(element["rotation"])};
        Locator locator{.name = element["name"] ? element["name"].text() : "locator",
                        .bone = holder.bone,
                        .offset = rest.matrix(),
                        .inherits_scale = !element["ignore_inherited_scale"].boolean(false)};
        if (ik_targets_.contains(read_text(element["uuid"]))) {
            locator.bone = add_bone(element, holder, rest).bone;
            locator.offset = {};
            element_bones_.insert(locator.bone);
        }
        outline_.skeleton.locators.push_back(std::move(locator));
    }

    /// Elements come last, so that none takes the name by which clips know a group.
    void name_bones() {
        auto& bones = outline_.skeleton.bones;
        UniqueNames names;
        for (const bool elements : {false, true}) {
            for (std::size_t index = 0; index < bones.size(); ++index) {
                const auto bone = static_cast<BoneIndex>(index);
                if (element_bones_.contains(bone) != elements) {
                    continue;
                }
                if (!elements) {
                    outline_.bones_by_name.try_emplace(lowercase(bones[index].name), bone);
                }
                bones[index].name = names.take(bones[index].name);
            }
        }
    }

    /// Joints follow the bones in the palette, so the bones must be complete first.
    void bind_armatures() {
        Skeleton& skeleton = outline_.skeleton;
        if (skeleton.joints.empty()) {
            return;
        }
        check_palette_size(skeleton.palette_size());
        const std::vector<Affine> rest = skeleton.rest_palette();
        for (SkinJoint& joint : skeleton.joints) {
            joint.inverse_bind = rest[joint.bone].inverse();
        }
        for (auto& armature : outline_.armatures) {
            for (WeightedBone& bone : armature) {
                bone.joint = static_cast<PaletteIndex>(bone.joint + skeleton.bones.size());
            }
        }
    }

    /// The chain includes `ik_source`. Without one, it stops short of the null object's parent.
    void add_ik(Json null_object, BoneIndex goal) {
        const auto& bones = outline_.skeleton.bones;
        const auto effector = look_up(outline_.bones_by_uuid, read_text(null_object["ik_target"]));
        const std::string_view source_uuid = read_text(null_object["ik_source"]);
        const auto source = look_up(outline_.bones_by_uuid, source_uuid);
        if (!effector || (!source && !source_uuid.empty())) {
            return;
        }
        IkChain chain{.solver = IkSolver::fabrik,
                      .effector = *effector,
                      .keeps_effector_rotation =
                          null_object["lock_ik_target_rotation"].boolean(false),
                      .enabled = false};
        const BoneIndex top = source.value_or(bones[goal].parent);
        BoneIndex link = bones[*effector].parent;
        for (; link != top && link != no_bone; link = bones[link].parent) {
            chain.links.push_back({link});
        }
        if (source) {
            chain.links.push_back({*source});
        }
        project_.spend(null_object, chain.links.size() * entry_steps);
        if (link == top && !chain.links.empty()) {
            outline_.rig.push_back({.bone = goal, .ik = std::move(chain)});
        }
    }

    void check_palette_size(std::size_t size) const {
        check_limit(size, std::min<std::size_t>(project_.context.limits().bones, no_bone), "bones",
                    "bones");
    }

    const Project& project_;
    Outline outline_;
    std::vector<Entry> entries_;
    std::unordered_map<std::string_view, std::size_t> entries_by_uuid_;
    std::unordered_set<std::string_view> ik_targets_;
    std::unordered_set<BoneIndex> element_bones_;
    std::vector<std::pair<Json, BoneIndex>> null_objects_;
};

} // namespace

Outline read_outline(const Project& project) { return OutlineReader(project).read(); }

std::optional<BoneIndex> look_up(const StringMap<BoneIndex>& bones, std::string_view key) {
    const auto found = bones.find(key);
    return found == bones.end() ? std::nullopt : std::optional(found->second);
}

} // namespace cubist::bbmodel
