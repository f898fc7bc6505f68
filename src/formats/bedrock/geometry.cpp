#include "formats/bedrock/geometry.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "formats/bedrock/shapes.hpp"
#include "formats/bedrock/space.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace cubist::bedrock {
namespace {

std::optional<Definition> find_parent(const Definition& child, LoadContext& context) {
    std::vector<Definition> siblings = definitions_in(child.document, Kind::geometry);
    spend_at(child.body, child.document.value_count() / 16 + 4 * siblings.size(), context);
    for (Definition& sibling : siblings) {
        if (equal_ignoring_case(sibling.identifier, child.parent)) {
            return std::move(sibling);
        }
    }
    return find_definition(context, Kind::geometry, child.parent);
}

/// The eldest ancestor first, and the geometry itself last.
std::vector<Definition> lineage_of(const Definition& geometry, LoadContext& context) {
    std::vector<Definition> lineage{geometry};
    while (!lineage.back().parent.empty()) {
        const Definition& child = lineage.back();
        if (std::ranges::any_of(lineage, [&](const Definition& heir) {
                return equal_ignoring_case(heir.identifier, child.parent);
            })) {
            child.body.fail(fmt::format("{} inherits from itself", child.parent));
        }
        check_limit(lineage.size(), context.limits().references, "parent geometries", "references");
        auto parent = find_parent(child, context);
        if (!parent) {
            context.report(child.body.diagnostic(
                Severity::error, fmt::format("no pack has the parent {}", child.parent)));
            break;
        }
        lineage.push_back(std::move(*parent));
    }
    std::ranges::reverse(lineage);
    return lineage;
}

glm::vec2 canvas_of(std::span<const Definition> lineage) {
    // Mojang's player and villager declare no size and need this one, though they are modern files.
    glm::vec2 canvas(64);
    const auto declare = [](Json extent, float& side) {
        if (extent.number(0) > 0) {
            side = extent.number();
        }
    };
    for (const Definition& geometry : lineage) {
        declare(geometry.body["texturewidth"], canvas.x);
        declare(geometry.body["textureheight"], canvas.y);
        declare(geometry.body["description"]["texture_width"], canvas.x);
        declare(geometry.body["description"]["texture_height"], canvas.y);
    }
    return canvas;
}

/// One bone, as each generation states it, eldest first.
struct BoneHistory {
    std::vector<Json> versions;

    /// The latest version that has it decides.
    Json operator[](std::string_view field) const {
        const auto latest = std::find_if(versions.rbegin(), versions.rend(),
                                         [&](Json version) { return bool(version[field]); });
        return latest == versions.rend() ? Json() : (*latest)[field];
    }
};

/// Finds the first bone of exactly a name, or else the first that differs in letter case only.
class BoneNames {
public:
    void add(std::string_view name, std::size_t bone) {
        exact_.try_emplace(std::string(name), bone);
        folded_.try_emplace(lowercase(name), bone);
    }

    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
        if (const auto entry = exact_.find(name); entry != exact_.end()) {
            return entry->second;
        }
        const auto entry = folded_.find(lowercase(name));
        return entry == folded_.end() ? std::nullopt : std::optional(entry->second);
    }

private:
    StringMap<std::size_t> exact_;
    StringMap<std::size_t> folded_;
};

struct MergedBones {
    std::vector<BoneHistory> bones;
    BoneNames names;
};

MergedBones merge_bones(std::span<const Definition> lineage, const Limits& limits) {
    MergedBones merged;
    for (const Definition& geometry : lineage) {
        const std::size_t inherited = merged.bones.size();
        for (const Json bone : geometry.body.members()["bones"].items()) {
            if (const auto earlier = merged.names.find(bone.members()["name"].text())) {
                merged.bones[*earlier].versions.push_back(bone);
            } else {
                check_limit(merged.bones.size() + 1, limits.bones, "bones", "bones");
                merged.bones.push_back({{bone}});
            }
        }
        for (std::size_t index = inherited; index < merged.bones.size(); ++index) {
            merged.names.add(merged.bones[index]["name"].text(), index);
        }
    }
    return merged;
}

using Parents = std::vector<std::optional<std::size_t>>;

Parents parents_of(const MergedBones& merged, LoadContext& context) {
    Parents parents;
    for (const BoneHistory& bone : merged.bones) {
        const Json parent = bone["parent"];
        const std::string name = parent ? parent.text() : "";
        parents.push_back(name.empty() ? std::nullopt : merged.names.find(name));
        if (!name.empty() && !parents.back()) {
            context.report(parent.warning(fmt::format("there is no bone \"{}\"", name)));
        }
    }
    return parents;
}

