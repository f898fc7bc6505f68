#include "cubist/model/model.hpp"
#include "support/outcomes.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace cubist::test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// Each test spoils one thing of a valid model that has one of everything.
class Validator : public testing::Test {
protected:
    Validator() { reset(); }

    /// What the validator says now. Afterwards the model is valid again.
    std::string verdict() {
        model.animations.clips.push_back(std::make_shared<Clip>(clip));
        model.animations.controllers.push_back(std::make_shared<Controller>(controller));
        std::string text = error_of(freeze(model, limits));
        reset();
        return text;
    }

    Model model;
    Clip clip;
    Controller controller;
    Limits limits;

private:
    void reset() {
        model = {.mesh = {std::vector<Vertex>(3), {0, 1, 2}, {{0, 3, 0}}},
                 .materials = {{.name = "m", .texture = 0}},
                 .textures = {Texture::placeholder("t")},
                 .skeleton = {{{"root"}, {"arm", 0}}, {{1}}, {{"hand", 1}}},
                 .morphs = {{"smile", 0, {{}}, {{}}, {{0}}, {{}}, {{1}}}, {"frown"}},
                 .rig = {{1, Append{}, IkChain{.links = {{0, AngleLimits{}}}}}},
                 .bodies = {{"ball", 1}},
                 .constraints = {{"hinge"}},
                 .behavior = {.visibility = {{}}, .textures = {{}}}};
        clip = {
            .name = "walk", .tracks = {{.keys = {{0}, {1}}}}, .events = {{.time = 0}, {.time = 1}}};
        controller = {"mood", 0, {{.transitions = {{}}}}};
        limits = {};
    }
};

TEST_F(Validator, PassesAWholeModelAndAnEmptyOne) {
    EXPECT_EQ(verdict(), "no error");
    EXPECT_EQ(error_of(freeze({})), "no error");
}

TEST_F(Validator, RefusesBadTriangles) {
    model.mesh.indices[2] = 3;
    EXPECT_EQ(verdict(), "mesh: refers to vertex 3, but there are 3");
    model.mesh.parts[0].material = 1;
    EXPECT_EQ(verdict(), "mesh: refers to material 1, but there are 1");
    model.mesh.parts[0].first_index = 3;
    EXPECT_EQ(verdict(), "mesh: its parts are not consecutive runs of whole triangles");
    model.mesh.parts[0].index_count = 2;
    EXPECT_EQ(verdict(), "mesh: its parts are not consecutive runs of whole triangles");
    model.mesh.parts[0].index_count = 6;
    EXPECT_EQ(verdict(), "mesh: its parts do not cover its indices");
}

TEST_F(Validator, RefusesBadStreams) {
    model.mesh.colors.resize(2);
    EXPECT_EQ(verdict(), "mesh: a stream does not have one entry a vertex");
    model.mesh.bones.resize(3);
    model.mesh.weights.resize(3);
    EXPECT_EQ(verdict(), "mesh: it has bones and weights");
    model.mesh.blends.resize(3);
    EXPECT_EQ(verdict(), "mesh: it has blends but no weights");
    model.mesh.bones = {0, 2, 3};
    EXPECT_EQ(verdict(), "mesh: refers to matrix 3, but there are 3");
    model.mesh.weights.assign(3, {.matrices = {0, 0, 0, 3}});
    EXPECT_EQ(verdict(), "mesh: refers to matrix 3, but there are 3");
}

TEST_F(Validator, RefusesABadSkeletonOrRig) {
    model.skeleton.bones[1].parent = 1;
    EXPECT_EQ(verdict(), R"(bone "arm": its parent is not an earlier bone)");
    model.skeleton.joints[0].bone = 2;
    EXPECT_EQ(verdict(), "skin: refers to bone 2, but there are 2");
    model.skeleton.locators[0].bone = 2;
    EXPECT_EQ(verdict(), R"(locator "hand": refers to bone 2, but there are 2)");
    model.rig[0].bone = 2;
    EXPECT_EQ(verdict(), "rig: refers to bone 2, but there are 2");
    model.rig[0].append->source = 2;
    EXPECT_EQ(verdict(), R"(bone "arm": refers to bone 2, but there are 2)");
    model.rig[0].ik->effector = 2;
    EXPECT_EQ(verdict(), R"(bone "arm": refers to bone 2, but there are 2)");
    model.rig[0].ik->links[0].bone = 2;
    EXPECT_EQ(verdict(), R"(bone "arm": refers to bone 2, but there are 2)");
}

