#include "cubist/loading/load_context.hpp"
#include "cubist/pipeline/pipeline_registry.hpp"

#ifdef CUBIST_WITH_BBMODEL
#include "formats/bbmodel/loader.hpp"
#endif
#ifdef CUBIST_WITH_BEDROCK
#include "formats/bedrock/loader.hpp"
#endif
#ifdef CUBIST_WITH_JAVA
#include "blocks/loaders.hpp"
#endif
#ifdef CUBIST_WITH_OBJ
#include "formats/obj/loader.hpp"
#endif
#ifdef CUBIST_WITH_GLTF
#include "formats/gltf/loader.hpp"
#endif
#ifdef CUBIST_WITH_PMX
#include "formats/pmx/loader.hpp"
#endif

namespace cubist {
namespace {

#ifdef CUBIST_WITH_BEDROCK
/// For the paths where Bedrock keeps geometry as plain `.json`, and a Java pack may keep a model.
Loader bedrock_or_java([[maybe_unused]] const blocks::Extensions& extensions) {
#ifdef CUBIST_WITH_JAVA
    return [extensions](LoadContext& context) -> Result<Model> {
        if (bedrock::holds_geometry(context)) {
            return bedrock::load_geometry(context);
        }
        return blocks::load_model(context, extensions);
    };
#else
    return bedrock::load_geometry;
#endif
}
#endif

} // namespace

PipelineRegistry PipelineRegistry::built_in([[maybe_unused]] const blocks::Extensions& extensions) {
    PipelineRegistry registry;
#ifdef CUBIST_WITH_BBMODEL
    registry.add({".bbmodel"}, {"bbmodel", bbmodel::load});
#endif

#ifdef CUBIST_WITH_BEDROCK
    registry.add({".geo.json"}, {"bedrock", bedrock::load_geometry});
    registry.add({"/mobs.json", "models/"}, {"bedrock", bedrock_or_java(extensions)});
    for (const char* folder : {"models/entity/", "models/blocks/"}) {
        registry.add({".json", folder}, {"bedrock", bedrock_or_java(extensions)});
    }
    for (const char* folder : {"geo/", "geckolib/models/"}) {
        registry.add({".json", folder}, {"bedrock", bedrock::load_geometry});
    }
    registry.add({".json", "entity/"}, {"bedrock entity", bedrock::load_entity});
    registry.add({".json", "attachables/"}, {"bedrock entity", bedrock::load_entity});
    for (const char* suffix : {".json", ".animation.json", ".animations.json", ".anim.json",
                               ".animation_controllers.json"}) {
        registry.add_animations(suffix, bedrock::load_animations);
    }
#endif

#ifdef CUBIST_WITH_JAVA
    const auto extended = [&extensions](auto load) {
        return [load, extensions](LoadContext& context) { return load(context, extensions); };
    };
    registry.add({".json"}, {"java", extended(blocks::load_model)});
    registry.add({".json", "blockstates/"},
                 {"java block state", extended(blocks::load_block_state)});
    registry.add({".json", "items/"}, {"java item", extended(blocks::load_item)});
#endif

#ifdef CUBIST_WITH_OBJ
    registry.add({".obj"}, {"obj", obj::load});
#endif

#ifdef CUBIST_WITH_GLTF
    for (const char* suffix : {".gltf", ".glb", ".vrm"}) {
        registry.add({suffix}, {"gltf", gltf::load});
    }
#endif

#ifdef CUBIST_WITH_PMX
    registry.add({".pmx"}, {"pmx", pmx::load});
    registry.add({".mmd.zip"}, {"pmx", pmx::load_archive});
    registry.add_animations(".vmd", pmx::load_motion);
#endif
    return registry;
}

} // namespace cubist
