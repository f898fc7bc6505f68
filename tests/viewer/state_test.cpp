#include "state/bone_tree.hpp"
#include "state/search.hpp"
#include "state/viewer.hpp"
#include "viewer/box_pack.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ViewerTest : public testing::Test {
protected:
    viewer::Subject& subject() const { return *state.subject(); }
    Scene& scene() const { return state.workspace().scene(); }

    void open_box() {
        ASSERT_TRUE(state.open(pack / box_geometry_path));
        state.update(0);
    }

    void await_reload() {
        ASSERT_TRUE(eventually([this] { return state.update(0); }));
    }

    glm::vec3 place_of(std::string_view bone, std::size_t instance = 0) {
        state.update(0);
        return scene().placement(subject().cast().instances.at(instance), bone).value().position;
    }

    const TempFolder pack{box_pack()};
    const Backend backend;
    viewer::Viewer state{backend};
};

TEST_F(ViewerTest, TheShowcaseHasEverySampleAndNoProblem) {
    ASSERT_TRUE(state.start({}));
    state.run_for(0);
    EXPECT_THAT(state.problems(), IsEmpty());
    EXPECT_EQ(scene().instance_count(), viewer::samples.size() + 1);

    const auto& members = state.showcase()->members();
    const Instance entity = std::ranges::find(members, "entity", [](const auto& member) {
                                return member.sample->format;
                            })->instance;
    const double start = scene().transform(entity)->position.x;
    state.run_for(3);
    EXPECT_GT(scene().transform(entity)->position.x, start + 1);
}

TEST_F(ViewerTest, PicksASampleByFormatOrName) {
    for (const viewer::Sample& sample : viewer::samples) {
        for (const std::string_view name : {sample.name, sample.format}) {
            ASSERT_TRUE(state.show_sample(name));
            EXPECT_EQ(subject().request().key, Key(sample.key));
            EXPECT_EQ(subject().timeline().clip() != nullptr, !sample.clip.empty()) << name;
            EXPECT_EQ(scene().instance_count(), 1);
        }
    }
    EXPECT_THAT(state.show_sample("teapot").error().message, HasSubstr("robot (bbmodel)"));
    ASSERT_TRUE(state.show_sample("None"));
    EXPECT_EQ(scene().instance_count(), 0);
}

TEST_F(ViewerTest, AReloadReadsTheProxyFilesAgain) {
    ASSERT_TRUE(state.start({.model = {.packs = {{pack.path()}}}, .sample = "all"}));
    pack.write("assets/demo/models/model_proxy.json", R"({"cubist": ["!models/robot.bbmodel"]})");
    state.workspace().request_reload();
    await_reload();
    EXPECT_EQ(scene().instance_count(), viewer::samples.size());
    EXPECT_THAT(state.problems().at(0).message, HasSubstr("excluded"));
    EXPECT_FALSE(state.error());
}

TEST_F(ViewerTest, ASaveKeepsTheCameraAndTheTime) {
    open_box();
    subject().timeline().play({"rise"});
    state.update(2);
    state.orbit().turn({0.3, 0.1});
    const Camera camera = state.camera();

    std::string clips(box_clips);
    pack.write(box_clips_path, clips.replace(clips.find("160"), 3, "320"));
    await_reload();
    EXPECT_NEAR(place_of("shell").y, 4, 1e-4);
    EXPECT_EQ(state.camera().position, camera.position);
}

TEST_F(ViewerTest, ABrokenOrRemovedFileLeavesTheLastGoodModel) {
    open_box();
    pack.write(box_geometry_path, "{\"minecraft:geometry\": [");
    await_reload();
    EXPECT_EQ(state.error().value().file, Key("demo:geo/box.geo.json"));
    EXPECT_TRUE(subject().is_stale());

    std::filesystem::remove(pack / box_geometry_path);
    await_reload();
    EXPECT_THAT(state.error().value().message, HasSubstr("no such file"));
    EXPECT_TRUE(scene().is_rendering(subject().cast().lead(), backend));

    pack.write(box_geometry_path, box_geometry);
    await_reload();
    EXPECT_FALSE(state.error());
    EXPECT_FALSE(subject().is_stale());
}

