#include "cli/crowd.hpp"

#include "base/failure.hpp"
#include "cubist/animation/clip_sampler.hpp"
#include "cubist/animation/skinning.hpp"

#include <cmath>

namespace cubist::cli {

Crowd make_crowd(Scene& scene, const ModelRequest& model, const std::shared_ptr<const Clip>& clip,
                 std::size_t count, const Transform& base, double framed_time) {
    const ModelPtr loaded = or_throw(scene.library().model(model));
    ClipSampler sampler(loaded, clip);
    const auto bounds_at = [&](double time) {
        return posed_bounds(*loaded, or_throw(sampler.at(time)).view()).transformed(base.matrix());
    };
    const Bounds one = bounds_at(framed_time);
    Bounds swept = one;
    constexpr int moments = 24;
    for (int moment = 0; clip && count > 1 && moment < moments; ++moment) {
        swept.include(bounds_at(double{clip->length} * moment / moments));
    }
    const double spacing =
        one.empty() ? 1 : 1.5 * std::max({one.size().x, one.size().z, one.size().y / 2});
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
    const std::size_t rows = (count + columns - 1) / columns;
    const glm::dvec3 middle = 0.5 * glm::dvec3(columns - 1, 0, rows - 1);

    Crowd crowd;
    std::vector<Transform> transforms(count, base);
    for (std::size_t index = 0; index < count; ++index) {
        const glm::dvec3 place =
            spacing * (glm::dvec3(index % columns, 0, index / columns) - middle);
        transforms[index].position += place;
        crowd.bounds.include(swept.transformed(Affine::compose(place)));
    }
    crowd.instances = or_throw(scene.create_crowd(model, transforms));

    for (std::size_t index = 0; clip && index < count; ++index) {
        // Steps of the golden ratio spread the times evenly and never repeat.
        const double phase = std::fmod(static_cast<double>(index) * 0.6180339887498949, 1.0);
        or_throw(scene.play(crowd.instances[index], clip,
                            {.start = phase * (clip->length > 0 ? clip->length : 10),
                             .loop = count > 1 ? std::optional(LoopMode::loop) : std::nullopt,
                             .additive = true}));
    }
    return crowd;
}

glm::vec3 usual_view(const Library& library, const Key& model) {
    // Minecraft's models face north, and those of the other formats south.
    const std::string& format = library.session()->router().resolve(model)->name;
    const bool faces_south = format == "gltf" || format == "obj" || format == "pmx";
    return faces_south ? glm::vec3(0.55F, 0.4F, 1) : glm::vec3(-0.65F, 0.5F, -1);
}

} // namespace cubist::cli
