#include "formats/obj/obj_files.hpp"

#include <fmt/core.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace cubist::test {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

TEST(ObjBadInput, IsALocatedError) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"f 1 2 9", "line 5: there is no vertex 9"},
        {"f -1 -2 -5", "line 5: there is no vertex -5"},
        {"f 1 2 x", "line 5: expected a corner such as 1/2/3, not \"x\""},
        {"f 1 2 4294967299", "not \"4294967299\""},
        {"f 1 2 2.5", "not \"2.5\""},
        {"f 1 2 3-1", "not \"3-1\""},
        {"f 1 2 -2147483648", "line 5: there is no vertex -2147483648"},
        {"v nan inf 0", "line 5: expected three finite numbers"},
        {"v 0 0 1e999", "line 5: expected three finite numbers"},
        {"v 0,5 1,5 2,5", "not \"0,5 1,5 2,5\""},
        {"v 1 2", "line 5: expected three"},
        {"v", "line 5: expected three"},
        {"l 1 2", "the file has no faces"}};
    for (const auto& [line, message] : cases) {
        EXPECT_THAT(problems_of(square_corners + line), HasSubstr(message));
    }
    EXPECT_THAT(problems_of(""), HasSubstr("the file has no faces"));
    EXPECT_THAT(problems_of(png({8, 8}, red)), HasSubstr("the file has no faces"));
}

TEST(ObjBadInput, AUvOutOfRangeIsAWarning) {
    const LoadOutcome outcome =
        try_load({{model_key, square_corners + "f 1/7 2/7 3/7"}}, model_key);
    ASSERT_TRUE(outcome.model);
    EXPECT_THAT(problems(outcome), HasSubstr("line 5: there is no UV 7"));
}

std::string star_face(int corners) {
    std::string points;
    std::string face = "f";
    for (int i = 0; i < corners; ++i) {
        const double angle = glm::two_pi<double>() * i / corners;
        points += fmt::format("v {} {} 0\n", (1 + i % 2) * std::cos(angle),
                              (1 + i % 2) * std::sin(angle));
        face += fmt::format(" {}", i + 1);
    }
    return points + face;
}

TEST(ObjBadInput, AHugeConcaveFaceLoadsOrNamesTheLimit) {
    EXPECT_NEAR(Surface(load_obj(star_face(10'000))).area(), glm::two_pi<float>(), 1e-2);
    EXPECT_THAT(problems_of(star_face(20'000)), HasSubstr("Limits::polygon_corners"));
    EXPECT_THAT(problems_of(star_face(200'000)), HasSubstr("line 200001"));
}

TEST(ObjBadInput, ManyLargeConcaveFacesShareTheLimit) {
    std::string text = star_face(2000);
    const std::string face = text.substr(text.rfind('\n'));
    for (int i = 0; i < 100; ++i) {
        text += face;
    }
    EXPECT_THAT(problems_of(text, {.polygon_corners = 2000}),
                HasSubstr("more work together than one of 2000 corners (Limits::polygon_corners)"));
}

TEST(ObjBadInput, AFaceOfTwoCornersIsLeftOutWithAWarning) {
    const LoadOutcome outcome =
        try_load({{model_key, square_corners + "f 1 2\nf 1\nf 1 2 3"}}, model_key);
    EXPECT_FLOAT_EQ(Surface(outcome.model.value()).area(), 0.5);
    EXPECT_THAT(problems(outcome),
                testing::EndsWith("line 5: faces of fewer than three corners are left out"));
}

TEST(ObjBadInput, ListsOfMaterialsAndLibrariesAreLimited) {
    const std::string faces = square_corners + "usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n";
    EXPECT_THAT(problems_of(faces, {.list_entries = 1}),
                HasSubstr("2 materials pass the limit of 1"));
    EXPECT_THAT(problems_of("mtllib a.mtl b.mtl\n" + faces, {.list_entries = 1}),
                HasSubstr("2 material libraries"));
    EXPECT_THAT(
        problems(try_load(with_material("newmtl unused"), model_key, {{.list_entries = 1}})),
        HasSubstr("Limits::list_entries"));
}

TEST(ObjBadInput, AHundredThousandGroupsLoadWithoutBones) {
    std::string text = square_corners;
    for (int i = 0; i < 100'000; ++i) {
        text += fmt::format("o g{}\nf 1 2 3\n", i);
    }
    const ModelPtr model = load_obj(text);
    EXPECT_THAT(model->mesh.indices, SizeIs(300'000));
    EXPECT_THAT(model->skeleton.bones, SizeIs(0));
}

TEST(ObjBadInput, LimitsAreNamed) {
    const std::string text = square_corners + "f 1 2 3 4\nf 1 2 3\n";
    EXPECT_THAT(problems_of(text, {.vertices = 5}), HasSubstr("Limits::vertices"));
    EXPECT_THAT(problems_of(text, {.triangles = 2}), HasSubstr("Limits::triangles"));
}

RC_GTEST_PROP(ObjBadInput, DamageGivesAModelOrNamesTheFile, (bool in_library, char letter)) {
    Files files = with_material("Kd 1 1 1\nd 1\nmap_Kd -s 2 2 -clamp on grid.png\n");
    Bytes& text = files[in_library ? "demo:models/a.mtl" : model_key];
    text[*rc::gen::inRange<std::size_t>(0, text.size())] = letter;
    text.resize(text.size() - *rc::gen::inRange<std::size_t>(0, 20));
    const LoadOutcome outcome = try_load(files, model_key);
    const bool is_sound =
        outcome.model ? !(*outcome.model)->mesh.vertices.empty() || !outcome.diagnostics.empty()
                      : outcome.model.error().file == Key(model_key);
    RC_ASSERT(is_sound);
}

TEST(ObjBadInput, AnExponentThatNoIntHoldsIsNoNumber) {
    const auto first_x = [](const std::string& number) {
        const Key key = "a:models/m.obj";
        const LoadOutcome outcome =
            try_load({{key, "v " + number + " 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3"}}, key);
        return outcome.model.map(
            [](const ModelPtr& model) { return model->mesh.vertices[0].position.x; });
    };
    EXPECT_EQ(first_x("5.0000000000e-000001"), 0.5F);
    for (const char* number : {"1e2147483648", "1e-2147483648", "0E4294967297"}) {
        const Result<float> x = first_x(number);
        ASSERT_FALSE(x) << number;
        EXPECT_EQ(x.error().place, "line 1");
    }
}

} // namespace
} // namespace cubist::test
