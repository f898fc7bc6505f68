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

void for_each_statement(std::string_view text,
                        FunctionRef<void(std::string_view, std::string_view)> visit) {
    for (const std::string_view whole : split(without_bom(text), '\n')) {
        const std::string_view line = trimmed(whole);
        const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
        visit(line.substr(0, gap), trimmed(line.substr(gap)));
    }
}

/// From 0 to 1. The last number repeats.
glm::vec3 fractions_in(std::string_view words) {
    glm::vec3 values(1);
    int count = 0;
    for (const std::string_view word : split(words, ' ')) {
        if (const auto number = parse_number(word)) {
            for (int index = count++; index < 3; ++index) {
                values[index] = static_cast<float>(std::clamp(*number, 0.0, 1.0));
            }
        }
    }
    return values;
}

StringMap<ForgeMaterial> read_forge_materials(std::string_view text) {
    StringMap<ForgeMaterial> materials;
    ForgeMaterial unnamed;
    ForgeMaterial* material = &unnamed;
    for_each_statement(text, [&](std::string_view keyword, std::string_view words) {
        if (keyword == "newmtl") {
            material = &materials[std::string(words)];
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

/// Takes a setting under its present name, or the one that it had before 1.19.
Json setting_of(const LoaderJob& job, std::string_view name, std::string_view old_name) {
    return job.json[name] ? job.json[name] : job.json[old_name];
}

StringMap<ForgeMaterial> load_forge_materials(const LoaderJob& job, const Key& obj) {
    const PackStack& packs = job.context.packs();
    std::string name(setting_of(job, "mtl_override", "materialLibraryOverride").string(""));
    if (name.empty()) {
        for_each_statement(or_throw(packs.read(obj)).bytes,
                           [&name](std::string_view keyword, std::string_view words) {
                               if (keyword == "mtllib") {
                                   name = words;
                               }
                           });
    }
    if (name.empty()) {
        return {};
    }
    const Key library = name.find(':') == std::string::npos ? obj.sibling(name) : Key(name);
    const auto found = packs.find(library);
    if (!found) {
        job.context.report(job.json["model"].diagnostic(
            Severity::error, fmt::format("no pack has its materials, {}", library.str())));
        return {};
    }
    return read_forge_materials(or_throw(packs.read(*found)).bytes);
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

std::vector<ForeignLook> forge_looks(const LoaderJob& job, const Key& obj, const Model& model) {
    const StringMap<ForgeMaterial> materials = load_forge_materials(job, obj);
    const bool shade = setting_of(job, "shade_quads", "diffuseLighting").boolean(true);
    const bool glows = setting_of(job, "emissive_ambient", "ambientToFullbright").boolean(true);
    std::vector<ForeignLook> looks = looks_of(model);
    for (std::size_t index = 0; index < looks.size(); ++index) {
        const auto found = materials.find(model.materials[index].name);
        const ForgeMaterial material = found == materials.end() ? ForgeMaterial() : found->second;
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
    const Key obj = job.json["model"].string();
    if (!ends_with_ignoring_case(obj.path(), ".obj")) {
        job.json["model"].fail("expected a path such as examplemod:models/block/pipe.obj");
    }
    if (!job.context.packs().contains(obj)) {
        job.json["model"].fail(fmt::format("no pack has {}", obj.str()));
    }
    // Not through the context, which would pass on complaints about materials that are replaced.
    Model model = *or_throw(job.context.load_quietly(obj).model);
    for (Bone& group : model.skeleton.bones) {
        group.visible = job.visibility_of(group.name).value_or(true);
    }
    // An OBJ's v points up, and the pipeline has turned it over. Forge does so only when asked.
    if (!setting_of(job, "flip_v", "flip-v").boolean(false)) {
        for (Vertex& vertex : model.mesh.vertices) {
            vertex.uv.y = 1 - vertex.uv.y;
        }
    }
    job.shape = shape_of(model, forge_looks(job, obj, model),
                         setting_of(job, "automatic_culling", "detectCullableFaces").boolean(true));
}

} // namespace cubist::blocks
