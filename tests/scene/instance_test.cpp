#include "cubist/loading/load_context.hpp"
#include "cubist/scene/draw_list.hpp"
#include "scene/scene_test.hpp"
#include "support/fixtures.hpp"

#include <rapidcheck/gtest.h>

#include <map>

namespace cubist::test {
namespace {

using testing::HasSubstr;

const Key toy = "demo:models/a.toy";

/// A format whose file is one word. Its second version has a new first bone and a quicker clip.
/// A stripped one has no head and no clip.
Result<Model> load_toy(LoadContext& context) {
    const std::string version = or_throw(context.read()).bytes;
    if (version == "broken") {
        return error("it is broken");
    }
    Model model = puppet();
    Clip clip = ramp_clip("ramp", 10);
    if (version == "second") {
        std::swap(model.skeleton.bones[0].name, model.skeleton.bones[1].name);
        clip.tracks[0].keys[1].value.constant.x *= 2;
    }
    model.textures = {Texture::placeholder(version)};
    if (version == "both" || version == "cape") {
        model.textures = {Texture::placeholder("skin"), Texture::placeholder("cape")};
        model.textures.erase(model.textures.begin(),
                             model.textures.begin() + (version == "cape" ? 1 : 0));
    }
    if (version == "stripped") {
        model.skeleton.bones[1].name = "skull";
    } else {
        model.animations.clips.push_back(std::make_shared<const Clip>(clip));
    }
    return model;
}

class Instances : public SceneTest {
public:
    TempFolder pack{{{"assets/demo/models/model_proxy.json", R"({"demo": ["models/*.toy"]})"}}};
    Backend backend;

    Instances() {
        library.pipelines().add({".toy"}, {"toy", load_toy});
        library.add_pack(pack.path());
    }

    void publish(std::string_view version) {
        pack.write("assets/demo/models/a.toy", version);
        library.reload();
    }

    [[nodiscard]] std::size_t drawn_by(const Backend& drawing) const {
        DrawList list;
        list.gather(scene, drawing, Camera::looking_at({0, 0, 20}, {0, 0, 0}, 1));
        return list.batches().empty() ? 0 : list.batches()[0].items.size();
    }
};

TEST_F(Instances, CreatingNeverLoadsAndSaysWhy) {
    pack.write("assets/demo/models/a.toy", "first");
    EXPECT_THAT(why(scene.create_instance(toy)), HasSubstr("not reloaded yet"));
    EXPECT_FALSE(library.has_model(toy));
    library.reload();
    EXPECT_EQ(scene.instance_count(), 0);
    EXPECT_TRUE(scene.create_instance(toy));
}

TEST_F(Instances, LiveFromCreationToRemoval) {
    publish("first");
    EXPECT_FALSE(scene.has_instance(toy, "demo:one"));
    const Instance it = or_throw(scene.create_instance(toy, "demo:one", {.position = {1, 2, 3}}));
    EXPECT_EQ(scene.find_instance(toy, "demo:one"), it);
    EXPECT_THAT(where(it, "head"), is_near(1, 3, 3));

    EXPECT_FALSE(scene.is_rendering(it, backend));
    EXPECT_EQ(drawn_by(backend), 0);
    scene.add_to_renderer(it, backend);
    EXPECT_TRUE(scene.is_rendering(it, backend));
    EXPECT_EQ(drawn_by(backend), 1);

    EXPECT_TRUE(scene.remove_instance(toy, "demo:one"));
    EXPECT_FALSE(scene.remove_instance(it));
    EXPECT_FALSE(scene.has_instance(toy, "demo:one"));
    EXPECT_EQ(drawn_by(backend), 0);
}

TEST_F(Instances, ReusingAKeyReplacesTheOldOneInEveryBackend) {
    publish("first");
    const Backend other;
    const Instance old = or_throw(scene.create_instance(toy, "demo:one"));
    scene.add_to_renderer(old, backend);
    scene.add_to_renderer(old, other);
    const Instance fresh = or_throw(scene.create_instance(toy, "demo:one"));
    EXPECT_FALSE(scene.has_instance(old));
    EXPECT_EQ(scene.find_instance(toy, "demo:one"), fresh);
    EXPECT_EQ(drawn_by(backend) + drawn_by(other), 0);
}

TEST_F(Instances, AStaleHandleDoesNotReachItsSlotsNextOwner) {
    publish("first");
    const Instance old = or_throw(scene.create_instance(toy));
    scene.remove_instance(old);
    const Instance fresh = or_throw(scene.create_instance(toy, {.position = {0, 2, 0}}));
    ASSERT_EQ(fresh.slot, old.slot);
    EXPECT_EQ(why(scene.set_transform(old, {.position = {5, 0, 0}})),
              "no such instance; it may have been removed");
    EXPECT_THAT(where(fresh), is_near(0, 2, 0));
    EXPECT_FALSE(scene.has_instance(Instance{}));
}

TEST(Mistakes, ReachTheLogOnceEach) {
    std::vector<std::string> heard;
    Library library(
        {.log = [&heard](const Diagnostic& mistake) { heard.push_back(mistake.str()); }});
    Scene scene(library);
    const Instance it = or_throw(scene.create_instance(with_clips(puppet(), {})));
    scene.play(it, "wlak");
    scene.play(it, "wlak");
    EXPECT_THAT(heard, testing::ElementsAre(R"(no clip or controller is named "wlak")"));
}

TEST_F(Instances, ABackendInheritsNothingFromADeadOne) {
    publish("first");
    const Instance first = or_throw(scene.create_instance(toy));
    const Instance second = or_throw(scene.create_instance(toy));
    for (int round = 0; round < 100; ++round) {
        const Backend passing;
        ASSERT_TRUE(scene.add_to_renderer(round % 2 == 0 ? first : second, passing));
        ASSERT_EQ(drawn_by(passing), 1);
    }
}

TEST_F(Instances, ACrowdMovesWithOneCall) {
    publish("first");
    std::vector<Transform> places(40);
    const std::vector<Instance> crowd = or_throw(scene.create_crowd(toy, places));
    for (std::size_t index = 0; index < places.size(); ++index) {
        places[index].position.z = static_cast<double>(index);
    }
    scene.remove_instance(crowd[3]);
    EXPECT_FALSE(scene.set_transforms(crowd, places));
    EXPECT_THAT(where(crowd[39], "arm"), is_near(1, 0, 39));
    EXPECT_EQ(why(scene.set_transforms(crowd, {})), "40 instances, but 0 transforms");
}

TEST_F(Instances, SurviveAReloadWithTransformClipTimeAndChanges) {
    publish("first");
    const Instance it = or_throw(scene.create_instance(toy, "demo:one", {.position = {0, 0, 7}}));
    scene.add_to_renderer(it, backend);
    scene.play(it, "ramp");
    scene.set_variable(it, "v.mood", 3);
    scene.set_bone_visible(it, "body", false);
    scene.advance(1);

    publish("second");
    EXPECT_THAT(where(it), is_near(1, 0, 7)) << "nothing changes before the next advance";
    scene.advance(1);
    EXPECT_THAT(where(it), is_near(4, 1, 7));
    EXPECT_EQ(scene.variable(it, "v.mood"), 3);
    EXPECT_THAT(scene.pose(it)->hidden_bones[0], 0);
    EXPECT_THAT(scene.pose(it)->hidden_bones[1], 1);
    EXPECT_TRUE(scene.is_rendering(it, backend));

    publish("broken");
    scene.advance(1);
    EXPECT_THAT(where(it), is_near(6, 1, 7));
}

TEST_F(Instances, PlayOnWhileAReloadLacksTheirClipAndFollowItWhenItReturns) {
    publish("first");
    const Instance it = or_throw(scene.create_instance(toy));
    scene.play(it, "ramp");
    publish("stripped");
    scene.advance(1);
    EXPECT_THAT(where(it), is_near(1, 0, 0));
    publish("second");
    scene.advance(1);
    EXPECT_THAT(where(it), is_near(4, 1, 0));
}

TEST_F(Instances, GetTheirChangesBackWithTheBonesThatAReloadTookAway) {
    publish("first");
    const Instance kept = or_throw(scene.create_instance(toy));
    const Instance undone = or_throw(scene.create_instance(toy));
    for (const Instance it : {kept, undone}) {
        scene.override_bone(it, "head", BoneOverride{.position = {0, 0, 3}});
        scene.set_texture(it, 0, Texture::from("skin", Image::filled({2, 2}, red)));
    }
    publish("stripped");
    scene.advance(0);
    EXPECT_THAT(where(kept, "skull"), is_near(0, 1, 0));
    EXPECT_EQ(scene.pose(kept)->textures[0].name, "skin");
    EXPECT_TRUE(scene.override_bone(undone, "head", {}));

    publish("first");
    scene.advance(0);
    EXPECT_THAT(where(kept, "head"), is_near(0, 1, 3));
    EXPECT_THAT(where(undone, "head"), is_near(0, 1, 0));
    EXPECT_EQ(scene.pose(kept)->textures[0].name, "skin");
}

TEST_F(Instances, ASwappedTextureThatIsGoneDoesNotTakeAnothersPlace) {
    publish("both");
    const Instance it = or_throw(scene.create_instance(toy));
    scene.set_texture(it, 0, Texture::from("mine", Image::filled({2, 2}, red)));
    publish("cape");
    scene.advance(0);
    EXPECT_EQ(scene.pose(it)->textures[0].name, "cape");
    publish("both");
    scene.advance(0);
    EXPECT_EQ(scene.pose(it)->textures[0].name, "mine");
}

TEST_F(Instances, OneScenesHandleNamesNothingInAnother) {
    const ModelPtr model = with_clips(puppet(), {});
    Scene other(library);
    const Instance foreign = or_throw(other.create_instance(model));
    const Instance own = spawn(model);
    EXPECT_FALSE(scene.remove_instance(foreign));
    EXPECT_TRUE(scene.has_instance(own));
}

TEST_F(Instances, RefuseAPlaceThatIsNotFiniteAndTakeARotationOfAnyLength) {
    const ModelPtr model = with_clips(puppet(), {});
    const Transform nowhere{.position = {0, NAN, 0}};
    EXPECT_THAT(why(scene.create_instance(model, nowhere)), HasSubstr("not finite"));
    const Instance it = spawn(model, {.rotation = {2, 0, 2, 0}});
    EXPECT_FALSE(scene.set_transform(it, nowhere));
    EXPECT_FALSE(scene.teleport(it, {.scale = {1, INFINITY, 1}}));
    EXPECT_FALSE(scene.override_bone(it, "arm", BoneOverride{.position = {NAN, 0, 0}}));
    scene.advance(0);
    EXPECT_EQ(scene.instance_count(), 1);
    EXPECT_THAT(where(it, "hand"), is_near(0, 0, -2));
}

TEST_F(Instances, AVariableNeedsItsScopeAndCanBeUnset) {
    Clip clip{"asks"};
    add_script_track(clip, "body", Channel::position, "q.reach");
    const Instance it = spawn(with_clips(puppet(), {clip}));
    scene.play(it, "asks");
    const auto five = [](Instance, std::span<const float>) { return 5.0F; };
    EXPECT_THAT(why(scene.define_query("reach", five)), HasSubstr("must begin with"));
    EXPECT_THAT(why(scene.set_variable(it, "reach", 2)), HasSubstr("must begin with"));

    scene.define_query("q.reach", five);
    scene.set_variable(it, "q.reach", 2);
    scene.advance(0);
    EXPECT_THAT(where(it), is_near(2, 0, 0));
    scene.set_variable(it, "q.reach", {});
    scene.advance(0);
    EXPECT_THAT(where(it), is_near(5, 0, 0));
}

TEST_F(Instances, OneOfOpacityZeroIsNotPicked) {
    const Instance it = spawn(with_clips(puppet(), {}));
    const Ray ray{{0, 0, 5}, {0, 0, -1}};
    EXPECT_TRUE(scene.pick(ray));
    scene.set_look(it, {.tint = {255, 255, 255, 0}});
    EXPECT_FALSE(scene.pick(ray));
}

TEST_F(Instances, TheLastOneTakesAHostsModelWithIt) {
    std::weak_ptr<const Model> model;
    {
        const ModelPtr own = with_clips(puppet(), {ramp_clip("ramp", 1)});
        model = own.weak();
        const Instance it = spawn(own);
        scene.play(it, "ramp");
        scene.remove_instance(it);
    }
    scene.advance(0);
    EXPECT_TRUE(model.expired());
}

RC_GTEST_FIXTURE_PROP(Instances, KeepTheirOwnStateThroughAnyChurn,
                      (const std::vector<std::uint8_t>& steps)) {
    const ModelPtr model = with_clips(puppet(), {ramp_clip("ramp", 1000)});
    std::map<Instance, float> alive;
    for (const std::uint8_t step : steps) {
        if (step % 3 == 0 && !alive.empty()) {
            const auto victim = std::next(alive.begin(), step % std::ssize(alive));
            RC_ASSERT(scene.remove_instance(victim->first));
            alive.erase(victim);
        } else {
            const Instance it = spawn(model, {.position = {0, step, 0}});
            scene.play(it, "ramp", {.start = static_cast<double>(step)});
            scene.advance(0);
            alive[it] = step;
        }
    }
    RC_ASSERT(scene.instance_count() == alive.size());
    for (const auto& [it, mark] : alive) {
        RC_ASSERT(difference(where(it), glm::vec3(mark, mark, 0)) < 1e-3);
    }
}

} // namespace
} // namespace cubist::test