TEST_F(Validator, RefusesBadTexturesAndMaterials) {
    model.textures[0].size.x = 0;
    EXPECT_EQ(verdict(), R"(texture "t": it has no size)");
    model.textures[0].size.x = 17;
    EXPECT_EQ(verdict(), R"(texture "t": its size is not its image's)");
    model.textures[0].flipbook.grid.y = 17;
    EXPECT_EQ(verdict(), R"(texture "t": its flipbook's cells are smaller than a texel)");
    model.textures[0].flipbook.frames = {{1, 1}};
    EXPECT_EQ(verdict(), R"(texture "t": refers to cell 1, but there are 1)");
    model.textures[0].flipbook.frames = {{0, 0}};
    EXPECT_EQ(verdict(), R"(texture "t": a frame takes no time)");
    model.materials[0].texture = 1;
    EXPECT_EQ(verdict(), R"(material "m": refers to texture 1, but there are 1)");
    model.materials[0].surface.emissive_map.texture = 1;
    EXPECT_EQ(verdict(), R"(material "m": refers to texture 1, but there are 1)");
    model.materials[0].toon.sphere = 1;
    EXPECT_EQ(verdict(), R"(material "m": refers to texture 1, but there are 1)");
    model.materials[0].toon.shared_ramp = 10;
    EXPECT_EQ(verdict(), R"(material "m": refers to shared ramp 10, but there are 10)");
}

TEST_F(Validator, RefusesBadMorphsAndBodies) {
    model.morphs[0].vertices[0].vertex = 3;
    EXPECT_EQ(verdict(), R"(morph "smile": refers to vertex 3, but there are 3)");
    model.morphs[0].bones[0].bone = 2;
    EXPECT_EQ(verdict(), R"(morph "smile": refers to bone 2, but there are 2)");
    model.morphs[0].materials[0].material = 1;
    EXPECT_EQ(verdict(), R"(morph "smile": refers to material 1, but there are 1)");
    model.morphs[0].impulses[0].body = 1;
    EXPECT_EQ(verdict(), R"(morph "smile": refers to body 1, but there are 1)");
    model.morphs[0].links[0].morph = 2;
    EXPECT_EQ(verdict(), R"(morph "smile": refers to morph 2, but there are 2)");
    model.morphs[1].links = {{0}};
    EXPECT_EQ(verdict(), "morphs: their links form a cycle");
    model.bodies[0].bone = 2;
    EXPECT_EQ(verdict(), R"(body "ball": refers to bone 2, but there are 2)");
    model.bodies[0].group = 16;
    EXPECT_EQ(verdict(), R"(body "ball": refers to group 16, but there are 16)");
    model.constraints[0].body_b = 1;
    EXPECT_EQ(verdict(), R"(joint "hinge": refers to body 1, but there are 1)");
}

TEST_F(Validator, RefusesBadClipsAndControllers) {
    clip.length = -1;
    EXPECT_EQ(verdict(), R"(clip "walk": its length is negative)");
    clip.tracks[0].keys.clear();
    EXPECT_EQ(verdict(), R"(clip "walk": a track has no keys)");
    clip.tracks[0].keys[0].time = 2;
    EXPECT_EQ(verdict(), R"(clip "walk": a track's keys are out of order)");
    clip.tracks[0].keys[0].pre = KeyValue{.programs = {no_program, 0, no_program}};
    EXPECT_EQ(verdict(), R"(clip "walk": refers to program 0, but there are 0)");
    clip.events[0].time = 2;
    EXPECT_EQ(verdict(), R"(clip "walk": its events are out of order)");
    controller.initial_state = 1;
    EXPECT_EQ(verdict(), R"(controller "mood": refers to state 1, but there are 1)");
    controller.states[0].transitions[0].state = 1;
    EXPECT_EQ(verdict(), R"(controller "mood": refers to state 1, but there are 1)");
    model.animations.clips.emplace_back();
    EXPECT_EQ(verdict(), "animations: a clip is null");
    model.animations.controllers.emplace_back();
    EXPECT_EQ(verdict(), "animations: a controller is null");
    model.behavior.visibility[0].bone = 2;
    EXPECT_EQ(verdict(), "behaviour: refers to bone 2, but there are 2");
    model.behavior.textures[0].material = 1;
    EXPECT_EQ(verdict(), "behaviour: refers to material 1, but there are 1");
}

