#include "blocks/block_fixtures.hpp"
#include "cubist/blocks/mesher.hpp"

#include <rapidcheck/gtest.h>

#include <set>

namespace cubist::test {
namespace {

using blocks::BlockId;
using testing::HasSubstr;
using testing::IsEmpty;

Files world_files() {
    const std::string slab = R"({"parent": "block/slab",
        "textures": {"top": "demo:green", "side": "demo:green", "bottom": "demo:green"}})";
    return with_cubes(with_glass(
        {{"demo:blockstates/stone.json", only_variant(R"("model": "demo:red")")},
         {"demo:blockstates/slab.json", R"({"variants": {"type=bottom": {"model": "demo:slab"},
              "type=top": {"model": "demo:slab", "x": 180}}})"},
         {"demo:models/slab.json", slab},
         {"demo:blockstates/glass.json", only_variant(R"("model": "demo:glass")")},
         {"demo:models/glass.json", connected_cube("cornerless_full")},
         {"demo:blockstates/pane.json", only_variant(R"("model": "demo:pane")")},
         {"demo:models/pane.json", connected_cube("cornerless_full", R"("predicate": "pane")")},
         {"demo:blockstates/oak_leaves.json", only_variant(R"("model": "demo:leaves")")},
         {"demo:models/leaves.json",
          R"({"parent": "block/leaves", "textures": {"all": "demo:glass"}})"},
         {"demo:blockstates/gravel.json",
          R"({"variants": {"": [{"model": "demo:red", "weight": 3}, {"model": "demo:blue"}]}})"}}));
}

/// Blocks by position, and their mesher.
struct World {
    explicit World(const blocks::Extensions& extensions = {})
        : mesher(session_of(world_files()), extensions) {}

    void place(glm::ivec3 at, const blocks::BlockState& state) {
        placed[{at.x, at.y, at.z}] = mesher.add(state);
    }

    BlockId operator()(glm::ivec3 at) const {
        const auto found = placed.find({at.x, at.y, at.z});
        return found == placed.end() ? blocks::air : found->second;
    }

    [[nodiscard]] ModelPtr mesh(const blocks::Volume& volume = {.size = {4, 4, 4}}) const {
        return mesher.mesh(volume, *this).value();
    }

    blocks::Mesher mesher;
    std::map<std::array<int, 3>, BlockId> placed;
};

float area_of_pair(const blocks::BlockState& first, const blocks::BlockState& second,
                   glm::ivec3 step = {1, 0, 0}) {
    World world;
    world.place({0, 0, 0}, first);
    world.place(step, second);
    return Surface(world.mesh()).area();
}

TEST(Mesher, HidesWhatANeighborCovers) {
    const blocks::BlockState top_slab{"demo:slab", {{"type", "top"}}};
    EXPECT_FLOAT_EQ(area_of_pair({"demo:stone"}, {"demo:stone"}), 10);
    EXPECT_FLOAT_EQ(area_of_pair({"demo:stone"}, {"demo:slab"}), 9.5);
    EXPECT_FLOAT_EQ(area_of_pair({"demo:slab"}, {"demo:slab"}), 7);
    EXPECT_FLOAT_EQ(area_of_pair({"demo:slab"}, top_slab), 8);
    EXPECT_FLOAT_EQ(area_of_pair(top_slab, {"demo:stone"}, {0, 1, 0}), 8);
    EXPECT_FLOAT_EQ(area_of_pair({"demo:slab"}, {"demo:stone"}, {0, 1, 0}), 10);
}

TEST(Mesher, GlassHidesOnlyItsOwnKind) {
    EXPECT_FLOAT_EQ(area_of_pair({"demo:glass"}, {"demo:stone"}), 11);
    EXPECT_FLOAT_EQ(area_of_pair({"demo:glass"}, {"demo:glass"}), 10);
    EXPECT_FLOAT_EQ(area_of_pair({"demo:glass"}, {"demo:pane"}), 12);
    EXPECT_FLOAT_EQ(area_of_pair({"demo:oak_leaves"}, {"demo:oak_leaves"}), 12);
}

