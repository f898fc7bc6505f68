#include "project_text.hpp"

#include <rapidcheck/gtest.h>

#include <algorithm>
#include <array>

namespace cubist::test {
namespace {

using testing::HasSubstr;

Bounds bounds_of(const ProjectText& project) { return Surface(load_project(project)).bounds(); }

const std::string brick = R"("to": [2, 4, 8])";

/// A mesh with the one face `corners`.
std::string mesh_of(const std::string& vertices, const std::string& corners,
                    const std::string& more = R"("name": "mesh")") {
    return R"({"type": "mesh", "uuid": "abcdef-mesh", "vertices": {)" + vertices +
           R"(}, "faces": {"f": {"vertices": [)" + corners + "]}}, " + more + "}";
}

const std::string square = R"("a": [0,0,0], "b": [16,0,0], "c": [16,16,0], "d": [0,16,0])";

TEST(BbmodelCube, TurnsAboutXThenYThenZ) {
    EXPECT_THAT(bounds_of({.elements = unit_cube(brick + R"(, "rotation": [90, 90, 0])")}),
                is_box({0, -8, -2}, {4, 0, 0}));
}

TEST(BbmodelCube, InflatesAndThenStretches) {
    EXPECT_THAT(bounds_of({.elements = unit_cube(R"("inflate": 2, "stretch": [2, 1, 1])")}),
                is_box({-12, -2, -2}, {28, 18, 18}));
}

TEST(BbmodelCube, RescaleKeepsATurnedPlaneAsWideAsTheBlock) {
    EXPECT_THAT(bounds_of({.format = "java_block",
                           .elements = unit_cube(R"("from": [0, 0, 8], "to": [16, 16, 8],
                               "origin": [8, 8, 8], "rotation": [0, 45, 0], "rescale": true)")}),
                is_box({0, 0, 0}, {16, 16, 16}));
}

TEST(BbmodelCube, ReversedCornersTurnItInsideOut) {
    const Surface surface(
        load_project({.elements = unit_cube(R"("from": [16, 16, 16], "to": [0, 0, 0])")}));
    EXPECT_TRUE(surface.probe(units(4, 16, 8), toward(Direction::down)));
    EXPECT_FALSE(surface.probe(units(4, 16, 8), toward(Direction::up)));
}

TEST(BbmodelCube, AFlatOneHasTwoFacesThatDoNotCoincide) {
    const Surface surface(load_project({.elements = unit_cube(R"("to": [16, 0, 16])")}));
    EXPECT_EQ(surface.triangle_count(), 4);
    EXPECT_NEAR(surface.bounds().size().y, 0.001 / 16, 1e-7);
}

TEST(BbmodelCube, OnlyANullTextureRemovesAFace) {
    const Surface surface(load_project({.elements = unit_cube(R"("faces": {
        "up": {"texture": null}, "north": {"texture": false}, "east": {"texture": 7}})")}));
    EXPECT_EQ(surface.triangle_count(), 10);
    EXPECT_FALSE(surface.probe(units(4, 16, 8), toward(Direction::up)));
}

TEST(BbmodelGroup, ChildrenTurnInsideTheTurnedParent) {
    const auto model = load_project({.elements = unit_cube(brick), .outliner = R"(
        {"name": "outer", "origin": [16, 0, 0], "rotation": [0, 90, 0], "children": [
            {"name": "inner", "rotation": [90, 0, 0], "children": ["cube"]}]})"});
    EXPECT_THAT(Surface(model).bounds(), is_box({16, -8, 14}, {20, 0, 16}));
    EXPECT_EQ(model->skeleton.palette_size(), 2);
}

TEST(BbmodelGroup, Version5KeepsItsDataInAListOfItsOwn) {
    EXPECT_THAT(bounds_of({.version = "5.0",
                           .outliner = R"({"uuid": "g", "children": ["cube"]})",
                           .more = R"("groups": [{"uuid": "g", "rotation": [0, 0, 90]}])"}),
                is_box({-16, 0, 0}, {0, 16, 16}));
}

TEST(BbmodelGroup, TurnsTheOtherWayAboutZBeforeVersion32) {
    const std::string group = R"({"rotation": [0, 0, 90], "children": ["cube"]})";
    EXPECT_THAT(bounds_of({.version = "3.0", .outliner = group}), is_box({0, -16, 0}, {16, 0, 16}));
    EXPECT_THAT(bounds_of({.version = "3.2", .outliner = group}), is_box({-16, 0, 0}, {0, 16, 16}));
}

TEST(BbmodelGroup, DoesNotTransformInAJavaBlock) {
    EXPECT_THAT(bounds_of({.format = "java_block", .outliner = R"(
                    {"origin": [3, 4, 5], "rotation": [10, 20, 30], "children": ["cube"]})"}),
                is_box({0, 0, 0}, {16, 16, 16}));
}

TEST(BbmodelGroup, NamesBecomeDistinctAndGroupsChooseFirst) {
    const auto model = load_project({.elements = unit_cube(R"("name": "arm", "visibility": false)"),
                                     .outliner = R"("cube", {"name": "arm"}, {"name": "arm"})"});
    const auto& bones = model->skeleton.bones;
    ASSERT_EQ(bones.size(), 3);
    EXPECT_EQ(bones[0].name, "arm.3");
    EXPECT_EQ(bones[1].name, "arm");
    EXPECT_EQ(bones[2].name, "arm.2");
}

TEST(BbmodelGroup, AnElementListedTwiceIsDrawnOnce) {
    EXPECT_EQ(Surface(load_project({.outliner = R"("cube", "cube", "gone")"})).triangle_count(),
              12);
}

Surface with_bone_shown(const ModelPtr& model, std::string_view bone) {
    Model shown = *model;
    shown.skeleton.bones[*shown.skeleton.find_bone(bone)].visible = true;
    return Surface(frozen(std::move(shown)));
}

TEST(BbmodelVisibility, AHiddenElementCanBeShownAgain) {
    const auto model =
        load_project({.elements = unit_cube(R"("origin": [1, 2, 3], "visibility": false)")});
    EXPECT_EQ(Surface(model).triangle_count(), 0);
    EXPECT_THAT(with_bone_shown(model, "cube").bounds(), is_box({0, 0, 0}, {16, 16, 16}));
}

TEST(BbmodelVisibility, AHiddenGroupHidesAndShowsAllThatItHolds) {
    for (const std::string flag : {"true", "false"}) {
        const auto model = load_project(
            {.elements = unit_cube(R"("visibility": )" + flag),
             .outliner = R"({"name": "g", "visibility": false, "children": ["cube"]})"});
        EXPECT_EQ(model->skeleton.bones.size(), 1);
        EXPECT_EQ(Surface(model).triangle_count(), 0);
        EXPECT_EQ(with_bone_shown(model, "g").triangle_count(), 12);
    }
}

TEST(BbmodelVisibility, AnElementThatIsNotExportedStillShows) {
    EXPECT_EQ(Surface(load_project({.elements = unit_cube(R"("export": false)")})).triangle_count(),
              12);
}

TEST(BbmodelMesh, TurnsAboutZThenYThenXAndIsRelativeToItsOrigin) {
    EXPECT_THAT(bounds_of({.elements = mesh_of(R"("a": [0,0,0], "b": [2,0,0], "c": [0,4,8])",
                                               R"("a", "b", "c")",
                                               R"("origin": [1, 1, 1], "rotation": [90, 90, 0])")}),
                is_box({1, 1, 1}, {9, 3, 5}));
}

TEST(BbmodelMesh, AQuadInAnyOrderCoversItsSquare) {
    std::string order = "abcd";
    do {
        std::string corners;
        for (const char key : order) {
            corners += std::string(corners.empty() ? "\"" : ",\"") + key + '"';
        }
        const Surface surface(load_project({.elements = mesh_of(square, corners)}));
        const glm::vec3 front = surface.mesh().vertices[0].normal;
        for (const glm::vec3 point :
             {units(8, 1, 0), units(8, 15, 0), units(1, 8, 0), units(15, 8, 0)}) {
            EXPECT_TRUE(surface.probe(point, front)) << order;
        }
    } while (std::ranges::next_permutation(order).found);
}

TEST(BbmodelMesh, SmoothShadingAveragesNormals) {
    const auto model = load_project({.elements = R"({"type": "mesh", "shading": "smooth",
        "vertices": {"a": [0,0,0], "b": [8,0,0], "c": [0,8,0], "d": [0,0,8]},
        "faces": {"south": {"vertices": ["a","b","c"]}, "up": {"vertices": ["a","d","b"]},
                  "edge": {"vertices": ["a","d"]}}})"});
    ASSERT_EQ(model->mesh.vertices.size(), 6);
    EXPECT_THAT(model->mesh.vertices[0].normal, is_near(0, std::sqrt(0.5), std::sqrt(0.5)));
    EXPECT_THAT(model->mesh.vertices[2].normal, is_near(0, 0, 1));
}

TEST(BbmodelMesh, AnUnknownVertexCostsOnlyItsFace) {
    const auto outcome =
        try_project({.elements = unit_cube() + "," + mesh_of(square, R"("a", "b", "z")")});
    EXPECT_THAT(problems(outcome), HasSubstr("/elements/1/faces/f/vertices/2: the mesh has no"));
    EXPECT_EQ(Surface(*outcome.model).triangle_count(), 12);
}

TEST(BbmodelArmature, MovesVerticesByTheirNormalisedWeights) {
    const auto model =
        load_project({.version = "5.0",
                      .elements = mesh_of(square, R"("a", "b", "c", "d")") + R"(,
             {"type": "armature", "uuid": "rig"},
             {"type": "armature_bone", "uuid": "low", "origin": [0, 4, 0], "rotation": [0, 0, 90],
              "vertex_weights": {"abcdef:c": 3, "others:a": 1}},
             {"type": "armature_bone", "uuid": "high", "name": "high", "origin": [4, 0, 0],
              "vertex_weights": {"abcdef:c": 1, "d": 0.2}},)" +
                                  unit_cube(),
                      .outliner = R"({"uuid": "rig", "children": [
             "abcdef-mesh", {"uuid": "low", "children": ["high"]}]})",
                      .animations = R"({"name": "push", "animators": {"high": {"keyframes": [
             {"channel": "position", "data_points": [{"z": 16}]}]}}})"});
    EXPECT_THAT(bone_matrix(model, "high").translation(), is_near(units(0, 8, 0)));

