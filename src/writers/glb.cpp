#include "cubist/writers/glb.hpp"

#include "base/failure.hpp"
#include "cubist/animation/clip_sampler.hpp"
#include "writers/glb_clips.hpp"

#include <algorithm>
#include <cmath>

namespace cubist {
namespace glb {
namespace {

/// The materials that some clip shows or hides. In `materials`, those that are invisible get the
/// greatest alpha that they reach.
std::set<std::uint32_t> reveal_switched(std::span<const BakedClip> clips, const Channels& channels,
                                        std::span<const Material> rest,
                                        std::span<Material> materials) {
    std::set<std::uint32_t> switched;
    for (const BakedClip& clip : clips) {
        for (auto curve = clip.curves.lower_bound(channels.first_material);
             curve != clip.curves.end(); ++curve) {
            const auto material =
                static_cast<std::uint32_t>(curve->first - channels.first_material);
            const bool is_hidden = rest[material].is_invisible();
            for (const glm::vec4 value : curve->second.values) {
                if ((value.x == 0) != is_hidden) {
                    switched.insert(material);
                }
                if (is_hidden) {
                    materials[material].color.a = std::max(materials[material].color.a, value.y);
                }
            }
        }
    }
    return switched;
}

Bytes write_model(const ModelPtr& model, float endless_seconds, Executor& executor) {
    const Pose rest = or_throw(ClipSampler(model).at(0));
    const Baker baker(model, rest, endless_seconds);
    const auto& clips = model->animations.clips;
    std::vector<BakedClip> baked(clips.size());
    parallel_for(executor, clips.size(), [&](std::size_t i) { baked[i] = baker.bake(*clips[i]); });

    const Channels channels(*model);
    Pose revealed = rest;
    const std::set<std::uint32_t> switched =
        reveal_switched(baked, channels, rest.materials, revealed.materials);

    File file;
    NodeWriter nodes(model->skeleton, rest, file);
    MaterialWriter materials(revealed.view(), file);
    const std::vector<MorphedNode> morphed =
        write_meshes(*model, rest.view(), switched, nodes, materials, file);
    nodes.finish();
    materials.write_images(executor);
    for (std::size_t i = 0; i < clips.size(); ++i) {
        write_clip(*clips[i], baked[i], {channels, nodes, morphed, rest.morph_weights}, file);
    }
    return std::move(file).finish();
}

} // namespace
} // namespace glb

Result<Bytes> write_glb(const ModelPtr& model, Executor& executor, float endless_seconds) {
    if (!model) {
        return error("there is no model to write");
    }
    if (!std::isfinite(endless_seconds) || endless_seconds <= 0) {
        return error("endless_seconds must be a finite number above 0");
    }
    return guarded([&] { return glb::write_model(model, endless_seconds, executor); });
}

} // namespace cubist
