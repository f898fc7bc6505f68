#include "geyser/atlas_plan.hpp"
#include "geyser/conversion.hpp"
#include "geyser/pictures.hpp"

#include <fmt/format.h>
#include <rapidcheck/gtest.h>

#include <set>

namespace cubist::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view turned_elements = R"("elements":[
    {"from":[1,2,3],"to":[5,8,11],"rotation":{"origin":[2,3,4],"axis":"x","angle":22.5},
     "faces":{"north":{"uv":[1,2,5,8],"texture":"#all"},"up":{"uv":[1,3,5,11],"texture":"#all"}}},
    {"from":[1,2,3],"to":[5,8,11],"rotation":{"origin":[2,3,4],"axis":"y","angle":22.5},
     "faces":{"north":{"uv":[5,2,1,8],"texture":"#all"}}},
    {"from":[1,2,3],"to":[5,8,11],"rotation":{"origin":[2,3,4],"axis":"z","angle":22.5},
     "faces":{"west":{"texture":"#all"}}},
    {"from":[9,0,2],"to":[15,4,5],"faces":{"south":{"uv":[0,0,4,6],"rotation":90,"texture":"#all"},
                                           "down":{"uv":[0,0,3,6],"rotation":270,"texture":"#all"}}},
    {"from":[2,0,8],"to":[14,16,8],"rotation":{"origin":[8,8,8],"axis":"y","angle":45,"rescale":true},
     "faces":{"north":{"uv":[0,0,16,16],"texture":"#all"},"up":{"texture":"#all"}}},
    {"from":[1,2,3],"to":[5,8,11],"faces":{"north":{"texture":"#all"},"east":{"texture":"#all"},"up":{"texture":"#all"}}},
    {"from":[14,10,10],"to":[10,14,14],"rotation":{"origin":[9,9,9],"x":10,"y":100,"z":-30},
     "faces":{"east":{"texture":"#all"},"down":{"texture":"#all"}}}])";

Files one_model(std::string model, Files more = {}) {
    more["demo:models/m.json"] = std::move(model);
    more["demo:textures/grid.png"] = png(coordinate_image({16, 16}));
    more["demo:textures/red.png"] = png({16, 16}, red);
    return on_paper(std::move(more), {"demo:m"});
}

json geometry_of(const Conversion& result, const Key& model) {
    return result.json_file(
        result.path_of("models/", result.attachable(model)["geometry"]["default"]));
}

std::string texture_of(const Conversion& result, const Key& model) {
    return result.attachable(model)["textures"]["default"];
}

Surface held_in(const Conversion& result, const std::string& pose) {
    const std::string clip = result.attachable("demo:m")["animations"][pose];
    return Surface(
        result.load({result.path_of("models/", result.attachable("demo:m")["geometry"]["default"]),
                     {.texture = texture_of(result, "demo:m") + ".png",
                      .animations = {result.path_of("animations/", clip)}}}),
        clip);
}

Image column_of(std::initializer_list<Rgba> frames) {
    return {{1, static_cast<int>(frames.size())}, frames};
}