/// The file's order, except that parents move ahead of their children. A cycle is cut.
std::vector<std::size_t> parents_first(Parents& parents, const MergedBones& merged,
                                       LoadContext& context) {
    constexpr auto unvisited = static_cast<std::size_t>(-1);
    std::vector<std::size_t> reached_from(parents.size(), unvisited);
    std::vector<std::size_t> order;
    for (std::size_t start = 0; start < parents.size(); ++start) {
        const auto placed = static_cast<std::ptrdiff_t>(order.size());
        std::optional<std::size_t> bone = start;
        for (; bone && reached_from[*bone] == unvisited; bone = parents[*bone]) {
            reached_from[*bone] = start;
            order.push_back(*bone);
        }
        if (bone && reached_from[*bone] == start) {
            context.report(merged.bones[order.back()]["parent"].warning(
                "the bone is its own ancestor, so it is given no parent"));
            parents[order.back()].reset();
        }
        std::reverse(order.begin() + placed, order.end());
    }
    return order;
}

Shapes read_shapes(const BoneHistory& bone, glm::vec3 pivot, glm::vec2 canvas) {
    const ShapeSetting setting{.canvas = canvas,
                               .pivot = pivot,
                               .to_bone =
                                   Affine::compose({}, read_rotation(bone["bind_pose_rotation"])) *
                                   Affine::compose(-pivot),
                               .inflate = bone["inflate"].number(0),
                               .mirror = bone["mirror"].boolean(false)};
    Shapes shapes;
    for (const Json version : bone.versions) {
        if (version["reset"].boolean(false)) {
            shapes = {};
        }
        for (const Json cube : version["cubes"].items()) {
            read_cube(cube, setting, shapes);
        }
        if (const Json mesh = version["poly_mesh"]) {
            read_poly_mesh(mesh, setting, shapes);
        }
        for (const Json mesh : version["texture_meshes"].items()) {
            shapes.texture_meshes.push_back(read_texture_mesh(mesh, setting));
        }
    }
    return shapes;
}

std::vector<Locator> read_locators(const BoneHistory& bone, glm::vec3 pivot) {
    std::map<std::string_view, Json> latest;
    for (const Json version : bone.versions) {
        for (const Json locator : version["locators"].members()) {
            // Blockbench saves its null objects under this prefix.
            constexpr std::string_view null_prefix = "_null_";
            const std::string_view name = locator.name();
            latest[name.substr(name.starts_with(null_prefix) ? null_prefix.size() : 0)] = locator;
        }
    }
    std::vector<Locator> locators;
    for (const auto& [name, locator] : latest) {
        const glm::vec3 position = read_position(locator.is_object() ? locator["offset"] : locator);
        locators.push_back(
            {.name = std::string(name),
             .offset = Affine::compose(position - pivot, read_rotation(locator["rotation"])),
             .inherits_scale = !locator["ignore_inherited_scale"].boolean(false)});
    }
    return locators;
}

/// Before any of it is read. A geometry pays again for what it inherits.
void pay_for(std::span<const Definition> lineage, const LoadContext& context) {
    constexpr std::size_t cube_steps = 6 * sizeof(CubeFace) / 8;
    for (const Definition& geometry : lineage) {
        spend_on_whole(geometry.body, 2, context);
        for (const Json bone : geometry.body["bones"]) {
            const std::size_t entries =
                1 + bone["locators"].size() + bone["texture_meshes"].size() +
                bone["poly_mesh"]["polys"].size() + bone["poly_mesh"]["positions"].size() / 3;
            spend_at(bone, bone["cubes"].size() * cube_steps + entries * entry_steps, context);
        }
    }
}

} // namespace

Geometry read_geometry(const Definition& definition, LoadContext& context) {
    const std::vector<Definition> lineage = lineage_of(definition, context);
    pay_for(lineage, context);
    const MergedBones merged = merge_bones(lineage, context.limits());
    Parents parents = parents_of(merged, context);

    Geometry geometry{.canvas = canvas_of(lineage)};
    std::vector<std::size_t> places(parents.size());
    for (const std::size_t index : parents_first(parents, merged, context)) {
        const BoneHistory& bone = merged.bones[index];
        const glm::vec3 pivot = read_position(bone["pivot"]);
        places[index] = geometry.bones.size();
        geometry.bones.push_back(
            {.name = bone.versions.front()["name"].text(),
             .parent = parents[index] ? std::optional(places[*parents[index]]) : std::nullopt,
             .pivot = pivot,
             .angles = read_angles(bone["rotation"]),
             .shapes = bone["neverRender"].boolean(false)
                           ? Shapes()
                           : read_shapes(bone, pivot, geometry.canvas),
             .locators = read_locators(bone, pivot)});
    }
    return geometry;
}

} // namespace cubist::bedrock
