#include "formats/gltf/loader.hpp"

#include "base/failure.hpp"
#include "formats/gltf/clips.hpp"
#include "formats/gltf/draco.hpp"
#include "formats/gltf/geometry.hpp"
#include "formats/gltf/meshopt.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist::gltf {
namespace {

bool is_supported(std::string_view extension) {
    constexpr std::array<std::string_view, 9> always{"EXT_mesh_gpu_instancing",
                                                     "EXT_texture_webp",
                                                     "KHR_lights_punctual",
                                                     "KHR_materials_emissive_strength",
                                                     "KHR_materials_pbrSpecularGlossiness",
                                                     "KHR_materials_unlit",
                                                     "KHR_mesh_quantization",
                                                     "KHR_node_visibility",
                                                     "KHR_texture_transform"};
    return std::ranges::find(always, extension) != always.end() ||
           (extension == draco_extension && decodes_draco) ||
           (extension == meshopt_extension && decodes_meshopt);
}

} // namespace

Model load(LoadContext& context) {
    const PartReader file(or_throw(context.packs().open(context.key())));
    Budget budget(context.limits());
    budget.earn(file.size());
    const Container container = open_container(ByteRange(file));
    const Document document = parse_document(container.json.read().bytes, context.limits(), budget);
    for (const std::string& extension : document.required_extensions) {
        if (is_supported(extension)) {
            continue;
        }
        const std::string problem = fmt::format("{} is not supported", extension);
        if (!extension.starts_with("KHR_materials_") && extension != "KHR_texture_basisu") {
            fail_at("/extensionsRequired", problem);
        }
        context.warn("/extensionsRequired", problem + ", so materials may look wrong");
    }
    const Buffers buffers(document, container.binary, budget, context);

    Model model;
    std::vector<NodeRole> nodes = read_nodes(document, model.skeleton, context);
    Materials materials(document, model, context);
    read_geometry(document, buffers, nodes, materials, model, context);
    read_clips(document, buffers, nodes, model, context);
    materials.load_textures(buffers);
    return model;
}

} // namespace cubist::gltf
