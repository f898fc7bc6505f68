#include "base/failure.hpp"
#include "base/text.hpp"
#include "blocks/foreign_model.hpp"
#include "blocks/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>

// The OBJ pipeline gives the faces. Their materials are read here, as Forge gives an MTL meanings
// of its own: variables and sprites for images, a tint index, and `Ka` as light.

namespace cubist::blocks {
namespace {

struct ForgeMaterial {
    std::string texture;
    glm::vec4 color{1};
    glm::vec3 ambient{0};
    int tint_index = -1;
};

/// Removes the text up to the first of `ends`, and returns it.
std::string_view take_until(std::string_view& text, std::string_view ends) {
    const std::string_view taken = text.substr(0, text.find_first_of(ends));
    text = trimmed(text.substr(taken.size()));
    return taken;
}

/// Gives each line of the context's file as its keyword and the rest.
void for_each_statement(const LoadContext& context,
                        FunctionRef<void(std::string_view, std::string_view)> visit) {
    const File file = or_throw(context.read());
    or_throw(context.spend(file.bytes.size() / 4));
    for (std::string_view text = trimmed(without_bom(file.bytes)); !text.empty();) {
        std::string_view line = take_until(text, "\r\n");
        const std::string_view keyword = take_until(line, " \t");
        visit(keyword, line);
    }
}

/// From 0 to 1. The last number repeats.
glm::vec3 fractions_in(std::string_view words) {
    glm::vec3 values(1);
    for (int count = 0; count < 3 && !words.empty();) {
        if (const auto number = parse_number(take_until(words, " \t"))) {
            for (int index = count++; index < 3; ++index) {
                values[index] = static_cast<float>(std::clamp(*number, 0.0, 1.0));
            }
        }
    }
    return values;
}

using ForgeMaterials = StringMap<ForgeMaterial>;

Result<ForgeMaterials> read_forge_materials(LoadContext& context) {
    ForgeMaterials materials;
    ForgeMaterial unnamed;
    ForgeMaterial* material = &unnamed;
    for_each_statement(context, [&](std::string_view keyword, std::string_view words) {
        if (keyword == "newmtl") {
            material = &materials[std::string(words)];
            check_limit(materials.size(), context.limits().list_entries, "materials",
                        "list_entries");
        } else if (keyword == "map_Kd") {
            material->texture = words.substr(words.find_last_of(" \t") + 1);
        } else if (keyword == "Kd") {
            material->color = {fractions_in(words), material->color.a};
        } else if (keyword == "d") {
            material->color.a = fractions_in(words).x;
        } else if (keyword == "Ka") {
            material->ambient = fractions_in(words);
        } else if (keyword == "forge_TintIndex" || keyword == "neoforge_TintIndex") {
            material->tint_index =
                static_cast<int>(std::clamp(parse_number(words).value_or(-1), -1.0, 1e6));
        }
    });
    return materials;
}

struct ForgeObj {
    ModelPtr model;
    /// What its last `mtllib` names.
    std::string library;
};

Result<ForgeObj> read_forge_obj(LoadContext& context) {
    ForgeObj obj;
    for_each_statement(context, [&obj](std::string_view keyword, std::string_view words) {
        if (keyword == "mtllib") {
            obj.library = words;
        }
    });
    // Complaints about materials are dropped, as those are replaced.
    obj.model = or_throw(context.load_quietly(context.key()).model);
    return obj;
}

/// Takes a setting under its present name, or the one that it had before 1.19.
Json setting_of(const LoaderJob& job, std::string_view name, std::string_view old_name) {
    return job.json[name] ? job.json[name] : job.json[old_name];
}

std::shared_ptr<const ForgeMaterials> load_forge_materials(const LoaderJob& job, const Key& obj,
                                                           std::string_view own_library) {
    const Json replacement = setting_of(job, "mtl_override", "materialLibraryOverride");
    const std::string_view name =
        replacement.string("").empty() ? own_library : replacement.string();
    if (name.empty()) {
        return std::make_shared<ForgeMaterials>();
    }
    or_throw(job.context.spend(name.size()));
    const Key library = name.find(':') == std::string::npos ? obj.sibling(name) : Key(name);
    const auto found = job.context.packs().find(library);
    if (!found) {
        job.context.report(job.json["model"].diagnostic(
            Severity::error, fmt::format("no pack has its materials, {}", library.str())));
        return std::make_shared<ForgeMaterials>();
    }
    return or_throw(job.context.shared<ForgeMaterials>(*found, &read_forge_materials));
}

java::Paint forge_paint(const LoaderJob& job, std::string_view texture, const java::Paint& usual) {
    if (texture.starts_with('#')) {
        return job.baker.paint_of(texture.substr(1));
    }
    if (texture.empty()) {
        return {};
    }
    const bool names_a_file = texture.find('.') != std::string_view::npos;
    if (names_a_file && usual.texture && !usual.texture->is_placeholder) {
        return java::paint_with(usual.texture);
    }
    return java::paint_with(java::load_sprite(job.context, texture, [&job] {
        return java::Origin{job.owner.origin.file, job.json["model"].place()};
    }));
}

std::vector<ForeignLook> forge_looks(const LoaderJob& job, const Model& model,
                                     const ForgeMaterials& materials) {
    const bool shade = setting_of(job, "shade_quads", "diffuseLighting").boolean(true);
    const bool glows = setting_of(job, "emissive_ambient", "ambientToFullbright").boolean(true);
    std::vector<ForeignLook> looks = looks_of(model);
    for (std::size_t index = 0; index < looks.size(); ++index) {
        const auto found = materials.find(model.materials[index].name);
        const ForgeMaterial material = found == materials.end() ? ForgeMaterial() : found->second;
        or_throw(job.context.spend(64 + material.texture.size()));
        java::Paint paint = forge_paint(job, material.texture, looks[index].paint);
        const float ambient = (material.ambient.r + material.ambient.g + material.ambient.b) / 3;
        paint.light = glows ? static_cast<int>(ambient * java::full_light) : 0;
        paint.shade = shade && paint.light == 0;
        looks[index] = {std::move(paint), glm::round(material.color * 255.0F), material.tint_index};
    }
    return looks;
}

} // namespace

void bake_obj(const LoaderJob& job) {
    const Key named = java::read_name(job.json["model"]);
    if (!ends_with_ignoring_case(named.path(), ".obj")) {
        job.json["model"].fail("expected a path such as examplemod:models/block/pipe.obj");
    }
    const std::optional<Key> file = job.context.packs().find(named);
    if (!file) {
        job.json["model"].fail(fmt::format("no pack has {}", named.str()));
    }
    const auto obj = or_throw(job.context.shared<ForgeObj>(*file, &read_forge_obj));
    const FlatMesh& mesh = obj->model->mesh;
    java::check_face_count(mesh.indices.size() / 3, job.context.limits());
    or_throw(job.context.spend(mesh.vertices.size() + 2 * mesh.indices.size()));
    const auto materials = load_forge_materials(job, *file, obj->library);

    Model model = *obj->model;
    for (Bone& group : model.skeleton.bones) {
        const std::string in_object = group.name.substr(group.name.rfind('/') + 1);
        group.visible =
            job.visibility_of(group.name).value_or(job.visibility_of(in_object).value_or(true));
    }
    // An OBJ's v points up, and the pipeline has turned it over. Forge does so only when asked.
    if (!setting_of(job, "flip_v", "flip-v").boolean(false)) {
        for (Vertex& vertex : model.mesh.vertices) {
            vertex.uv.y = 1 - vertex.uv.y;
        }
    }
    job.shape = shape_of(model, forge_looks(job, model, *materials),
                         setting_of(job, "automatic_culling", "detectCullableFaces").boolean(true));
}

} // namespace cubist::blocks
