#include "cubist/pipeline/pipeline_registry.hpp"
#include "formats/java/java_fixtures.hpp"

namespace cubist::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Frame = Flipbook::Frame;

Files animated(glm::ivec2 size, const std::string& animation) {
    return {{model_key, cube_of("strip")},
            {"demo:textures/strip.png", png(coordinate_image(size))},
            {"demo:textures/strip.png.mcmeta", R"({"animation": )" + animation + "}"}};
}

Flipbook flipbook_of(const Files& files) { return load(files, model_key)->textures.at(0).flipbook; }

TEST(JavaFlipbooks, FramesAreSquaresThatLastATick) {
    const Flipbook flipbook = flipbook_of(animated({4, 12}, "{}"));
    EXPECT_EQ(flipbook.grid, glm::ivec2(1, 3));
    EXPECT_THAT(flipbook.frames, ElementsAre(Frame{0, 0.05F}, Frame{1, 0.05F}, Frame{2, 0.05F}));
}

TEST(JavaFlipbooks, OneGivenSideLeavesTheOtherWhole) {
    EXPECT_EQ(flipbook_of(animated({8, 12}, R"({"width": 4})")).grid, glm::ivec2(2, 1));
    EXPECT_EQ(flipbook_of(animated({8, 12}, R"({"width": 4, "height": 3})")).grid,
              glm::ivec2(2, 4));
}

TEST(JavaFlipbooks, PlayInTheListsOrderAtItsSpeed) {
    const Files files = animated(
        {1, 3},
        R"({"frametime": 4, "interpolate": true, "frames": [2, {"index": 0, "time": 20}]})");
    EXPECT_EQ(side_texel(load(files, model_key), Direction::up), texel(0, 2));
    const Flipbook::Moment moment = flipbook_of(files).at(0.2 + 0.25);
    EXPECT_EQ(moment.cell, 0);
    EXPECT_EQ(moment.next_cell, 2);
    EXPECT_NEAR(moment.blend, 0.25, 1e-4);
}

TEST(JavaFlipbooks, BadFramesAreDroppedWithAWarning) {
    const LoadOutcome outcome = try_load(animated({1, 2}, R"({"frames": [7, 1]})"), model_key);
    EXPECT_THAT(outcome.model.value()->textures.at(0).flipbook.frames,
                ElementsAre(Frame{1, 0.05F}));
    EXPECT_THAT(problems(outcome), HasSubstr("/animation/frames/0: left out"));
}

TEST(JavaFlipbooks, FramesMustDivideTheImage) {
    const LoadOutcome outcome = try_load(animated({4, 10}, "{}"), model_key);
    EXPECT_EQ(outcome.model.value()->textures.at(0).flipbook, Flipbook());
    EXPECT_THAT(problems(outcome), HasSubstr("frames of 4x4 do not divide the image of 4x10"));
}

LoadOutcome load_stacked(const Files& lower, const Files& upper) {
    PackStack packs;
    packs.push(pack_of(lower));
    packs.push(pack_of(upper));
    return LoadSession(std::move(packs),
                       std::make_shared<PipelineRegistry>(PipelineRegistry::built_in()),
                       make_thread_pool(1))
        .load(model_key);
}

TEST(JavaFlipbooks, MetadataBelowItsImageDoesNotCount) {
    const LoadOutcome outcome =
        load_stacked(animated({4, 12}, "{}"), {{"demo:textures/strip.png", png({4, 8}, red)}});
    EXPECT_EQ(outcome.model.value()->textures.at(0).flipbook, Flipbook());
}

Files with_atlas(const std::string& sprite, const std::string& sources) {
    return with_sprites({{model_key, cube_of(sprite)},
                         {"minecraft:atlases/blocks.json", R"({"sources": [)" + sources + "]}"}});
}

TEST(JavaAtlases, ASingleRenamesAFile) {
    const Files files = with_atlas(
        "alias", R"({"type": "single", "resource": "demo:red", "sprite": "demo:alias"})");
    EXPECT_EQ(side_texel(load(files, model_key), Direction::up), red);
}

TEST(JavaAtlases, ADirectoryGivesAPrefix) {
    Files files = with_atlas(
        "custom/a", R"({"type": "minecraft:directory", "source": "art", "prefix": "custom/"})");
    files["demo:textures/art/a.png"] = png({2, 2}, green);
    EXPECT_EQ(side_texel(load(files, model_key), Direction::up), green);
}

TEST(JavaAtlases, UnstitchCutsARegion) {
    const std::string source = R"({"type": "unstitch", "resource": "demo:grid", "divisor_x": 4,
        "divisor_y": 2, "regions": [
            {"sprite": "demo:part", "x": 1, "y": 1, "width": 2, "height": 1},
            {"sprite": "demo:outside", "x": 3, "y": 0, "width": 2, "height": 1}]})";
    EXPECT_EQ(*load(with_atlas("part", source), model_key)->textures.at(0).image,
              coordinate_image({16, 16}).cropped({4, 8}, {8, 8}));
    EXPECT_THAT(problems(try_load(with_atlas("outside", source), model_key)),
                HasSubstr("lies outside demo:textures/grid.png"));
}

TEST(JavaAtlases, PalettedPermutationsRecolor) {
    Files files = with_atlas("trim_gold", R"({"type": "paletted_permutations",
        "textures": ["demo:trim"], "palette_key": "demo:key", "permutations": {"gold": "demo:gold"}})");
    files["demo:textures/trim.png"] = png(Image{{3, 1}, {red, {0, 255, 0, 128}, white}});
    files["demo:textures/key.png"] = png(Image{{2, 1}, {green, red}});
    files["demo:textures/gold.png"] = png(Image{{2, 1}, {blue, green}});
    EXPECT_THAT(load(files, model_key)->textures.at(0).image->pixels,
                ElementsAre(green, Rgba(0, 0, 255, 128), white));
}

TEST(JavaAtlases, AFilterRemovesWhatCameBefore) {
    const std::string filter =
        R"({"type": "filter", "pattern": {"namespace": "demo", "path": "^r.d$"}})";
    const std::string single = R"({"type": "single", "resource": "demo:red"})";
    EXPECT_THAT(problems(try_load(with_atlas("red", single + "," + filter), model_key)),
                HasSubstr("filter removes it"));
    EXPECT_EQ(side_texel(load(with_atlas("red", filter + "," + single), model_key), Direction::up),
              red);
    EXPECT_EQ(side_texel(load(with_atlas("blue", filter), model_key), Direction::up), blue);
}

TEST(JavaAtlases, AFilterThatBacktracksEnds) {
    const std::string name(60, 'a');
    Files files = with_atlas(name, R"({"type": "filter", "pattern": {"path": "(a*)*b"}})");
    files["demo:textures/" + name + ".png"] = png({1, 1}, red);
    EXPECT_EQ(side_texel(load(files, model_key), Direction::up), red);
}

TEST(JavaAtlases, AddUpAcrossPacks) {
    const LoadOutcome outcome = load_stacked(
        with_atlas("alias",
                   R"({"type": "single", "resource": "demo:red", "sprite": "demo:alias"})"),
        {{"minecraft:atlases/blocks.json", R"({"sources": [{"type": "single"}]})"}});
    EXPECT_EQ(side_texel(outcome.model.value(), Direction::up), red);
    EXPECT_THAT(problems(outcome), HasSubstr("/sources/0/resource"));
}

} // namespace
} // namespace cubist::test
