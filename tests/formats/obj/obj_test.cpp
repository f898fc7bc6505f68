#include "formats/obj/obj_files.hpp"

#include <fmt/core.h>

namespace cubist::test {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

TEST(Obj, CornersThatAgreeShareAVertex) {
    const ModelPtr model =
        load_obj(square_corners + "vn 0 0 2\nf 1//1 2//1 3//1\nf 1//1 3//1 4//1");
    EXPECT_THAT(model->mesh.vertices, SizeIs(4));
    EXPECT_THAT(model->mesh.indices, testing::ElementsAre(0, 1, 2, 0, 2, 3));
    EXPECT_THAT(model->mesh.vertices[0].normal, is_near(front));
}

TEST(Obj, RelativeIndicesCountBackFromWhatHasBeenRead) {
    const Surface surface(load_obj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n"
                                   "v 0 0 5\nv 2 0 5\nv 0 2 5\nf -3 -2 -1\n"));
    EXPECT_FLOAT_EQ(surface.area(), 2.5);
    EXPECT_TRUE(surface.probe({0.2, 0.2, 0}, front));
}

TEST(Obj, AConcaveFaceKeepsItsNotch) {
    const Surface surface(load_obj("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n"));
    EXPECT_FLOAT_EQ(surface.area(), 4);
    EXPECT_FALSE(surface.probe({2, 0.5, 0}, front));
}

TEST(Obj, AFileGivesTheSameHoweverItWasSaved) {
    for (const std::string& text : std::vector<std::string>{
             "\xEF\xBB\xBFv 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n",
             "v 0 0 0\r\nv 2 0 0\r\nv 0 1 0\r\nf 1 2 3", "v 0 0 0\rv 2 0 0\rv 0 1 0\rf 1 2 3\r",
             " v\t0 0 0\nv +2. 0 0 1\nv 0 1e0 .0\n\n\tf 1\t2  3 \n",
             "v 0 0 \\\r\n0\nv 2 0 0\nv 0 1 0\nf 1 \\\n2 \\ \n3\\",
             "# old\nv 0 0 0\rv 2 0 0\r\r\nv 0 1 0\r\rf 1.0 2. 3.00",
             "# C:\\models\\\nv 0 0 0 # first\nv 2 0 0\nv 0 1 0\nf 1 2 3 # 4\n"}) {
        const Surface surface(load_obj(text));
        EXPECT_THAT(surface.bounds(), is_near(Bounds{{0, 0, 0}, {2, 1, 0}})) << text;
        EXPECT_EQ(surface.triangle_count(), 1) << text;
    }
}

TEST(Obj, ReadsUtf16) {
    Bytes wide = "\xFF\xFE";
    Bytes big_endian = "\xFE\xFF";
    for (const char letter : square_corners + "f 1 2 3 4\n") {
        wide += {letter, '\0'};
        big_endian += {'\0', letter};
    }
    EXPECT_FLOAT_EQ(Surface(load_obj(big_endian)).area(), 1);
    EXPECT_FLOAT_EQ(Surface(load_obj(wide)).area(), 1);
}

TEST(Obj, NormalsAreSharedOnlyWithinASmoothingGroup) {
    const auto ridge_normal = [](const char* first, const char* second) {
        const ModelPtr roof = load_obj(fmt::format(
            "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns {}\nf 1 2 3\ns {}\nf 2 1 4\n", first, second));
        return roof->mesh.vertices[0].normal;
    };
    const glm::vec3 slope = glm::normalize(glm::vec3(1, 1, 0));
    EXPECT_THAT(ridge_normal("1", "1"), is_near(0, 1, 0));
    EXPECT_THAT(ridge_normal("1", "2"), is_near(slope));
    EXPECT_THAT(ridge_normal("off", "off"), is_near(slope));
}

TEST(Obj, ANormalThatIsNotANumberIsWorkedOut) {
    for (const char* normal : {"vn nan nan nan", "vn -1.#IND00 -1.#IND00 -1.#IND00"}) {
        const ModelPtr model = load_obj(square_corners + normal + "\nf 1//1 2//1 3//1\n");
        EXPECT_THAT(model->mesh.vertices[0].normal, is_near(front));
    }
}

TEST(Obj, VertexColorsBecomeLinear) {
    for (const char* text : {"v 0 0 0\nv 1 0 0 1 0 0\nv 0 1 0 0 0.502 0\nf 1 2 3\n",
                             "v 0 0 0\nv 1 0 0 255 0 0\nv 0 1 0 0 128 0\nf 1 2 3\n"}) {
        EXPECT_THAT(load_obj(text)->mesh.colors,
                    testing::ElementsAre(white, red, Rgba(0, 55, 0, 255)));
    }
}

TEST(Obj, GroupsBecomeBones) {
    const ModelPtr model = load_obj(square_corners + "o lid\nf 1 2 3\ng front wheel\nf 1 3 4\n");
    ASSERT_THAT(model->skeleton.bones, SizeIs(2));
    EXPECT_EQ(model->skeleton.bones[1].name, "front wheel");
    EXPECT_THAT(model->mesh.bones, testing::ElementsAre(0, 0, 0, 1, 1, 1));
}

TEST(Obj, AGroupOfSeveralObjectsIsABoneForEach) {
    const ModelPtr model =
        load_obj(square_corners + "o left\ng default\nf 1 2 3\n"
                                  "o right\ng default\nf 1 3 4\ng lid\nf 1 2 4\no knob\nf 2 3 4");
    std::vector<std::string> names;
    std::ranges::transform(model->skeleton.bones, std::back_inserter(names), &Bone::name);
    EXPECT_THAT(names, testing::ElementsAre("left/default", "right/default", "lid", "knob"));
}

TEST(Obj, StateAndLineNumbersCarryOverThePiecesOfALargeFile) {
    std::string text = "mtllib a.mtl\nusemtl skin\n";
    constexpr int rows = 60'000;
    for (int y = 0; y < rows; ++y) {
        text += fmt::format("v 0.000000 {0} 0.000000\nv 1.000000 {0} 0.000000\nv 0.000000 {1} \\\n"
                            "0.000000\nf -3 -2 -1\n",
                            y, y + 1);
    }
    const ModelPtr model =
        load({{model_key, text}, {"demo:models/a.mtl", "newmtl skin"}}, model_key);
    EXPECT_FLOAT_EQ(Surface(model).area(), rows / 2.0F);
    EXPECT_THAT(model->materials, SizeIs(1));
    EXPECT_THAT(problems_of(text + "v 1 2\n"), HasSubstr("line 300003: expected three"));
    EXPECT_THAT(problems_of(text + "f 1 2 0\n"), HasSubstr("line 300003: there is no vertex 0"));
}

TEST(Obj, AStatementMayBeLongerThanWhatIsReadAtATime) {
    const std::string blanks(9U << 20U, ' ');
    EXPECT_FLOAT_EQ(Surface(load_obj(square_corners + "f 1 2" + blanks + "\\\n3 4\n")).area(), 1);
}

TEST(Obj, OfSettingsWithNoFaceBetweenThemTheLastCounts) {
    const ModelPtr model =
        load_obj(square_corners + "g a\ns 1\ng b\nf 1 2 3\ng c\ns 2\ng d\nf 1 3 4\n");
    ASSERT_THAT(model->skeleton.bones, SizeIs(2));
    EXPECT_EQ(model->skeleton.bones[0].name + model->skeleton.bones[1].name, "bd");
}

} // namespace
} // namespace cubist::test