TEST(Geometry, HasBlockbenchsNumbers) {
    const Conversion result(one_model(cube_model("demo:grid", turned_elements)));
    json geometry = geometry_of(result, "demo:m");
    EXPECT_EQ(geometry["format_version"], "1.21.0");
    json cubes = geometry["minecraft:geometry"][0]["bones"][4]["cubes"];
    EXPECT_EQ(
        cubes[0],
        json::parse(R"({"origin":[3,2,-5],"size":[4,6,8],"pivot":[6,3,-4],"rotation":[-22.5,0,0],
        "uv":{"north":{"uv":[1,2],"uv_size":[4,6]},"up":{"uv":[5,11],"uv_size":[-4,-8]}}})"));
    EXPECT_EQ(cubes[1]["rotation"].dump(), "[0,-22.5,0]");
    EXPECT_EQ(cubes[1]["uv"]["north"]["uv_size"].dump(), "[-4,6]");
    EXPECT_EQ(cubes[2]["rotation"].dump(), "[0,0,22.5]");
    EXPECT_EQ(cubes[3], json::parse(R"({"origin":[-7,0,-6],"size":[6,4,3],"uv":{
        "south":{"uv":[0,0],"uv_size":[4,6],"uv_rotation":90},
        "down":{"uv":[3,6],"uv_size":[-3,-6],"uv_rotation":270}}})"));
    EXPECT_EQ(cubes[4],
              json::parse(R"({"origin":[-8.4853,0,0],"size":[16.9706,16,0],"pivot":[0,8,0],
        "rotation":[0,-45,0],"uv":{"north":{"uv":[0,0],"uv_size":[16,16]}}})"));
    EXPECT_EQ(cubes[5]["uv"], json::parse(R"({"north":{"uv":[11,8],"uv_size":[4,6]},
        "east":{"uv":[5,8],"uv_size":[8,6]},"up":{"uv":[5,11],"uv_size":[-4,-8]}})"));
}

TEST(Geometry, KeepsItsSurfaceInASharedAtlas) {
    const Files files = on_paper(
        one_model(
            cube_model("demo:grid", turned_elements),
            {{"demo:textures/big.png", png({40, 24}, blue)},
             {"demo:models/n.json",
              R"({"parent":"block/cube_column","textures":{"end":"demo:big","side":"demo:grid"}})"}}),
        {"demo:m", "demo:n"});
    const Conversion result(files);
    EXPECT_EQ(texture_of(result, "demo:m"), texture_of(result, "demo:n"));
    for (const std::string name : {"m", "n"}) {
        expect_same_surface(Surface(load(files, "demo:models/" + name + ".json")),
                            Surface(result.held("demo:" + name)));
    }
}

TEST(Geometry, ACompositeIsOneModel) {
    Files files = one_model(cube_model("demo:grid", turned_elements));
    files["items/stick.json"] = R"({"model":{"type":"composite","models":[
        {"type":"model","model":"demo:whole"},
        {"type":"model","model":"demo:m","transformation":{"translation":[0,2,0],"scale":[0.5,0.5,0.5],
         "left_rotation":[0,0.6,0,0.8],"right_rotation":[0,0,0,1]}}]}})";
    files["demo:models/whole.json"] = cube_model("demo:red");
    expect_same_surface(Surface(load(files, "items/stick.json")),
                        Surface(Conversion(files).held("demo:whole")));
}

constexpr std::string_view own_display = R"("display":{
    "thirdperson_righthand":{"rotation":[20,30,40],"translation":[1,2,3],"scale":[0.5,0.75,1]},
    "firstperson_righthand":{"rotation":[10,20,30],"translation":[1,2,3],"scale":[1,2,3]},
    "firstperson_lefthand":{"rotation":[5,6,7],"translation":[4,5,6]},
    "head":{"rotation":[50,-60,70],"translation":[3,-4,5],"scale":[2,1,1.5]}})";

TEST(Poses, ThirdPersonAndHeadFollowJavasTransforms) {
    const Files files = one_model(cube_model("demo:grid", own_display));
    const Conversion result(files);
    const ModelPtr java = load(files, "demo:models/m.json");
    const Affine hand =
        Affine::compose(glm::vec3(0, 21, -3) / 16.0F, rotation_xyz({glm::radians(-90.0F), 0, 0}));
    const Affine head = Affine::compose({0, 28 / 16.0F, 0}, no_rotation, glm::vec3(0.625F));
    expect_same_surface(Surface(java), held_in(result, "thirdperson_main_hand"),
                        hand * java->display.matrix(DisplaySlot::thirdperson_righthand));
    expect_same_surface(Surface(java), held_in(result, "thirdperson_off_hand"),
                        hand * java->display.matrix(DisplaySlot::thirdperson_lefthand));
    expect_same_surface(Surface(java), held_in(result, "thirdperson_head"),
                        head * java->display.matrix(DisplaySlot::head));
}