TEST(Mesher, PlacingOrRemovingABlockUpdatesItsNeighborAcrossAnEdge) {
    World world;
    const blocks::Volume section{.origin = {-16, 0, 0}};
    const glm::ivec3 last(15, 0, 0);
    const glm::ivec3 next_door(0, 0, 0);
    world.place(section.origin + last, {"demo:glass"});
    EXPECT_EQ(sprite_on(world.mesh(section), Direction::south, last), "glass");

    ASSERT_TRUE(section.depends_on(next_door));
    EXPECT_FALSE(section.depends_on({1, 0, 0}));
    world.place(next_door, {"demo:glass"});
    const ModelPtr joined = world.mesh(section);
    EXPECT_EQ(sprite_on(joined, Direction::south, last), "r");
    EXPECT_EQ(sprite_on(joined, Direction::north, last), "l");
    EXPECT_FALSE(probe_side(joined, Direction::east, last));

    world.placed.erase({0, 0, 0});
    const ModelPtr alone = world.mesh(section);
    EXPECT_EQ(sprite_on(alone, Direction::south, last), "glass");
    EXPECT_TRUE(probe_side(alone, Direction::east, last));
}

TEST(Mesher, APostDoesNotJoinAPaneWithArms) {
    const auto form_below = [](const char* block, const Properties& lower,
                               const Properties& upper) {
        World world;
        world.place({0, 0, 0}, {block, lower});
        world.place({0, 1, 0}, {block, upper});
        return sprite_on(world.mesh(), Direction::south);
    };
    EXPECT_EQ(form_below("demo:pane", {{"north", "true"}}, {{"east", "true"}}), "u");
    EXPECT_EQ(form_below("demo:pane", {{"north", "false"}}, {}), "u");
    EXPECT_EQ(form_below("demo:pane", {{"north", "false"}}, {{"east", "true"}}), "glass");
    EXPECT_EQ(form_below("demo:glass", {{"north", "false"}}, {{"east", "true"}}), "u");
}

int brightness_at(const ModelPtr& model, glm::vec3 position, glm::vec3 normal) {
    for (std::size_t index = 0; index < model->mesh.vertices.size(); ++index) {
        const Vertex& vertex = model->mesh.vertices[index];
        if (vertex.position == position && vertex.normal == normal) {
            return model->mesh.colors[index].r;
        }
    }
    return -1;
}

TEST(Mesher, BlocksThatMeetAtACornerDarkenIt) {
    World world;
    world.place({0, 0, 0}, {"demo:stone"});
    world.place({1, 1, 0}, {"demo:stone"});
    world.place({0, 1, 1}, {"demo:stone"});
    world.place({-1, 1, 0}, {"demo:glass"});
    const blocks::Volume one{.size = {1, 1, 1}};
    const ModelPtr model = world.mesh(one);
    EXPECT_EQ(brightness_at(model, {0, 1, 0}, {0, 1, 0}), 255);
    EXPECT_EQ(brightness_at(model, {1, 1, 0}, {0, 1, 0}), 204);
    EXPECT_EQ(brightness_at(model, {1, 1, 1}, {0, 1, 0}), 102);
    const ModelPtr flat = world.mesher.mesh(one, world, {.ambient_occlusion = false}).value();
    EXPECT_EQ(brightness_at(flat, {1, 1, 1}, {0, 1, 0}), 255);
}

TEST(Mesher, APartialFaceTakesPartOfTheOcclusion) {
    World world;
    world.place({0, 0, 0}, {"demo:slab"});
    world.place({1, -1, 0}, {"demo:stone"});
    const ModelPtr model = world.mesh({.size = {1, 1, 1}});
    EXPECT_EQ(brightness_at(model, {1, 0, 0}, {1, 0, 0}), 204);
    EXPECT_NEAR(brightness_at(model, {1, 0.5, 0}, {1, 0, 0}), 229.5, 0.5);
}

TEST(Mesher, TintsGoToVertexColors) {
    World world({.tint = [](const blocks::TintRequest& request) {
        return request.position.x == 103 ? blue : request.usual;
    }});
    world.place({100, 0, 0}, {"demo:oak_leaves"});
    world.place({103, 0, 0}, {"demo:oak_leaves"});
    const ModelPtr model = world.mesh({.origin = {100, 0, 0}});
    EXPECT_EQ(probe_side(model, Direction::up).value().vertex_color, Rgba(0x77, 0xAB, 0x2F, 255));
    EXPECT_EQ(probe_side(model, Direction::up, {3, 0, 0}).value().vertex_color, blue);
    EXPECT_EQ(model->materials.size(), 1U);
}

