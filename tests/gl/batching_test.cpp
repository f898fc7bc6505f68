#include "gl/studio.hpp"

#include <fmt/core.h>

namespace cubist::test {
namespace {

/// A square on one bone, which the clip `slide` moves by 1 along X each second.
Model slider() {
    Model model = sheet(unlit(), {plain_texture(white)}, square({}, 0.1F));
    model.skeleton.bones.push_back({.name = "root"});
    model.mesh.bones.assign(4, 0);
    const Track track{.target = "root", .keys = {{}, {.time = 10, .value = {{10, 0, 0, 0}}}}};
    model.animations.clips.push_back(
        std::make_shared<Clip>(Clip{.name = "slide", .length = 10, .tracks = {track}}));
    return model;
}

class Batching : public Studio {
protected:
    /// Eight by eight, each in the middle of a square of eight pixels.
    std::vector<Instance> show_grid(const ModelPtr& model) {
        std::vector<Instance> instances;
        for (int row = 0; row < 8; ++row) {
            for (int column = 0; column < 8; ++column) {
                instances.push_back(
                    show(model, {.position = {column / 4.0 - 0.875, 0.875 - row / 4.0, 0}}));
            }
        }
        return instances;
    }
};

TEST_F(Batching, ACrowdIsOneDrawForEachModelAndPass) {
    const Quad quad = square({}, 0.1F);
    const ModelPtr model = frozen(sheets({{unlit({1, 0, 0, 0.5}, AlphaMode::blend), quad},
                                          {unlit({1, 0, 0, 1}), quad},
                                          {unlit({0, 1, 0, 1}, AlphaMode::cutout), quad},
                                          {Material{}, quad},
                                          {unlit({0, 0, 1, 0.5}, AlphaMode::blend), quad}}));
    show_grid(model);
    show_grid(model);
    show_grid(frozen(slider()));
    picture();
    EXPECT_EQ(stats.instances, 192);
    EXPECT_EQ(stats.draw_calls, 3 + 1);
    EXPECT_EQ(stats.triangles, 128 * 10 + 64 * 2);
}

TEST_F(Batching, AModelOfManyTexturesIsOneDraw) {
    Model model = sheets({{{.shading = Shading::unlit, .texture = 0}, square({-1, 0, 0})},
                          {{.shading = Shading::unlit, .texture = 1}, square({1, 0, 0})}});
    model.textures = {plain_texture(red), plain_texture(blue, 32)};
    const Image image = picture_of(model);
    EXPECT_EQ(image.at(10, 32), red);
    EXPECT_EQ(image.at(50, 32), blue);
    EXPECT_EQ(stats.draw_calls, 1);
}

TEST_F(Batching, CullsByThePoseAndNotByThePlace) {
    const Instance arriving = show(slider(), {.position = {-5, 0, 0}});
    or_throw(scene.play(arriving, "slide"));
    scene.advance(0);
    picture();
    EXPECT_EQ(stats.instances, 0);
    EXPECT_EQ(stats.draw_calls, 0);

    scene.advance(5);
    EXPECT_EQ(middle(), white);
    or_throw(scene.set_transform(arriving, {}));
    picture();
    EXPECT_EQ(stats.instances, 0);
}

TEST_F(Batching, ACrowdSplitOverBuffersGivesTheSamePicture) {
    const std::vector<Instance> crowd = show_grid(frozen(slider()));
    for (std::size_t index = 0; index < crowd.size(); ++index) {
        or_throw(scene.play(crowd[index], "slide", {.start = 0.001 * static_cast<double>(index)}));
        or_throw(
            scene.set_look(crowd[index], {.tint = {4 * index, 99, 0, index % 3 == 0 ? 128 : 255}}));
    }
    or_throw(scene.set_texture(crowd[7], 0, plain_texture(green)));
    scene.advance(0);
    const Image whole = picture();
    ASSERT_GT(covered(whole), 64 * 30);

    renderer = make_renderer({.max_buffer_texels = 100, .max_sorted_draws = 0});
    or_throw(scene.add_to_renderer(crowd, renderer));
    EXPECT_EQ(differences(picture(), whole), 0);
    EXPECT_GT(stats.draw_calls, 7);
}

TEST_F(Batching, AnInstanceTooLargeForABufferIsAnErrorThatSparesTheRest) {
    renderer = make_renderer({.max_buffer_texels = 12});
    show(slider());
    show(sheet(unlit({0, 1, 0, 1})), {.position = {0, 0, -1}});
    canvas.clear();
    const Result<gl::FrameStats> result = renderer.draw(scene, camera);
    ASSERT_FALSE(result);
    EXPECT_THAT(result.error().message, testing::HasSubstr("allows 12"));
    EXPECT_EQ(canvas.read().at(32, 32), green);
}

TEST_F(Batching, DrawingNoneOrThreeTimesChangesNothing) {
    const ModelPtr model = frozen(slider());
    const auto play_through = [&](int draws) {
        const Instance instance = show(model);
        or_throw(scene.play(instance, "slide"));
        for (int frame = 0; frame < 5; ++frame) {
            scene.advance(0.1);
            for (int draw = 0; draw < draws; ++draw) {
                picture();
            }
        }
        EXPECT_NEAR(scene.playback(instance)->time, 0.5, 1e-6);
        Image last = picture();
        scene.remove_instance(instance);
        return last;
    };
    const Image undrawn = play_through(0);
    EXPECT_EQ(undrawn.at(48, 32), white);
    EXPECT_EQ(differences(play_through(3), undrawn), 0);
}

TEST_F(Batching, LooksAndTexturesKeepTheBatchWhole) {
    const std::vector<Instance> crowd = show_grid(frozen(slider()));
    or_throw(scene.set_look(crowd[0], {.tint = {255, 128, 0, 255}}));
    or_throw(scene.set_look(crowd[1], {.overlay = {255, 0, 0, 77}}));
    or_throw(scene.set_look(crowd[2], {.sky_light = 0}));
    or_throw(scene.set_texture(crowd[3], 0, plain_texture(blue, 16)));
    scene.advance(0);
    const Image image = picture();
    EXPECT_EQ(stats.draw_calls, 1);
    EXPECT_THAT(image.at(4, 4), is_color(255, 128, 0));
    EXPECT_THAT(image.at(12, 4), is_color(255, 178, 178));
    EXPECT_LT(image.at(20, 4).r, 25);
    EXPECT_EQ(image.at(28, 4), blue);
    EXPECT_EQ(image.at(36, 4), white);
}

TEST_F(Batching, OpacitiesShareADrawInTheBlendedPass) {
    const ModelPtr model = frozen(slider());
    const std::vector<Instance> crowd = show_grid(model);
    for (std::size_t index = 0; index < crowd.size(); ++index) {
        or_throw(scene.set_look(crowd[index], {.tint = {255, 255, 255, 4 * index}}));
    }
    for (int more = 0; more < 2; ++more) {
        or_throw(scene.set_look(show(model), {.tint = {255, 255, 255, 9}}));
    }
    const Image image = picture();
    EXPECT_EQ(stats.draw_calls, 1);
    EXPECT_EQ(image.at(4, 4), clear);
    EXPECT_THAT(image.at(4, 36), is_color(255, 255, 255, 128));
}

TEST_F(Batching, NothingJittersTenMillionBlocksOut) {
    const ModelPtr model =
        frozen(sheet(unlit(), {Texture::from("grid", coordinate_image({16, 16}))}));
    const auto seen_at = [&](glm::dvec3 origin, double step) {
        const Instance instance = show(model, {.position = origin + glm::dvec3(0.013, 0.007, 0)});
        camera = Camera::looking_at(origin + glm::dvec3(step, 0.4, 3), origin, 1);
        Image image = picture();
        scene.remove_instance(instance);
        return image;
    };
    for (const double step : {0.0, 0.011, 0.3}) {
        const Image near_origin = seen_at({}, step);
        ASSERT_GT(covered(near_origin), 1000);
        EXPECT_LE(differences(seen_at({1e7, 64, -1e7}, step), near_origin), 2);
    }
}

TEST_F(Batching, RemovingTheLastInstanceFreesItsModel) {
    const Instance first = show(slider());
    const Instance second = show(scene.model_of(first));
    scene.remove_instance(first);
    scene.advance(0);
    EXPECT_EQ(middle(), white);
    EXPECT_EQ(stats.resident_models, 1);

    scene.remove_instance(second);
    scene.advance(0);
    EXPECT_EQ(middle(), clear);
    EXPECT_EQ(stats.resident_models, 0);
}

TEST_F(Batching, EitherSceneOrRendererMayGoFirst) {
    const Instance instance = show(slider());
    picture();
    renderer = make_renderer();
    scene.advance(1);
    EXPECT_FALSE(scene.is_rendering(instance, renderer));
    or_throw(scene.add_to_renderer(instance, renderer));
    EXPECT_EQ(middle(), white);

    scene = Scene(library);
    EXPECT_EQ(middle(), clear);
    EXPECT_EQ(stats.resident_models, 0);
}

/// Blocks of one texture each, loaded from a folder.
class Residency : public Studio {
protected:
    Residency() {
        folder.write("pack.mcmeta", R"({"pack": {"pack_format": 46, "description": ""}})");
        library.add_pack(folder.path());
    }

