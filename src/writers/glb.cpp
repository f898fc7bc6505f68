#include "cubist/writers/glb.hpp"

#include "base/failure.hpp"
#include "cubist/animation/clip_sampler.hpp"
#include "writers/glb_clips.hpp"

namespace cubist {
namespace glb {
namespace {

Bytes write_model(const ModelPtr& model, float endless_seconds, Executor& executor) {
    const Pose rest = ClipSampler(model).at(0);
    const Baker baker(model, rest, endless_seconds);

    File file;
    NodeWriter nodes(model->skeleton, baker.rest(), file);
    MaterialWriter materials(rest.view(), file);
    const std::vector<MorphedNode> morphed =
        write_meshes(*model, rest.view(), nodes, materials, file);
    nodes.finish();
    materials.write_images(executor);

    const auto& clips = model->animations.clips;
    std::vector<BakedClip> baked(clips.size());
    parallel_for(executor, clips.size(), [&](std::size_t i) { baked[i] = baker.bake(*clips[i]); });
    for (std::size_t i = 0; i < clips.size(); ++i) {
        write_clip(*clips[i], baked[i], baker.rest(), morphed, file);
    }
    return std::move(file).finish();
}

} // namespace
} // namespace glb

Result<Bytes> write_glb(const ModelPtr& model, Executor& executor, float endless_seconds) {
    if (!model) {
        return error("there is no model to write");
    }
    if (!(endless_seconds > 0 && endless_seconds < 1e6F)) {
        return error("endless_seconds must be above 0 and below a million");
    }
    return guarded([&] { return glb::write_model(model, endless_seconds, executor); });
}

} // namespace cubist
