#include "formats/bbmodel/loader.hpp"

#include "base/failure.hpp"
#include "formats/bbmodel/animations.hpp"
#include "formats/bbmodel/lz.hpp"
#include "formats/bbmodel/shapes.hpp"

namespace cubist::bbmodel {
namespace {

JsonDocument open_document(LoadContext& context) {
    File file = or_throw(context.read());
    if (is_compressed(file.bytes)) {
        file.bytes = decompress(file.bytes, context.limits());
    }
    return parse_counted(context, std::move(file));
}

Display read_display(const Project& project) {
    Display display;
    display.pivot = project.format.is_java_block ? glm::vec3(0.5F) : glm::vec3(0, 0.5F, 0);
    display.front_light = project.root["front_gui_light"].boolean(false);
    for (const Json entry : project.root["display"].members()) {
        const auto slot = display_slot_named(entry.name());
        if (!slot) {
            continue;
        }
        display.slots[static_cast<std::size_t>(*slot)] =
            DisplayTransform{.translation = read_point(entry["translation"]),
                             .angles = read_angles(entry["rotation"]),
                             .scale = glm::vec3(read_vector(entry["scale"], 1))};
    }
    return display;
}

} // namespace

Model load(LoadContext& context) {
    const JsonDocument document = open_document(context);
    const Project project(document.root(), context);
    const Outline outline = read_outline(project);

    ModelBuilder builder;
    Model& model = builder.model();
    model.skeleton = outline.skeleton;
    model.rig = outline.rig;
    model.display = read_display(project);
    model.behavior = read_placeholders(project);

    std::vector<TextureEntry> textures;
    parallel_for(context.executor(), 2, [&](std::size_t task) {
        if (task == 0) {
            textures = read_textures(project);
        } else {
            model.animations.clips = read_clips(project, outline);
        }
    });
    model.animations.controllers = read_controllers(project, model.animations);

    Paints paints(project, std::move(textures), builder);
    add_shapes(project, outline, paints, builder);
    return std::move(builder).finish();
}

} // namespace cubist::bbmodel
