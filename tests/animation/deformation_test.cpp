#include "cubist/animation/skinning.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/puppets.hpp"
#include "support/surface.hpp"

namespace cubist::test {
namespace {

/// Where a vertex at (1, 0, 0) goes, shared evenly by a still bone and one turned 90° about Z.
Vertex bent_vertex(SkinBlend blend) {
    Model model;
    model.skeleton.bones = {{"still"},
                            {"turned", no_bone, {.angles = {0, 0, glm::half_pi<float>()}}}};
    model.mesh.vertices = {{{1, 0, 0}, {1, 0, 0}}};
    model.mesh.weights = {{{0, 1, 0, 0}, {0.5F, 0.5F, 0, 0}}};
    model.mesh.blends = {blend};
    const ModelPtr skinned = frozen(model);
    Vertex vertex;
    skin_vertices(*skinned, pose_of(skinned).view(), {&vertex, 1});
    return vertex;
}

TEST(Skinning, ALinearBlendCutsTheCornerAndTheOthersKeepTheRadius) {
    const double diagonal = std::sqrt(0.5);
    EXPECT_THAT(bent_vertex({SkinMethod::linear}).position, is_near(0.5, 0.5, 0));
    EXPECT_THAT(bent_vertex({SkinMethod::dual_quaternion}).position,
                is_near(diagonal, diagonal, 0));
    EXPECT_THAT(bent_vertex({SkinMethod::spherical}).position, is_near(diagonal, diagonal, 0));
    EXPECT_THAT(bent_vertex({SkinMethod::spherical}).normal, is_near(diagonal, diagonal, 0));
}

TEST(Skinning, ASphericalBlendCarriesItsCenterByTheAnchors) {
    const SkinBlend blend{SkinMethod::spherical, {1, 0, 0}, {2, 0, 0}, {4, 0, 0}};
    EXPECT_THAT(bent_vertex(blend).position, is_near(1, 2, 0));
}

TEST(Skinning, GivesNothingForAnotherModelsPoseOrTooLittleRoom) {
    const ModelPtr model = frozen(puppet());
    std::vector<Vertex> posed(model->mesh.vertices.size());
    const Pose pose = pose_of(model);
    EXPECT_EQ(skin_vertices(*model, pose.view(), posed).size(), posed.size());
    EXPECT_TRUE(skin_vertices(*model, pose.view(), std::span(posed).subspan(1)).empty());
    EXPECT_TRUE(skin_vertices(*model, {}, posed).empty());
    EXPECT_TRUE(posed_bounds(*model, {}).empty());
}

TEST(Skinning, AMirroredBoneStillFacesOutward) {
    Model model = puppet();
    model.skeleton.bones[1].rest.scale = {-1, 1, 1};
    const auto hit = Surface(frozen(model)).probe({0.25F, 1.1F, 0}, {1, 0, 0});
    ASSERT_TRUE(hit);
    EXPECT_THAT(hit->normal, is_near(1, 0, 0));
}

TEST(Skinning, AHiddenBoneTakesItsDescendantsWithIt) {
    Model model = puppet();
    model.skeleton.bones[2].visible = false;
    EXPECT_THAT(Surface(frozen(model)).bounds(),
                is_near(Bounds{glm::vec3(-0.25F), {0.25F, 1.25F, 0.25F}}));
}

/// The puppet with those morphs, and the first at that weight.
Pose morphed(std::vector<Morph> morphs, float weight, ModelPtr* made = nullptr) {
    Model model = puppet();
    morphs.front().name = "driven";
    model.morphs = std::move(morphs);
    const ModelPtr result = with_clips(
        model,
        {{.name = "clip", .tracks = {track("driven", Channel::morph, {{0, {weight, 0, 0}}})}}});
    if (made != nullptr) {
        *made = result;
    }
    return pose_of(result, "clip");
}

TEST(Morphs, MoveVerticesAndUvsBeforeSkinning) {
    ModelPtr model;
    const Pose pose = morphed({{.vertices = {{.vertex = 24, .position = {0, 0, 4}, .uv = {1, 0}}}}},
                              0.5F, &model);
    const Vertex& rest = model->mesh.vertices[24];
    const Vertex posed = posed_mesh(*model, pose.view()).vertices[24];
    EXPECT_THAT(posed.position, is_near(rest.position + glm::vec3(0, 1, 2)));
    EXPECT_THAT(posed.uv, is_near(rest.uv + glm::vec2(0.5F, 0)));
}

TEST(Morphs, LeaveTheWeightedVerticesAroundThemAsTheyAre) {
    Model model;
    model.skeleton.bones = {{"raised", no_bone, {.position = {0, 1, 0}}}};
    for (int index = 0; index < 100; ++index) {
        model.mesh.vertices.push_back({{index, 0, 0}});
    }
    model.mesh.weights.resize(100);
    model.morphs = {{.name = "dent", .vertices = {{61, {0, 0, 2}}, {23, {0, 0, 2}}}}};
    const ModelPtr dented = frozen(model);
    const Pose pose = pose_of(dented);
    PoseView view = pose.view();
    const std::array weights{0.5F};
    view.morph_weights = weights;

    std::vector<Vertex> posed(120, {glm::vec3(-7)});
    skin_vertices(*dented, view, posed);
    for (int index = 0; index < 100; ++index) {
        EXPECT_THAT(posed[index].position, is_near(index, 1, index == 23 || index == 61 ? 1 : 0));
    }
    EXPECT_THAT(posed[100].position, is_near(-7, -7, -7));
}

TEST(Morphs, MoveAndTurnBones) {
    const Pose pose = morphed({{.bones = {{0, {2, 0, 0}, rotation_zyx({0, 1, 0})}}}}, 0.5F);
    EXPECT_THAT(pose.palette[0], is_near(Affine::compose({1, 0, 0}, rotation_zyx({0, 0.5F, 0}))));
}

TEST(Morphs, MaterialFactorsApplyBeforeAddends) {
    const Pose pose = morphed({{.materials = {{.material = 0, .color = {0.2F, 0, 0, 0}},
                                              {.multiplies = true, .color = {0, 1, 1, 1}}}}},
                              0.5F);
    EXPECT_THAT(pose.materials[0].color, is_near(glm::vec4(0.6F, 1, 1, 1)));
}

TEST(Morphs, GroupWeightsMultiplyThroughAnyOrder) {
    const Pose pose = morphed({{.links = {{2, 0.5F}}}, {}, {.links = {{1, 0.5F}}}}, 0.8F);
    EXPECT_THAT(pose.morph_weights, testing::ElementsAre(0.8F, 0.2F, 0.4F));
}

TEST(Morphs, AFlipPicksOneLinkAtThatLinksWeight) {
    const std::vector<Morph> morphs{
        {.links = {{1, 0.7F}, {2, 0.9F}}, .picks_one_link = true}, {}, {}};
    EXPECT_THAT(morphed(morphs, 0.2F).morph_weights, testing::ElementsAre(0.2F, 0, 0));
    EXPECT_THAT(morphed(morphs, 0.5F).morph_weights, testing::ElementsAre(0.5F, 0.7F, 0));
    EXPECT_THAT(morphed(morphs, 1).morph_weights, testing::ElementsAre(1, 0, 0.9F));
}

} // namespace
} // namespace cubist::test