TEST(Poses, FirstPersonHasEachHandsOwnSlotAndNoHead) {
    const Conversion result(one_model(cube_model("demo:grid", own_display)));
    json attachable = result.attachable("demo:m");
    const auto bones = [&](const std::string& pose) {
        const std::string clip = attachable["animations"][pose];
        return json(
            result.json_file(result.path_of("animations/", clip))["animations"][clip]["bones"]);
    };
    EXPECT_EQ(bones("firstperson_main_hand"), json::parse(R"({
        "root":{"rotation":[90,60,-40],"position":[4,10,4],"scale":[1.5,1.5,1.5]},
        "x":{"rotation":[-10,0,0],"position":[-1,2,-3]},"y":{"rotation":[0,-20,0]},
        "z":{"rotation":[0,0,30],"scale":[1,2,3]}})"));
    json left = bones("firstperson_off_hand");
    EXPECT_EQ(left["x"], json::parse(R"({"rotation":[-5,0,0],"position":[4,5,-6]})"));
    EXPECT_EQ(left["y"]["rotation"].dump(), "[0,6,0]");
    EXPECT_EQ(left["z"]["rotation"].dump(), "[0,0,-7]");
    EXPECT_EQ(bones("firstperson_head")["root"]["scale"].dump(), "[0,0,0]");
    EXPECT_THAT(
        attachable["scripts"]["animate"].dump(),
        HasSubstr(R"({"firstperson_off_hand":"c.item_slot == 'off_hand' && c.is_first_person"})"));
}

TEST(FlatItems, LayersAreTintedAndFlattenedIntoTheIconAlone) {
    Image top = Image::filled({2, 2}, clear);
    top.at(1, 0) = blue;
    top.at(1, 1) = {0, 0, 255, 51};
    const Conversion result(
        {{"items/stick.json",
          R"({"model":{"type":"model","model":"demo:m","tints":[{"type":"constant","value":16711680}]}})"},
         {"demo:models/m.json",
          R"({"parent":"item/handheld","textures":{"layer0":"demo:low","layer1":"demo:top"}})"},
         {"demo:textures/low.png", png({1, 1}, white)},
         {"demo:textures/top.png", png(top)}});
    EXPECT_THAT(result.icon("demo:m").pixels,
                testing::ElementsAre(red, blue, red, Rgba(204, 0, 51, 255)));
    EXPECT_EQ(result.definition("demo:m")["bedrock_options"]["display_handheld"], true);
    EXPECT_TRUE(result.attachable("demo:m").is_null());
    EXPECT_TRUE(result.report.textures.empty());
}

TEST(FlatItems, OwnDisplayTransformsMakeAnExtrudedAttachable) {
    const Files files = one_model(flat_model("demo:grid", own_display));
    expect_same_surface(Surface(load(files, "demo:models/m.json")),
                        Surface(Conversion(files).held("demo:m")));
}

TEST(FlatItems, ALargeOneIsScaledDown) {
    const Conversion result(
        one_model(flat_model("demo:card"), {{"demo:textures/card.png", png({600, 600}, green)}}));
    EXPECT_EQ(result.icon("demo:m"), Image::filled({256, 256}, green));
    EXPECT_THAT(lines(result.report.approximated), HasSubstr("scaled down to 256"));
}

/// The colour of one texel at each step, and the expression that picks the step.
std::pair<std::vector<Rgba>, std::string> played(const Conversion& result, glm::ivec2 texel) {
    json attachable = result.attachable("demo:m");
    const std::string name = attachable["render_controllers"][0];
    json controller =
        result.json_file(result.path_of("render_controllers/", name))["render_controllers"][name];
    std::vector<Rgba> colors;
    for (const std::string texture : controller["arrays"]["textures"]["Array.frames"]) {
        colors.push_back(result.image(attachable["textures"][texture.substr(texture.find('.') + 1)])
                             .at(texel.x, texel.y));
    }
    return {colors, controller["textures"][0]};
}