TEST_F(ViewerTest, AModelThatOpensBrokenShowsOnceItIsRepaired) {
    pack.write(box_geometry_path, "{");
    open_box();
    EXPECT_TRUE(state.error());
    EXPECT_EQ(scene().instance_count(), 0);

    pack.write(box_geometry_path, box_geometry);
    await_reload();
    EXPECT_EQ(state.framed().size(), glm::vec3(1));
}

TEST_F(ViewerTest, ScrubsAndBlends) {
    open_box();
    viewer::Timeline& timeline = subject().timeline();
    state.settings().paused = true;
    timeline.play({"rise"});
    timeline.seek(4);
    state.update(1);
    EXPECT_NEAR(place_of("shell").y, 4, 1e-4);

    subject().tweaks().set_variable("variable.height", 10);
    timeline.blend("lift");
    EXPECT_NEAR(place_of("shell").y, 7, 1e-4);
    timeline.set_additive(1, true);
    EXPECT_NEAR(place_of("shell").y, 9, 1e-4);
    timeline.remove(1);
    timeline.seek(99);
    EXPECT_NEAR(place_of("shell").y, 10, 1e-3);
}

TEST_F(ViewerTest, ACrowdKeepsWhatTheUserHasSet) {
    open_box();
    EXPECT_THAT(subject().contents().variables, ElementsAre("variable.height"));
    subject().timeline().play({"lift"});
    subject().tweaks().set_variable("variable.height", 2);
    subject().set_crowd_size(50);
    EXPECT_EQ(scene().instance_count(), 50);
    EXPECT_NEAR(place_of("shell", 49).y, 2, 1e-4);

    subject().reset_variables();
    EXPECT_NEAR(place_of("shell", 49).y, 0, 1e-4);
}

TEST_F(ViewerTest, SetsABlocksStateAndNeighbours) {
    ASSERT_TRUE(state.show_sample("none"));
    state.show(Key("cubist:blockstates/pane.json"));
    EXPECT_THAT(subject().contents().states.at("north"), ElementsAre("true", "false"));
    EXPECT_GT(subject().bounds().min.z, 0.4F);
    subject().set_options({.state = {{"north", "true"}}});
    EXPECT_FLOAT_EQ(subject().bounds().min.z, 0);

    state.show(Key("cubist:blockstates/glass.json"));
    ModelOptions joined;
    joined.neighbors.add(offset_of(Direction::up));
    subject().set_options(joined);
    EXPECT_THAT(subject().cast().model->textures,
                testing::Contains(testing::Field(&Texture::name, HasSubstr("glass/u.png"))));
    EXPECT_EQ(scene().instance_count(), 1);
}

TEST_F(ViewerTest, DragsABodyWhilePausedButNotWithPhysicsOff) {
    ASSERT_TRUE(state.show_sample("pmx"));
    state.settings().paused = true;
    state.run_for(1);
    const glm::dvec3 start = place_of("右髪3");
    ASSERT_TRUE(state.simulation().grab({start + glm::dvec3(0, -0.02, -3), {0, 0, 1}}));
    state.simulation().drag({start + glm::dvec3(-0.5, 0.3, -3), {0, 0, 1}});
    state.run_for(1);
    EXPECT_LT(place_of("右髪3").x, start.x - 0.1);

    state.settings().physics = false;
    state.update(0);
    EXPECT_FALSE(state.simulation().is_holding());
}

TEST_F(ViewerTest, OpensPacksZipsAndPlainFolders) {
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const TempFolder other(FileMap{{"pack.zip", zip(box_pack())},
                                   {"loose/b.obj", triangle},
                                   {"loose/a.obj", triangle},
                                   {"empty/notes.txt", ""}});
    for (const std::filesystem::path& path : {pack.path(), other / "pack.zip"}) {
        ASSERT_TRUE(state.open(path));
        EXPECT_THAT(*state.workspace().models(), ElementsAre(Key("demo:geo/box.geo.json")));
    }
    ASSERT_TRUE(state.open(other / "loose"));
    EXPECT_EQ(state.workspace().models()->size(), 2);

    EXPECT_THAT(state.open(other / "empty").error().message, HasSubstr("holds no models"));
    EXPECT_THAT(state.open(other / "empty/notes.txt").error().message, HasSubstr("not a model"));
    EXPECT_THAT(state.open(other / "absent.glb").error().message, HasSubstr("no such file"));
    EXPECT_EQ(subject().request().key.file_name(), "a.obj");
}

