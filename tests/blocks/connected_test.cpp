#include "blocks/block_fixtures.hpp"
#include "cubist/blocks/mesher.hpp"

#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

using testing::HasSubstr;
using enum Direction;

ModelOptions beside(const std::vector<Direction>& sides) {
    ModelOptions options;
    for (const Direction side : sides) {
        options.neighbors.add(offset_of(side));
    }
    return options;
}

std::string form_on(const Files& files, Direction side, const std::vector<Direction>& neighbors) {
    return sprite_on(load(files, {model_key, beside(neighbors)}), side);
}

TEST(Connected, CornerlessFullNamesTheMatchingSides) {
    const Files files = with_glass({{model_key, connected_cube("cornerless_full")}});
    EXPECT_EQ(form_on(files, south, {}), "glass");
    EXPECT_EQ(form_on(files, south, {north, south}), "glass");
    EXPECT_EQ(form_on(files, south, {up, down, west, east}), "udlr");
    const std::map<Direction, std::string> forms{{up, "ur"},    {down, "dr"}, {north, "ul"},
                                                 {south, "ur"}, {west, "ul"}, {east, "ur"}};
    for (const auto& [side, form] : forms) {
        EXPECT_EQ(form_on(files, side, {up, north, east}), form) << name_of(side);
    }
}

TEST(Connected, HorizontalAndVerticalNameThePiece) {
    const Files row =
        with_glass({{model_key, connected_cube("horizontal")}}, {"left", "right", "middle"});
    EXPECT_EQ(form_on(row, south, {west}), "right");
    EXPECT_EQ(form_on(row, south, {east}), "left");
    EXPECT_EQ(form_on(row, south, {west, east}), "middle");
    const Files pillar =
        with_glass({{model_key, connected_cube("vertical")}}, {"top", "bottom", "middle"});
    EXPECT_EQ(form_on(pillar, south, {up}), "bottom");
    EXPECT_EQ(form_on(pillar, south, {down}), "top");
    EXPECT_EQ(form_on(pillar, south, {up, down}), "middle");
}

TEST(Connected, TopLooksAlongTheTexturesUp) {
    const Files files = with_glass({{model_key, connected_cube("top")}}, {"bottom"});
    EXPECT_EQ(form_on(files, south, {up}), "bottom");
    EXPECT_EQ(form_on(files, south, {down}), "glass");
    EXPECT_EQ(form_on(files, up, {up}), "glass");
    EXPECT_EQ(form_on(files, up, {north}), "bottom");
}

TEST(Connected, SidesAreInModelSpace) {
    const Files files =
        with_glass({{model_key, connected_cube("cornerless_full", R"("sides": ["north"])")},
                    {state_key, only_variant(R"("model": "demo:block/m", "y": 90)")}});
    EXPECT_EQ(form_on(files, up, {north, east}), "u");
    EXPECT_EQ(sprite_on(load(files, {state_key, beside({north})}), up), "glass");
    EXPECT_EQ(sprite_on(load(files, {state_key, beside({east})}), up), "u");
}

TEST(Connected, TheDocumentedOverrideExampleLoadsAsPrinted) {
    Files files{{model_key, R"({
  "loader": "mantle:connected",
  "parent": "block/cube_all",
  "textures": {
    "all": "tconstruct:block/clear_glass",
    "all_udlr": "tconstruct:block/invisible",
  },
  "connection": {
    "textures": { "all": "cornerless_full" }
  }
})"},
                {"tconstruct:textures/block/invisible.png", png({1, 1}, clear)}};
    for (const std::string form : {"", "/u", "/d", "/l", "/r", "/ud", "/ul", "/ur", "/dl", "/dr",
                                   "/lr", "/udl", "/udr", "/ulr", "/dlr"}) {
        files["tconstruct:textures/block/clear_glass" + form + ".png"] = png({1, 1}, blue);
    }
    EXPECT_EQ(form_on(files, south, {}), "clear_glass");
    EXPECT_EQ(form_on(files, south, {up, down, west, east}), "invisible");
    EXPECT_EQ(form_on(files, south, {up, west}), "ul");
}

TEST(Connected, AChildPutsTheSuffixesOnItsOwnTexture) {
    const Files files = with_glass({{model_key, R"({"parent": "demo:base", "elements": [],
                                        "textures": {"all": "#mine", "mine": "demo:red"}})"},
                                    {"demo:models/base.json", connected_cube("top")},
                                    {"demo:textures/red.png", png({1, 1}, red)},
                                    {"demo:textures/red/bottom.png", png({1, 1}, green)}},
                                   {});
    EXPECT_EQ(side_texel(load(files, {model_key, beside({up})}), south), green);
}

TEST(Connected, ColorsStayWhenAFaceConnects) {
    std::string model = connected_cube("top");
    model.insert(1, R"("colors": [{"color": "FF0000", "luminosity": 15}], )");
    const ModelPtr joined =
        load(with_glass({{model_key, model}}, {"bottom"}), {model_key, beside({up})});
    const Material material = probe_side(joined, south).value().material;
    EXPECT_EQ(sprite_on(joined, south), "bottom");
    EXPECT_EQ(material.color, glm::vec4(1, 0, 0, 1));
    EXPECT_EQ(material.glow, 1);
}