TEST_F(Validator, RefusesANumberThatIsNotFiniteWhereverItIs) {
    const auto numbers = [this] {
        model.mesh.weights.resize(3);
        model.mesh.blends.resize(3);
        model.mesh.second_uvs.resize(3);
        model.mesh.outline_scales.resize(3);
        return std::vector{&model.mesh.vertices[2].position.x,
                           &model.mesh.vertices[0].normal.z,
                           &model.mesh.vertices[1].uv.y,
                           &model.mesh.weights[1].weights.w,
                           &model.mesh.blends[1].anchor1.x,
                           &model.mesh.second_uvs[1].x,
                           &model.mesh.outline_scales[1],
                           &model.skeleton.bones[1].rest.orientation.w,
                           &model.skeleton.joints[0].inverse_bind.rows[2].w,
                           &model.skeleton.locators[0].offset.rows[0].x,
                           &model.materials[0].color.a,
                           &model.materials[0].surface.normal_map.uv_transform[2].y,
                           &model.materials[0].toon.colors.outline_width,
                           &model.morphs[0].rest_weight,
                           &model.morphs[0].vertices[0].uv.x,
                           &model.morphs[0].bones[0].rotation.x,
                           &model.morphs[0].materials[0].color.r,
                           &model.morphs[0].impulses[0].torque.x,
                           &model.morphs[0].links[0].weight,
                           &model.rig[0].append->ratio,
                           &model.rig[0].ik->max_step,
                           &model.rig[0].ik->links[0].limits->max.x,
                           &model.bodies[0].mass,
                           &model.constraints[0].turn_stiffness.z,
                           &model.display.pivot.y,
                           &model.display.slots[3].emplace().scale.x,
                           &clip.length,
                           &clip.tracks[0].keys[1].value.constant.w,
                           &clip.tracks[0].keys[1].end_handle.time.x,
                           &clip.events[1].time,
                           &controller.states[0].fade_out};
    };
    for (std::size_t index = 0; index < numbers().size(); ++index) {
        for (const float bad : {nan, infinity}) {
            *numbers()[index] = bad;
            EXPECT_TRUE(verdict().ends_with(": a number is not finite")) << index;
        }
    }
}

TEST_F(Validator, NamesEachLimit) {
    limits.vertices = 2;
    EXPECT_EQ(verdict(), "3 vertices pass the limit of 2 (Limits::vertices)");
    limits.triangles = 0;
    EXPECT_EQ(verdict(), "1 triangles pass the limit of 0 (Limits::triangles)");
    limits.bones = 2;
    EXPECT_EQ(verdict(), "3 bones and joints pass the limit of 2 (Limits::bones)");
    limits.keyframes = 1;
    EXPECT_EQ(verdict(), "2 keys pass the limit of 1 (Limits::keyframes)");
    limits.keyframes = 3;
    model.textures[0].flipbook.grid = {2, 2};
    EXPECT_EQ(verdict(), "4 flipbook cells pass the limit of 3 (Limits::keyframes)");
    limits.ik_iterations = 19;
    EXPECT_EQ(verdict(), "20 IK iterations pass the limit of 19 (Limits::ik_iterations)");
    limits.rigid_bodies = 0;
    EXPECT_EQ(verdict(), "1 rigid bodies pass the limit of 0 (Limits::rigid_bodies)");
}

TEST_F(Validator, BoundsEachList) {
    const auto is_too_long = [this](auto& list, const std::string& amount) {
        limits.list_entries = 2;
        list.resize(3);
        EXPECT_EQ(verdict(), amount + " pass the limit of 2 (Limits::list_entries)");
    };
    is_too_long(model.materials, "3 materials");
    is_too_long(model.textures, "3 textures");
    is_too_long(model.mesh.parts, "3 mesh parts");
    is_too_long(model.skeleton.locators, "3 locators");
    is_too_long(model.morphs, "3 morphs");
    is_too_long(model.rig[0].ik->links, "4 rig steps and IK links");
    is_too_long(model.constraints, "3 joints");
    is_too_long(model.behavior.cues, "5 scripts, cues and rules");
    is_too_long(model.animations.clips, "4 clips");
    is_too_long(model.animations.controllers, "4 controllers");
    is_too_long(clip.events, "3 events");
    is_too_long(controller.states, "3 states");
    is_too_long(controller.states[0].cues, "4 cues, transitions and events");
}

} // namespace
} // namespace cubist::test
