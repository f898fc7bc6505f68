#include "cubist/animation/skinning.hpp"
#include "scene/scene_test.hpp"

#include <hwy/targets.h>

namespace cubist::test {
namespace {

/// The boxes and every 20th vertex of crowds that fill their last block only in part.
std::vector<glm::vec3> points_of_crowds(Library& library) {
    const ModelRequest robot("cubist:models/robot.bbmodel");
    const ModelRequest gardener("cubist:models/gardener.pmx",
                                {.animations = {"cubist:animations/wave.vmd"}});
    std::vector<glm::vec3> points;
    for (const ModelRequest& request : {robot, gardener}) {
        const ModelPtr model = or_throw(library.load(request));
        Scene scene(library);
        const auto crowd = or_throw(scene.create_crowd(model, std::vector<Transform>(71)));
        for (const Instance instance : crowd) {
            or_throw(scene.play(instance, model->animations.clips.back(),
                                {.start = 0.013 * instance.slot}));
        }
        or_throw(scene.advance(0.01));
        std::vector<Vertex> posed(model->mesh.vertices.size());
        for (const Instance instance : crowd) {
            skin_vertices(*model, or_throw(scene.pose(instance)), posed);
            for (std::size_t vertex = 0; vertex < posed.size(); vertex += 20) {
                points.insert(points.end(), {posed[vertex].position, posed[vertex].normal});
            }
            const Bounds box = or_throw(scene.bounds(instance));
            points.insert(points.end(), {box.min, box.max});
        }
    }
    return points;
}

TEST(InstructionSets, EachThatTheProcessorHasGivesTheSamePoses) {
    Library library({.executor = make_thread_pool(1)});
    library.add_pack(CUBIST_ASSETS "/pack");
    const std::vector<glm::vec3> expected = points_of_crowds(library);
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
        hwy::SetSupportedTargetsForTest(left);
        const std::vector<glm::vec3> points = points_of_crowds(library);
        float farthest = 0;
        for (std::size_t index = 0; index < points.size(); ++index) {
            farthest = std::max(farthest, glm::distance(points[index], expected[index]));
        }
        EXPECT_LT(farthest, 1e-3F) << hwy::TargetName(left & -left);
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace
} // namespace cubist::test