    const Surface pushed(model, "push");
    const auto has_vertex = [&pushed](glm::vec3 position) {
        return std::ranges::any_of(pushed.mesh().vertices, [position](const Vertex& vertex) {
            return difference(vertex.position, position) < 1e-4 && vertex.normal.z > 0;
        });
    };
    EXPECT_TRUE(has_vertex(units(0, 0, 0)));
    EXPECT_TRUE(has_vertex(units(16, 16, 4)));
    EXPECT_TRUE(has_vertex(units(0, 16, 16)));
    EXPECT_THAT(pushed.bounds(), is_box({0, 0, 0}, {16, 16, 16}));
}

TEST(BbmodelElements, ATextureMeshLiesFlatWithUWestAndVSouth) {
    const Surface surface(load_project(
        {.format = "bedrock",
         .elements = R"({"type": "texture_mesh", "local_pivot": [16, 0, 0], "scale": [1, 2, 1]})",
         .textures = embedded(coordinate_image({16, 16}))}));
    EXPECT_THAT(surface.bounds(), is_box({0, -2, 0}, {16, 0, 16}));
    EXPECT_EQ(surface.texel_at(units(13.5, 0, 5.5), toward(Direction::up)), texel(2, 5));
}

TEST(BbmodelElements, ABillboardFacesSouth) {
    EXPECT_THAT(bounds_of({.elements = R"({"type": "billboard", "position": [0, 8, 1],
                                           "size": [4, 2], "offset": [2, 0]})"}),
                is_box({0, 7, 1}, {4, 9, 1}));
}

TEST(BbmodelElements, ALocatorIsInItsGroupsFrameAndCostsNoBone) {
    const auto model = load_project(
        {.elements = R"({"type": "locator", "name": "hand", "uuid": "l", "position": [8, 4, 0],
                         "rotation": [0, 90, 0], "ignore_inherited_scale": true})",
         .outliner = R"({"origin": [8, 0, 0], "children": ["l"]})"});
    ASSERT_EQ(model->skeleton.locators.size(), 1);
    const Locator& hand = model->skeleton.locators[0];
    EXPECT_EQ(hand.name, "hand");
    EXPECT_EQ(hand.bone, 0);
    EXPECT_FALSE(hand.inherits_scale);
    EXPECT_THAT(hand.offset.point({1, 0, 0}), is_near(0, 0.25, -1));
    EXPECT_EQ(model->skeleton.bones.size(), 1);
}

TEST(BbmodelElements, DisplaySlotsAreInBlocksAndRadians) {
    const auto model = load_project({.format = "java_block", .more = R"("display": {"unknown": {},
        "gui": {"translation": [0, 8, 0], "rotation": [180, 0, 0], "scale": [2, 2, 2]}})"});
    EXPECT_THAT(model->display.matrix(DisplaySlot::gui).point({1, 1, 1}), is_near(1, -0.5, -1));
}

RC_GTEST_PROP(BbmodelGroup, AnUnturnedGroupMovesNothingWhereverItsOriginIs,
              (std::int8_t x, std::int8_t y, std::int8_t z)) {
    const std::string origin =
        std::to_string(x) + "," + std::to_string(y) + "," + std::to_string(z);
    const Bounds bounds =
        bounds_of({.outliner = R"({"origin": [)" + origin + R"(], "children": ["cube"]})"});
    RC_ASSERT(difference(bounds, Bounds{glm::vec3(0), glm::vec3(1)}) < 1e-5);
}

} // namespace
} // namespace cubist::test