TEST(Connected, EachPartOfAMultipartUsesItsOwnRotation) {
    const Files files =
        with_glass({{model_key, R"({"loader": "mantle:connected", "textures": {"t": "demo:glass"},
             "connection": {"textures": {"t": "cornerless_full"}}, "elements": [
             {"from": [0, 0, 0], "to": [16, 16, 16], "faces": {"south": {"texture": "#t"}}}]})"},
                    {state_key, R"({"multipart": [{"apply": {"model": "demo:block/m"}},
                                       {"apply": {"model": "demo:block/m", "y": 180}}]})"}});
    const ModelPtr model = load(files, {state_key, beside({east})});
    EXPECT_EQ(sprite_on(model, south), "r");
    EXPECT_EQ(sprite_on(model, north), "l");
}

RC_GTEST_PROP(Connected, TheJoinedEdgeOfThePictureLiesTowardsTheNeighbor, ()) {
    const auto angle = [] { return std::to_string(90 * *rc::gen::inRange(0, 4)); };
    const std::string face(name_of(*rc::gen::elementOf(all_directions)));
    const auto uv = *rc::gen::element<std::string>("0, 0, 16, 16", "16, 0, 0, 16", "0, 16, 16, 0",
                                                   "16, 16, 0, 0");
    const std::string variant = R"("model": "demo:block/m", "x": )" + angle() + R"(, "y": )" +
                                angle() + R"(, "uvlock": )" +
                                *rc::gen::element<std::string>("true", "false");
    const Direction neighbor = *rc::gen::elementOf(all_directions);
    const ModelPtr model = load(
        with_glass({{model_key, R"({"loader": "mantle:connected", "textures": {"t": "demo:glass"},
                        "connection": {"textures": {"t": "cornerless_full"}}, "elements": [
                        {"from": [0, 0, 0], "to": [16, 16, 16], "faces": {")" +
                                    face + R"(": {"texture": "#t", "uv": [)" + uv +
                                    R"(], "rotation": )" + angle() + "}}}]}"},
                    {state_key, only_variant(variant)}}),
        {state_key, beside({neighbor})});

    const glm::vec3 normal = model->mesh.vertices.at(0).normal;
    const glm::vec3 towards(offset_of(neighbor));
    std::string expected = "glass";
    if (std::abs(glm::dot(normal, towards)) < 0.5F) {
        const glm::vec2 at =
            Surface(model).probe(0.5F + 0.5F * normal + 0.4F * towards, normal)->uv;
        expected = std::string(at.y < 0.2F ? "u" : "") + (at.y > 0.8F ? "d" : "") +
                   (at.x < 0.2F ? "l" : "") + (at.x > 0.8F ? "r" : "");
    }
    RC_ASSERT(sprites_of(model).at(0) == expected);
}

TEST(Connected, EveryFormIsCheckedOnLoading) {
    const LoadOutcome outcome = try_load(
        with_glass({{model_key, connected_cube("vertical")}}, {"top", "middle"}), model_key);
    ASSERT_EQ(outcome.diagnostics.size(), 1U);
    EXPECT_EQ(outcome.diagnostics[0].severity, Severity::error);
    EXPECT_EQ(outcome.diagnostics[0].message, "no pack has demo:textures/glass/bottom.png");
}

TEST(Connected, UnknownNamesFailTheModel) {
    const std::map<std::string, std::string> messages{
        {connected_cube("round"), R"(/connection/textures/all: unknown connection type "round")"},
        {connected_cube("top", R"("predicate": "kin")"), R"(unknown connection predicate "kin")"},
        {connected_cube("top", R"("sides": ["left"])"), "/connection/sides/0: expected down, up"},
        {R"({"loader": "mantle:connected"})", "expected at least one texture to connect"}};
    for (const auto& [model, message] : messages) {
        const LoadOutcome outcome = try_load(with_glass({{model_key, model}}), model_key);
        EXPECT_FALSE(outcome.model);
        EXPECT_THAT(problems(outcome), HasSubstr(message));
    }
}

TEST(Connected, AHostRegistersATypeAndAPredicate) {
    blocks::Extensions extensions;
    extensions.connection_types["corner"] = [](const blocks::Joins& joins) {
        return joins.up && joins.right && !joins.up_right ? "notch" : "";
    };
    extensions.connection_predicates["same_mod"] = [](const blocks::BlockState& own,
                                                      const blocks::BlockState& neighbor) {
        return own.block.name_space() == neighbor.block.name_space();
    };
    const auto session =
        extended_session(with_cubes(with_glass(
                             {{model_key, connected_cube("corner", R"("predicate": "same_mod")")},
                              {state_key, only_variant(R"("model": "demo:block/m")")},
                              {"demo:blockstates/kin.json", only_variant(R"("model": "demo:red")")},
                              {"other:blockstates/x.json", only_variant(R"("model": "demo:red")")}},
                             {"notch"})),
                         extensions);
    EXPECT_EQ(sprite_on(session->load({model_key, beside({up, east})}).model.value(), south),
              "notch");

    blocks::Mesher mesher(session, extensions);
    const blocks::BlockId glass = mesher.add({"demo:b"});
    const blocks::BlockId kin = mesher.add({"demo:kin"});
    const blocks::BlockId stranger = mesher.add({"other:x"});
    const auto form_with = [&](blocks::BlockId sides, blocks::BlockId diagonal) {
        const auto block_at = [&](glm::ivec3 at) {
            const std::array by_distance{glass, sides, diagonal};
            return at.z == 0 && at.x >= 0 && at.y >= 0 ? by_distance.at(at.x + at.y) : blocks::air;
        };
        return sprite_on(mesher.mesh({.size = {1, 1, 1}}, block_at).value(), south);
    };
    EXPECT_EQ(form_with(kin, stranger), "notch");
    EXPECT_EQ(form_with(kin, kin), "glass");
    EXPECT_EQ(form_with(stranger, blocks::air), "glass");
}

} // namespace
} // namespace cubist::test