TEST(Animation, AFlatItemPlaysItsFramesInOrder) {
    const Conversion result(
        one_model(flat_model("demo:strip"),
                  {{"demo:textures/strip.png", png(column_of({red, green, blue}))},
                   {"demo:textures/strip.png.mcmeta",
                    R"({"animation":{"frametime":2,"frames":[2,{"index":0,"time":4}]}})"}}));
    EXPECT_THAT(played(result, {0, 0}),
                testing::Pair(testing::ElementsAre(blue, red, red),
                              "Array.frames[math.mod(math.floor(q.life_time * 20.0 / 2), 3)]"));
    EXPECT_EQ(result.icon("demo:m").at(0, 0), blue);
    EXPECT_EQ(result.attachable("demo:m")["geometry"].size(), 2);
}

TEST(Animation, TexturesOfOneAtlasKeepTheirOwnPeriods) {
    const Conversion result(one_model(
        R"({"parent":"block/cube_column","textures":{"end":"demo:two","side":"demo:three"}})",
        {{"demo:textures/two.png", png(column_of({red, green}))},
         {"demo:textures/two.png.mcmeta", R"({"animation":{}})"},
         {"demo:textures/three.png", png(column_of({red, green, blue}))},
         {"demo:textures/three.png.mcmeta", R"({"animation":{}})"}}));
    const std::vector<geyser::Report::TexturePlace>& places = result.report.textures;
    ASSERT_EQ(places.at(0).texture, "demo:two");
    EXPECT_THAT(played(result, places[0].corner).first,
                testing::ElementsAre(red, green, red, green, red, green));
    EXPECT_THAT(played(result, places.at(1).corner).first,
                testing::ElementsAre(red, green, blue, red, green, blue));
}

TEST(Icons, ACubeIsDrawnWithItsGuiTransformAndLight) {
    const Image icon = Conversion(one_model(cube_model("demo:red"))).icon("demo:m");
    ASSERT_EQ(icon.size, glm::ivec2(64));
    const auto solid =
        std::ranges::count_if(icon.pixels, [](Rgba pixel) { return pixel.a == 255; });
    EXPECT_GT(solid, 0.5 * 64 * 64);
    EXPECT_LT(solid, 0.8 * 64 * 64);
    EXPECT_EQ(icon.at(32, 14), red);
    EXPECT_EQ(icon.at(16, 40), Rgba(166, 0, 0, 255));
    EXPECT_EQ(icon.at(48, 40), Rgba(102, 0, 0, 255));
    EXPECT_EQ(icon.at(1, 1), clear);
}

TEST(Icons, GlassBlendsOnceOverWhatIsBehindIt) {
    const Image icon =
        Conversion(
            one_model(R"({"gui_light":"front","textures":{"glass":"demo:glass","grid":"demo:grid"},
        "elements":[{"from":[0,0,9],"to":[16,8,9],"faces":{"south":{"texture":"#glass"}}},
                    {"from":[0,0,8],"to":[16,16,8],"faces":{"south":{"texture":"#grid"}}},
                    {"from":[0,0,7],"to":[16,16,12],"faces":{"north":{"texture":"#glass"}}}]})",
                      {{"demo:textures/glass.png", png({1, 1}, {0, 0, 255, 51})}}))
            .icon("demo:m");
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
            ASSERT_EQ(icon.at(x, y),
                      geyser::blended(texel(x / 4, y / 4), y < 32 ? clear : Rgba(0, 0, 255, 51)));
        }
    }
}