TEST_F(ViewerTest, GivesDroppedClipsAndTexturesToTheModel) {
    const TempFolder loose(FileMap{{"skin.png", png({128, 32}, blue)},
                                   {"extra.animation.json", R"({"animations": {"hop": {
                                      "loop": true, "bones": {"shell": {"position": [0, 48, 0]}}}}})"}});
    EXPECT_FALSE(state.open(loose / "skin.png"));
    open_box();
    ASSERT_TRUE(state.open(loose / "skin.png"));
    ASSERT_TRUE(state.open(loose / "extra.animation.json"));
    EXPECT_EQ(subject().cast().model->textures.at(0).image->at(0, 0), blue);
    EXPECT_NEAR(place_of("shell").y, 3, 1e-4);

    const TempFolder game(FileMap{{"pack.mcmeta", "{}"}});
    ASSERT_TRUE(state.lay_beneath(game.path()));
    EXPECT_EQ(subject().cast().model->textures.at(0).image->at(0, 0), blue);
    EXPECT_NEAR(place_of("shell").y, 3, 1e-4);
}

TEST_F(ViewerTest, APackBeneathSuppliesWhatAModelLacks) {
    const TempFolder game(FileMap{{"assets/game/textures/block/rock.png", png({16, 16}, blue)}});
    pack.write("assets/demo/models/rock.json",
               R"({"parent": "block/cube_all", "textures": {"all": "game:block/rock"}})");
    ASSERT_TRUE(state.open(pack.path()));
    state.show(Key("demo:models/rock.json"));
    EXPECT_TRUE(state.error());

    ASSERT_TRUE(state.lay_beneath(game.path()));
    EXPECT_EQ(subject().request().key.file_name(), "rock.json");
    EXPECT_FALSE(state.error());
}

TEST(Search, TakesWordsInAnyOrderAndCase) {
    EXPECT_TRUE(viewer::matches("demo:models/Oak_Stairs.json", " stairs  OAK"));
    EXPECT_TRUE(viewer::matches("demo:models/初音.pmx", "初音"));
    EXPECT_TRUE(viewer::matches("anything", ""));
    EXPECT_FALSE(viewer::matches("demo:models/oak_slab.json", "oak stairs"));
}

TEST(BoneTree, ListsDescendantsUnlessTheirAncestorIsClosed) {
    const Skeleton skeleton{.bones = {{"a"}, {"b"}, {"a1", 0}, {"b1", 1}, {"a2", 0}, {"a11", 2}}};
    const auto listed = [&skeleton](const std::set<BoneIndex>& closed) {
        std::string names;
        for (const viewer::BoneRow& row : viewer::bone_rows(skeleton, closed)) {
            names += std::string(row.depth, '-') + skeleton.bones[row.bone].name + ' ';
        }
        return names;
    };
    EXPECT_EQ(listed({}), "a -a1 --a11 -a2 b -b1 ");
    EXPECT_EQ(listed({2, 1}), "a -a1 -a2 b ");
}

RC_GTEST_PROP(Orbit, APanMovesTheTargetWithThePointer, ()) {
    const auto any = [] { return static_cast<float>(*rc::gen::inRange(-100, 100)) / 200; };
    viewer::Orbit orbit;
    orbit.frame({glm::vec3(-2), glm::vec3(2)}, 1);
    orbit.turn({any(), any()});
    orbit.zoom(20 * any());
    const glm::vec2 drag(any(), any());
    orbit.pan(drag);

    const Camera camera = orbit.camera(1);
    const glm::vec4 clip = camera.view_projection() * glm::vec4(-camera.position, 1);
    RC_ASSERT(glm::distance(glm::vec2(clip) / clip.w, glm::vec2(2, -2) * drag) < 1e-3F);
}

} // namespace
} // namespace cubist::test
