#include "formats/pmx/writer.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <rapidcheck/gtest.h>

#include <limits>

namespace cubist::test {
namespace {

using testing::HasSubstr;

const Key model_key = "demo:models/a.pmx";

LoadOutcome try_pmx(const mmd::Pmx& pmx, Files files = {}, const LoadSettings& settings = {}) {
    files[model_key] = pmx.bytes();
    return try_load(files, model_key, settings);
}

ModelPtr load_pmx(const mmd::Pmx& pmx, Files files = {}) {
    files[model_key] = pmx.bytes();
    return load(files, model_key);
}

std::string bone_name(const Model& model, PaletteIndex matrix) {
    return model.skeleton.bones[model.skeleton.bone_of(matrix)].name;
}

/// Every section, with every optional part.
mmd::Pmx full_pmx() {
    mmd::Pmx pmx{.version = 2.1F, .extra_uvs = 2};
    pmx.bones = {{u"root"},
                 {u"arm", {1, 2, 3}, 0, 0, 0x2F01, 0},
                 {u"goal", {1, 2, 3}, 0, 0, 0x20, -1, 1, 1, 9, {{0, {{-1, 0, 0}, {0, 0, 0}}}}}};
    pmx.vertices[1].skin = 3;
    pmx.vertices[2].skin = 4;
    pmx.morphs = {{u"group", 0, {{1, {0.5F}}}},
                  {u"vertex", 1, {{2, {1, 2, 3}}}},
                  {u"bone", 2, {{1, {1, 2, 3, 0.6F, 0, 0, 0.8F}}}},
                  {u"uv", 3, {{1, {0.25F, 0.5F, 9, 9}}}},
                  {u"extra", 5, {{1, {1, 1, 1, 1}}}},
                  {u"material", 8, {{-1, std::vector(28, 0.5F)}}},
                  {u"flip", 9, {{1, {1}}, {3, {0.5F}}}},
                  {u"impulse", 10, {{1, {1, 2, 3, 1, 2, 3}, 1}}}};
    pmx.bodies = {{}, {}};
    pmx.joints = {{}};
    return pmx;
}

TEST(PmxMesh, IsMirroredAndScaledWithItsTextureUpright) {
    mmd::Pmx pmx{.textures = {u"t.png"}, .materials = {{.texture = 0}}};
    const Surface surface(load_pmx(pmx, {{"demo:models/t.png", png(coordinate_image({4, 4}))}}));
    EXPECT_THAT(surface.bounds(), is_near(Bounds{{0, 0, -0.4F}, {0.8F, 0.8F, -0.4F}}));
    EXPECT_EQ(surface.texel_at({0.05F, 0.7F, -0.4F}, {0, 0, 1}), texel(0, 0));
    EXPECT_EQ(surface.texel_at({0.7F, 0.05F, -0.4F}, {0, 0, 1}), texel(3, 3));
    EXPECT_THAT(surface.mesh().vertices[0].normal, is_near(0, 0, 1));
}

TEST(PmxMesh, ReadsEveryIndexWidthAndEncoding) {
    for (const int width : {1, 2, 4}) {
        mmd::Pmx pmx{.utf8 = width == 4, .index_width = width, .indices = {0, 1, 200}};
        pmx.vertices.resize(201);
        pmx.morphs = {{u"up", 1, {{199, {0, 1, 0}}}}};
        const ModelPtr model = load_pmx(pmx);
        EXPECT_THAT(model->mesh.indices, testing::ElementsAre(0, 200, 1));
        EXPECT_EQ(model->morphs.at(0).name, "up");
        EXPECT_EQ(model->morphs.at(0).vertices.at(0).vertex, 199);
    }
}

TEST(PmxMesh, MayBeEmpty) {
    const ModelPtr model = load_pmx({.vertices = {}, .indices = {}, .materials = {}});
    EXPECT_EQ(model->skeleton.bones.at(0).name, "root");
}

TEST(PmxSkin, NormalizesWeightsAndMakesJointsOnlyForBonesInUse) {
    mmd::Pmx pmx{.bones = {{u"a"}, {u"unused"}, {u"b", {0, 10, 0}}}};
    pmx.vertices[1] = {.skin = 2, .bones = {2, -1, 0, 1}, .weights = {3, 5, 1, 0}};
    const ModelPtr model = load_pmx(pmx);
    const SkinWeights& skin = model->mesh.weights.at(1);
    EXPECT_THAT(skin.weights, is_near(glm::vec4(0.75F, 0, 0.25F, 0)));
    EXPECT_EQ(bone_name(*model, skin.matrices[0]), "b");
    EXPECT_EQ(bone_name(*model, skin.matrices[2]), "a");
    ASSERT_EQ(model->skeleton.joints.size(), 2);
    EXPECT_THAT(model->skeleton.joints[1].inverse_bind.translation(), is_near(0, -0.8, 0));
}

TEST(PmxSkin, KeepsSdefAndQdef) {
    mmd::Pmx pmx{.bones = {{u"a"}, {u"b"}}};
    pmx.vertices[1] = {.skin = 3,
                       .bones = {0, 1, 0, 0},
                       .weights = glm::vec4(0.25F),
                       .sdef = {{{0, 0, 10}, {0, 0, 0}, {0, 0, 20}}}};
    pmx.vertices[2].skin = 4;
    const std::vector<SkinBlend> blends = load_pmx(pmx)->mesh.blends;
    EXPECT_EQ(blends.at(0).method, SkinMethod::linear);
    EXPECT_EQ(blends.at(1).method, SkinMethod::spherical);
    EXPECT_THAT(blends[1].center, is_near(0, 0, -0.8));
    EXPECT_THAT(blends[1].anchor0, is_near(0, 0, -0.2));
    EXPECT_THAT(blends[1].anchor1, is_near(0, 0, -1));
    EXPECT_EQ(blends.at(2).method, SkinMethod::dual_quaternion);
}

TEST(PmxSkin, LeavesVerticesWithoutABoneWhereTheyAre) {
    mmd::Pmx pmx;
    pmx.vertices[1].bones.x = 7;
    pmx.vertices[2].bones.x = -1;
    const LoadOutcome outcome = try_pmx(pmx);
    EXPECT_THAT(problems(outcome), HasSubstr("bone 7, which does not exist"));
    const Model& model = *outcome.model.value();
    EXPECT_EQ(bone_name(model, model.mesh.bones.at(0)), "root");
    EXPECT_EQ(bone_name(model, model.mesh.bones.at(1)), "");
    EXPECT_EQ(model.mesh.bones.at(1), model.mesh.bones.at(2));
}

TEST(PmxBones, AreSortedParentsFirstAndRunInLayerOrder) {
    const ModelPtr model = load_pmx({.bones = {{u"手", {0, 30, 10}, 2, 1, 0x100, 1, -0.5F},
                                               {u"late", {}, -1, 0, 0x1200, 0},
                                               {u"腕", {0, 20, 0}, -1, 0, 0x180, 1},
                                               {u"腕"}}});
    const std::vector<Bone>& bones = model->skeleton.bones;
    EXPECT_EQ(bones.at(0).name, "腕");
    EXPECT_EQ(bones.at(1).name, "手");
    EXPECT_EQ(bones.at(3).name, "腕.2");
    EXPECT_THAT(bones[1].rest.position, is_near(0, 0.8, -0.8));
    EXPECT_EQ(bone_name(*model, model->mesh.bones.at(0)), "手");

    const std::vector<RigStep>& rig = model->rig;
    ASSERT_EQ(rig.size(), 3);
    EXPECT_TRUE(rig[0].bone == 0 && rig[0].append->in_model_space);
    EXPECT_TRUE(rig[1].bone == 1 && rig[1].append->source == 2 && rig[1].append->ratio == -0.5F);
    EXPECT_TRUE(rig[2].bone == 2 && rig[2].after_physics && rig[2].append->translation);
}

TEST(PmxBones, MirrorIkLimitsAndCapIterations) {
    mmd::Pmx pmx{.bones = {{u"knee"}, {u"ankle", {}, 0}, {.name = u"goal", .flags = 0x20}}};
    pmx.bones[2].ik_effector = 1;
    pmx.bones[2].ik_iterations = 2'000'000'000;
    pmx.bones[2].ik_links = {{0, {{-3, -2, -1}, {-0.5F, 0, 0.25F}}}, {-1}};
    const LoadOutcome outcome = try_pmx(pmx);
    EXPECT_THAT(problems(outcome), HasSubstr("Limits::ik_iterations"));
    const IkChain& chain = outcome.model.value()->rig.at(0).ik.value();
    EXPECT_EQ(chain.iterations, Limits().ik_iterations);
    ASSERT_EQ(chain.links.size(), 1);
    EXPECT_THAT(chain.links[0].limits->min, is_near(0.5, 0, -1));
    EXPECT_THAT(chain.links[0].limits->max, is_near(3, 2, 0.25));
}

TEST(PmxCycles, AreCutWithAWarning) {
    const LoadOutcome outcome =
        try_pmx({.bones = {{u"a", {}, 1}, {u"b", {}, 0}},
                 .morphs = {{u"one", 0, {{1, {1}}}}, {u"two", 0, {{0, {1}}, {2, {1}}}}, {u"end"}}});
    EXPECT_THAT(problems(outcome), HasSubstr("its own ancestor"));
    EXPECT_THAT(problems(outcome), HasSubstr("includes itself"));
    const Model& model = *outcome.model.value();
    EXPECT_EQ(model.skeleton.bones.at(1).parent, 0);
    ASSERT_EQ(model.morphs.at(1).links.size(), 1);
    EXPECT_EQ(model.morphs[1].links[0].morph, 2);
}

TEST(PmxMorphs, OfEveryKindAreConverted) {
    const ModelPtr model = load_pmx(full_pmx());
    const std::vector<Morph>& morphs = model->morphs;
    ASSERT_EQ(morphs.size(), 8);
    EXPECT_EQ(morphs[0].links.at(0).weight, 0.5F);
    EXPECT_THAT(morphs[1].vertices.at(0).position, is_near(0.08, 0.16, -0.24));
    EXPECT_NEAR(morphs[2].bones.at(0).rotation.x, -0.6, 1e-6);
    EXPECT_EQ(morphs[3].vertices.at(0).uv, glm::vec2(0.25F, 0.5F));
    EXPECT_TRUE(morphs[4].vertices.empty());
    EXPECT_TRUE(morphs[5].materials.at(0).multiplies && !morphs[5].materials[0].material);
    EXPECT_EQ(model->materials[0].alpha_mode, AlphaMode::blend);
    EXPECT_TRUE(morphs[6].picks_one_link && morphs[6].links.size() == 2);
    EXPECT_THAT(morphs[7].impulses.at(0).velocity, is_near(0.08, 0.16, -0.24));
    EXPECT_THAT(morphs[7].impulses.at(0).torque, is_near(-0.0064, -0.0128, 0.0192));
}

TEST(PmxMaterials, CarryToonDataAndFindTexturesAsWindowsWould) {
    mmd::Pmx pmx{.version = 2.1F,
                 .extra_uvs = 1,
                 .textures = {u".\\Tex\\肌.PNG", u"never used.png", u"ball.spa"},
                 .materials = {{3, {1, 0.5F, 0, 1}, 0x31, 0, 2, 3, false, 0}}};
    pmx.vertices[1].extra_uv = {1, 0, 0, 1};
    pmx.vertices[1].edge_scale = 0.5F;
    const ModelPtr model = load_pmx(pmx, {{"demo:models/tex/肌.png", png({1, 1}, red)},
                                          {"demo:models/ball.spa", png({1, 1}, blue)}});
    const Material& material = model->materials.at(0);
    EXPECT_TRUE(material.two_sided && material.toon.has_outline);
    EXPECT_EQ(material.toon.colors.outline_width, 1.5F);
    EXPECT_EQ(material.toon.colors.ambient, glm::vec3(0.5F));
    EXPECT_EQ(model->textures.at(*material.texture).sampler.wrap_u, Wrap::repeat);
    EXPECT_EQ(model->textures.at(*material.toon.ramp).sampler.wrap_v, Wrap::clamp);
    EXPECT_EQ(model->textures.at(*material.toon.sphere).image->at(0, 0), blue);
    EXPECT_EQ(model->mesh.second_uvs.at(1), glm::vec2(1, 0));
    EXPECT_EQ(model->mesh.colors.at(1), red);
    EXPECT_THAT(model->mesh.outline_scales, testing::ElementsAre(1, 0.5F, 1));
}

TEST(PmxMaterials, SurviveMissingImages) {
    const LoadOutcome outcome =
        try_pmx({.textures = {u"skin.png", u"shine.sph", u"TOON03.bmp"},
                 .materials = {{.texture = 0, .sphere = 1, .sphere_mode = 1, .toon = 2}}});
    EXPECT_THAT(problems(outcome), HasSubstr("skin.png"));
    EXPECT_THAT(problems(outcome), HasSubstr("shine.sph"));
    EXPECT_THAT(problems(outcome), Not(HasSubstr("TOON03")));
    const Model& model = *outcome.model.value();
    EXPECT_TRUE(model.textures.at(*model.materials[0].texture).is_placeholder);
    EXPECT_EQ(model.materials[0].toon.sphere_mode, SphereMode::off);
    EXPECT_EQ(model.materials[0].toon.shared_ramp, 2);
}

TEST(PmxPhysics, BodiesAndJointsAreMirrored) {
    const auto quarter = glm::half_pi<float>();
    mmd::Pmx pmx{.bodies = {{0, 2, {1, 2, 0}, {0, 0, 10}, {quarter, quarter, 0}}, {.bone = -1}}};
    pmx.joints = {
        {0,
         0,
         1,
         {{{}, {}, {0, 0, -1}, {0, 0, 2}, {-1, 0, -1}, {0, 0, 0}, {5, 0, 0}, {100, 0, 0}}}},
        {5, 0, 1, {{{}, {}, {1, 1, 1}, {2, 2, 2}, {-1, 9, 9}, {0.5F, 9, 9}, {1, 1, 1}, {1, 1, 1}}}},
        {0, -1, -1}};
    const ModelPtr model = load_pmx(pmx);
    const RigidBody& body = model->bodies.at(0);
    EXPECT_TRUE(body.shape == BodyShape::capsule && body.mode == BodyMode::drives_bone);
    EXPECT_TRUE(body.group == 3 && body.collides_with == 0xFFF7);
    EXPECT_THAT(body.size, is_near(0.08, 0.16, 0));
    EXPECT_THAT(body.position, is_near(0, 0, -0.8));
    EXPECT_THAT(body.rotation * glm::vec3(0, 1, 0), is_near(1, 0, 0));
    EXPECT_EQ(model->bodies.at(1).bone, no_bone);

    ASSERT_EQ(model->constraints.size(), 2);
    const Constraint& spring = model->constraints[0];
    EXPECT_THAT(spring.move_min, is_near(0, 0, -0.16));
    EXPECT_THAT(spring.turn_min, is_near(-1, 0, 0));
    EXPECT_THAT(spring.turn_max, is_near(0, 0, 1));
    EXPECT_THAT(spring.turn_stiffness, is_near(0.64, 0, 0));
    const Constraint& hinge = model->constraints[1];
    EXPECT_THAT(hinge.turn_min, is_near(0, 0, -0.5));
    EXPECT_THAT(hinge.move_max + hinge.move_stiffness, is_near(0, 0, 0));
}

TEST(PmxPhysics, EachKindOfJointKeepsOnlyTheFieldsThatAreItsLimits) {
    mmd::Pmx pmx{.version = 2.1F, .bodies = {{}, {}}};
    for (const int kind : {1, 2, 3, 4}) {
        pmx.joints.push_back({kind,
                              0,
                              1,
                              {{{},
                                {},
                                {-1, 5, 5},
                                {2, 6, 6},
                                {-0.1F, 0.2F, 0.3F},
                                {0.4F, 7, 7},
                                {8, 8, 8},
                                {9, 9, 9}}}});
    }
    const std::vector<Constraint> joints = load_pmx(pmx)->constraints;
    EXPECT_THAT(joints.at(0).move_max, is_near(0.16, 0.48, -0.4));
    EXPECT_THAT(joints[0].move_stiffness + joints[0].turn_stiffness, is_near(0, 0, 0));
    EXPECT_TRUE(glm::all(glm::greaterThan(joints.at(1).turn_min, joints[1].turn_max)));
    EXPECT_THAT(joints.at(2).turn_max, is_near(0.1, 0.2, 0.3));
    EXPECT_THAT(joints.at(3).move_min, is_near(-0.08, 0, 0));
    EXPECT_THAT(joints[3].turn_min, is_near(-0.4, 0, 0));
}

TEST(PmxPhysics, SoftBodiesAreNamed) {
    const LoadOutcome outcome = try_pmx({.version = 2.1F, .soft_bodies = {u"skirt", u"cape"}});
    EXPECT_TRUE(outcome.model);
    EXPECT_THAT(problems(outcome), HasSubstr("soft body \"skirt\""));
    EXPECT_THAT(problems(outcome), HasSubstr("soft body \"cape\""));
}

TEST(PmxArchive, FindsTexturesUnderShiftJisAndGbkNames) {
    const Bytes model = mmd::Pmx{.textures = {u"表.png"}, .materials = {{.texture = 0}}}.bytes();
    // The folder is 初音 and the image 表, in each encoding.
    for (const auto& [folder, image] : {std::pair<Bytes, Bytes>{"\x8F\x89\x89\xB9/", "\x95\x5C"},
                                        {"\xB3\xF5\xD2\xF4/", "\xB1\xED"}}) {
        const Bytes archive =
            zip({{folder + "Model.PMX", model}, {folder + image + ".png", png({1, 1}, green)}});
        const ModelPtr loaded = load({{"demo:models/a.mmd.zip", archive}}, "demo:models/a.mmd.zip");
        EXPECT_EQ(loaded->textures.at(0).image->at(0, 0), green);
    }
}

TEST(PmxArchive, GivesItsFirstModelOrANamedOne) {
    const Files files{{"demo:models/a.mmd.zip", zip({{"__MACOSX/._a.pmx", "junk"},
                                                     {"a.pmx", mmd::Pmx{}.bytes()},
                                                     {"b.pmx", full_pmx().bytes()}})},
                      {"demo:models/none.mmd.zip", zip({{"readme.txt", "hello"}})}};
    EXPECT_EQ(load(files, "demo:models/a.mmd.zip")->skeleton.bones.size(), 1);
    EXPECT_EQ(load(files, "demo:models/a.mmd.zip/b.pmx")->skeleton.bones.size(), 3);
    EXPECT_THAT(problems(try_load(files, "demo:models/none.mmd.zip")), HasSubstr("no .pmx"));
}

TEST(PmxErrors, NameThePlaceAndTheCause) {
    EXPECT_THAT(problems(try_load({{model_key, "Pmd...."}}, model_key)), HasSubstr("PMD"));
    EXPECT_THAT(problems(try_pmx({.version = 3})), HasSubstr("byte 4: PMX version 3"));
    EXPECT_THAT(problems(try_pmx({.indices = {0, 1, 3}})), HasSubstr("names vertex 3"));
    EXPECT_THAT(problems(try_pmx({.materials = {{6}}})), HasSubstr("takes 6 vertex indices"));
    EXPECT_THAT(problems(try_pmx({}, {}, {.limits = {.vertices = 2}})),
                HasSubstr("Limits::vertices"));
}

TEST(PmxErrors, ACountIsCheckedAgainstTheFileBeforeAnythingIsMade) {
    const Bytes whole = full_pmx().bytes();
    int counts = 0;
    for (std::size_t at = 0; at + 4 <= whole.size(); ++at) {
        const LoadOutcome outcome =
            try_load({{model_key, Bytes(whole).replace(at, 4, "\xFF\xFF\xFF\x7F")}}, model_key);
        ASSERT_THAT(problems(outcome), Not(HasSubstr("out of memory"))) << at;
        counts +=
            problems(outcome).find("a count of 2147483647 needs more") != std::string::npos ? 1 : 0;
    }
    EXPECT_GT(counts, 50);
}

TEST(PmxErrors, EachListIsLimited) {
    const auto limited = [](const mmd::Pmx& pmx) {
        return problems(
            try_pmx(pmx, {}, {.limits = {.bones = 2, .list_entries = 1, .rigid_bodies = 2}}));
    };
    EXPECT_THAT(limited({.textures = {u"a", u"b"}}),
                HasSubstr("2 textures pass the limit of 1 (Limits::list_entries)"));
    EXPECT_THAT(limited({.materials = {{}, {0}}}), HasSubstr("2 materials pass"));
    EXPECT_THAT(limited({.morphs = {{u"a"}, {u"b"}}}), HasSubstr("2 morphs pass"));
    EXPECT_THAT(limited({.joints = {{}, {}}}), HasSubstr("2 joints pass"));
    EXPECT_THAT(limited({.bodies = {{}, {}, {}}}), HasSubstr("Limits::rigid_bodies"));
    EXPECT_THAT(limited({.bones = {{.flags = 0x20, .ik_links = {{}, {}, {}}}}}),
                HasSubstr("3 links of an IK chain"));
}

TEST(PmxErrors, WhatCannotBeUsedIsLeftOutWithAWarning) {
    const LoadOutcome outcome = try_pmx({.version = 2.1F,
                                         .indices = {0, 1, 2, 2, 1, 0},
                                         .textures = {std::u16string(2000, u'x')},
                                         .materials = {{.flags = 0x40, .texture = 0}},
                                         .morphs = {{u"tint", 8, {{4, std::vector(28, 0.5F)}}},
                                                    {u"push", 10, {{3, std::vector(6, 1.0F)}}}},
                                         .bodies = {{}},
                                         .joints = {{0, 0, 0}}});
    for (const char* message :
         {"over 1024 bytes", "drawn as triangles", "no material takes",
          "a material that does not exist", "an impulse on a body", "from a body to itself"}) {
        EXPECT_THAT(problems(outcome), HasSubstr(message));
    }
    const Model& model = *outcome.model.value();
    EXPECT_EQ(model.mesh.indices.size(), 3);
    EXPECT_TRUE(model.textures.empty() && model.constraints.empty());
    EXPECT_TRUE(model.morphs.at(0).materials.empty() && model.morphs.at(1).impulses.empty());
}

TEST(PmxErrors, ANumberThatIsNotFiniteLosesNothingElse) {
    mmd::Pmx pmx;
    pmx.vertices[2].position.y = std::numeric_limits<float>::quiet_NaN();
    const LoadOutcome outcome = try_pmx(pmx);
    EXPECT_THAT(problems(outcome), HasSubstr("not finite"));
    EXPECT_THAT(outcome.model.value()->mesh.vertices[2].position, is_near(0.8, 0, -0.4));
}

RC_GTEST_PROP(PmxErrors, ACutFileSaysSo, ()) {
    const Bytes whole = full_pmx().bytes();
    const Bytes cut = whole.substr(0, *rc::gen::inRange<std::size_t>(4, whole.size() - 4));
    const LoadOutcome outcome = try_load({{model_key, cut}}, model_key);
    RC_ASSERT(!outcome.model);
    RC_ASSERT(outcome.model.error().message.starts_with("the file ends inside"));
}

RC_GTEST_PROP(PmxErrors, AChangedByteGivesAModelOrALocatedError, (char value)) {
    Bytes bytes = full_pmx().bytes();
    bytes[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()))] = value;
    const LoadOutcome outcome = try_load({{model_key, bytes}}, model_key);
    const bool is_sound = outcome.model || outcome.model.error().place.starts_with("byte ");
    RC_ASSERT(is_sound);
}

} // namespace
} // namespace cubist::test