TEST(Atlases, KeepColourAlphaAndPaddingWhereTheReportSays) {
    const Rgba faint(10, 20, 30, 77);
    const Conversion result(one_model(
        R"({"parent":"block/cube_column","textures":{"end":"demo:faint","side":"demo:grid"}})",
        {{"demo:textures/faint.png", png({8, 8}, faint)}}));
    json places = json::parse(result.folder.read("out/report.json"))["textures"];
    ASSERT_EQ(places[0]["texture"], "demo:faint");
    ASSERT_EQ(places[0]["atlas"], texture_of(result, "demo:m") + ".png");
    const Image atlas = result.image(texture_of(result, "demo:m"));
    EXPECT_EQ(atlas.size.x * atlas.size.y, 16 * 26);
    const glm::ivec2 corner(places[0]["x"].get<int>(), places[0]["y"].get<int>());
    const glm::ivec2 padded = glm::max(corner - 1, 0);
    EXPECT_EQ(atlas.cropped(padded, {9, 9}), Image::filled({9, 9}, faint));
    EXPECT_EQ(atlas.cropped({places[1]["x"].get<int>(), places[1]["y"].get<int>()}, {16, 16}),
              coordinate_image({16, 16}));
    EXPECT_EQ(result.attachable("demo:m")["materials"]["default"], "entity_alphablend");
}

TEST(Atlases, AnImagePastTheLimitTakesOnlyAPlaceholdersRoom) {
    const Conversion result(
        one_model(cube_model("demo:big"), {{"demo:textures/big.png", png({64, 64}, red)}}),
        small_game(), {.limits = {.image_pixels = 1000}});
    EXPECT_EQ(result.image(texture_of(result, "demo:m")), *Texture::placeholder("").image);
    EXPECT_THAT(lines(result.report.problems), HasSubstr("Limits::image_pixels"));
}

TEST(Atlases, ModelsAreJoinedThroughWhatTheyShare) {
    const std::vector<std::vector<std::size_t>> models{{0}, {1}, {2}, {0, 1}, {}, {0, 3}};
    const std::vector<geyser::SpriteSize> sprites{
        {{16, 16}}, {{16, 16}}, {{16, 16}}, {{16, 16}, true}};
    std::set<std::set<std::size_t>> groups;
    for (const geyser::AtlasLayout& atlas : geyser::plan_atlases(models, sprites)) {
        groups.emplace(atlas.models.begin(), atlas.models.end());
    }
    EXPECT_EQ(groups, (std::set<std::set<std::size_t>>{{0, 1, 3}, {2}, {5}}));
}

RC_GTEST_PROP(Atlases, StayWithinTheCapWithoutOverlap, ()) {
    const auto side = rc::gen::element(1, 16, 100, 1500, 2048, 4096, 5000);
    std::vector<geyser::SpriteSize> sprites(8);
    for (geyser::SpriteSize& sprite : sprites) {
        sprite.size = {*side, *side};
    }
    const auto model = rc::gen::container<std::vector<std::size_t>>(
        3, rc::gen::element<std::size_t>(0, 1, 2, 3, 4, 5, 6, 7));
    const auto models = *rc::gen::container<std::vector<std::vector<std::size_t>>>(4, model);
    std::size_t placed = 0;
    for (const geyser::AtlasLayout& atlas : geyser::plan_atlases(models, sprites)) {
        RC_ASSERT(std::max(atlas.size.x, atlas.size.y) <= 4096);
        for (const std::size_t user : atlas.models) {
            ++placed;
            for (const std::size_t sprite : models[user]) {
                RC_ASSERT(atlas.sprites.at(atlas.place_of(sprite)) == sprite);
                RC_ASSERT(atlas.models.size() == 1U ||
                          atlas.region_of(sprite).size == sprites[sprite].size);
            }
        }
        for (const geyser::Region& one : atlas.regions) {
            RC_ASSERT(glm::all(glm::lessThanEqual(one.corner + one.size, atlas.size)));
            RC_ASSERT(std::ranges::count_if(atlas.regions, [&one](const geyser::Region& other) {
                          return glm::all(glm::lessThan(
                              glm::max(one.corner, other.corner) - 2,
                              glm::min(one.corner + one.size, other.corner + other.size)));
                      }) == 1);
        }
    }
    RC_ASSERT(placed == models.size());
}

} // namespace
} // namespace cubist::test