    void write_block(const std::string& name, std::optional<Rgba> color, int size = 16) const {
        folder.write(
            "assets/t/models/" + name + ".json",
            fmt::format(R"({{"parent": "block/cube_all", "textures": {{"all": "t:block/{}"}}}})",
                        name));
        if (color) {
            folder.write("assets/t/textures/block/" + name + ".png", png(glm::ivec2(size), *color));
        }
    }

    /// At that place among 4 by 4.
    void show_block(const std::string& name, int place) {
        const Key key = "t:models/" + name + ".json";
        or_throw(library.load(key));
        const glm::dvec3 corner = glm::dvec3(place % 4 - 2, 1 - (place >> 2), 0) / 2.0;
        const Instance instance = or_throw(
            scene.create_instance(key, {}, {.position = corner, .scale = glm::vec3(0.5F)}));
        or_throw(scene.add_to_renderer(instance, renderer));
    }

    static Rgba block_at(const Image& image, int place) {
        return image.at(place % 4 * 16 + 8, place / 4 * 16 + 8);
    }

    TempFolder folder;
};

TEST_F(Residency, AMissingTextureShowsThePlaceholder) {
    write_block("bare", std::nullopt);
    library.reload();
    show_block("bare", 0);
    const Image image = picture();
    const Image check = *Texture::placeholder({}).image;
    for (const int x : {4, 12}) {
        const glm::vec3 lit = 0.8F * glm::vec3(check.at(x * check.size.x / 16, check.size.y / 4));
        EXPECT_THAT(image.at(x, 4), is_color(lit.r, lit.g, lit.b));
    }
    EXPECT_NE(image.at(4, 4), image.at(12, 4));
}

TEST_F(Residency, TheAtlasGrowsOverPagesAfterLateLoads) {
    constexpr int count = 12;
    for (int place = 0; place < count; ++place) {
        write_block(std::to_string(place), Rgba(20 * place, 100, 0, 255), Atlas::largest_side);
    }
    library.reload();
    for (int loaded = 0; loaded < count; ++loaded) {
        show_block(std::to_string(loaded), loaded);
        const Image image = picture();
        for (int place = 0; place <= loaded; ++place) {
            ASSERT_THAT(block_at(image, place), is_color(16 * place, 80, 0)) << loaded;
        }
    }
    EXPECT_GT(library.atlas()->page_count(), 1);
}

TEST_F(Residency, LiveInstancesFollowAReload) {
    write_block("changed", red);
    write_block("kept", green);
    library.reload();
    show_block("changed", 0);
    show_block("kept", 1);
    picture();

    write_block("changed", blue, 32);
    library.reload();
    EXPECT_THAT(block_at(picture(), 0), is_color(204, 0, 0));
    scene.advance(0);
    const Image image = picture();
    EXPECT_THAT(block_at(image, 0), is_color(0, 0, 204));
    EXPECT_THAT(block_at(image, 1), is_color(0, 204, 0));
    EXPECT_EQ(stats.resident_models, 2);
}

TEST_F(Residency, ABudgetSpreadsUploadsOverFrames) {
    renderer = make_renderer({.upload_bytes_per_frame = 1000});
    for (int place = 0; place < 3; ++place) {
        write_block(std::to_string(place), Rgba(0, 100, 100 * place, 255));
    }
    library.reload();
    for (int place = 0; place < 3; ++place) {
        show_block(std::to_string(place), place);
    }
    for (int frame = 0; frame < 3; ++frame) {
        const Image image = picture();
        EXPECT_EQ(stats.waiting_models, 2 - frame);
        EXPECT_EQ(covered(image), 256 * (frame + 1));
        EXPECT_THAT(block_at(image, frame), is_color(0, 80, 80 * frame));
    }
    picture();
    EXPECT_EQ(stats.uploaded_bytes, 0);
}

TEST_F(Residency, AReloadThatWasPreloadedUploadsNothingWhenItIsPublished) {
    for (int place = 0; place < 3; ++place) {
        write_block(std::to_string(place), Rgba(0, 100, 100 * place, 255));
    }
    library.reload();
    for (int place = 0; place < 3; ++place) {
        show_block(std::to_string(place), place);
    }
    picture();
    write_block("1", Rgba(200, 0, 0, 255));
    const auto prepared = library.prepare();
    const std::vector<ModelPtr> waiting = library.replacements(*prepared);
    ASSERT_EQ(waiting.size(), 1);
    ASSERT_TRUE(renderer.preload(scene, waiting[0]));
    EXPECT_THAT(block_at(picture(), 1), is_color(0, 80, 80));

    library.publish(prepared);
    scene.advance(0);
    EXPECT_THAT(block_at(picture(), 1), is_color(160, 0, 0));
    EXPECT_EQ(stats.uploaded_bytes, 0);
}

} // namespace
} // namespace cubist::test