TEST(Mesher, WeightedChoicesFollowTheirWeightsAndStayWithAPosition) {
    World world;
    const BlockId gravel = world.mesher.add({"demo:gravel"});
    const auto ground = [gravel](glm::ivec3 at) { return at.y <= 0 ? gravel : blocks::air; };
    const ModelPtr field = world.mesher.mesh({.size = {64, 1, 64}}, ground).value();
    const bool red_first = sprites_of(field).at(0) == "red";
    EXPECT_NEAR(field->mesh.parts.at(red_first ? 0 : 1).index_count / 6.0, 64 * 64 * 0.75, 100);
    for (int x = 0; x < 12; ++x) {
        const ModelPtr one = world.mesher.mesh({{x, 0, 5}, {1, 1, 1}}, ground).value();
        EXPECT_EQ(sprites_of(one).at(0), sprite_on(field, Direction::up, {x, 0, 5}));
    }
}

TEST(Mesher, ABlockThatFailsIsACheckeredCube) {
    World world;
    world.place({0, 0, 0}, {"demo:stone"});
    EXPECT_THAT(world.mesher.diagnostics(), IsEmpty());
    world.place({2, 0, 0}, {"demo:gone"});
    const ModelPtr model = world.mesh();
    EXPECT_FLOAT_EQ(Surface(model).area(), 12);
    EXPECT_TRUE(model->textures.at(1).is_placeholder);
    ASSERT_EQ(world.mesher.diagnostics().size(), 1U);
    EXPECT_EQ(world.mesher.diagnostics()[0].file, "demo:blockstates/gone.json");
}

TEST(Mesher, ABlockWithoutFiniteCornersDoesNotFailItsVolume) {
    blocks::Mesher mesher(session_of(
        with_cubes({{state_key, only_variant(R"("model": "demo:block/m")")},
                    {model_key, R"({"parent": "demo:red", "transform": {"origin": "corner",
              "scale": 3e38, "translation": [3e38, 0, 0]}})"}})));
    const BlockId id = mesher.add({"demo:b"});
    const auto alone = [id](glm::ivec3 at) { return at == glm::ivec3(0) ? id : blocks::air; };
    EXPECT_FLOAT_EQ(Surface(mesher.mesh({}, alone).value()).area(), 6);
    EXPECT_EQ(mesher.diagnostics().size(), 1U);
}

TEST(Mesher, RefusesBadArguments) {
    const World world;
    const auto failure = [&world](const blocks::Volume& volume, BlockId id) {
        return world.mesher.mesh(volume, [id](glm::ivec3) { return id; }).error().message;
    };
    EXPECT_THAT(failure({}, 7), HasSubstr("block 7 is not one that this mesher has added"));
    EXPECT_THAT(failure({.size = {1, -1, 1}}, 0), HasSubstr("cannot be negative"));
    EXPECT_THAT(failure({.origin = {INT_MAX - 3, 0, 0}}, 0), HasSubstr("32-bit"));
    EXPECT_THAT(failure({.size = glm::ivec3(1 << 30)}, 0), HasSubstr("Limits::vertices"));
}

/// Each vertex with its place in the world, its colour and its texture.
std::multiset<std::string> described_corners(const ModelPtr& model, glm::ivec3 origin) {
    std::multiset<std::string> corners;
    for (const MeshPart& part : model->mesh.parts) {
        const std::string sprite = sprites_of(model).at(*model->materials[part.material].texture);
        for (std::uint32_t place = 0; place < part.index_count; ++place) {
            const std::uint32_t index = model->mesh.indices[part.first_index + place];
            const glm::ivec3 halves(2.0F *
                                    (model->mesh.vertices[index].position + glm::vec3(origin)));
            corners.insert(sprite + std::string{char(halves.x), char(halves.y), char(halves.z),
                                                char(model->mesh.colors[index].r)});
        }
    }
    return corners;
}

RC_GTEST_PROP(Mesher, SectionsMeshedInParallelAddUpToTheWhole, ()) {
    World world;
    for (int count = 0; count < 12; ++count) {
        world.place({*rc::gen::inRange(0, 4), *rc::gen::inRange(0, 2), *rc::gen::inRange(0, 2)},
                    {*rc::gen::element("demo:stone", "demo:slab", "demo:glass", "demo:gravel")});
    }
    const std::vector<blocks::Volume> halves{{{0, 0, 0}, {2, 2, 2}}, {{2, 0, 0}, {2, 2, 2}}};
    const std::vector<Result<ModelPtr>> models = world.mesher.mesh_all(halves, world);
    std::multiset<std::string> corners = described_corners(models[0].value(), halves[0].origin);
    corners.merge(described_corners(models[1].value(), halves[1].origin));
    RC_ASSERT(corners == described_corners(world.mesh(), glm::ivec3(0)));
}

} // namespace
} // namespace cubist::test
