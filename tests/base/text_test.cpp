#include "base/encoding.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"
#include "support/fixtures.hpp"
#include "support/outcomes.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>

namespace cubist::test {
namespace {

TEST(Key, HasItsParts) {
    const Key key("demo:models/mobs/bat.geo.json");
    EXPECT_EQ(key.name_space(), "demo");
    EXPECT_EQ(key.path(), "models/mobs/bat.geo.json");
    EXPECT_EQ(key.file_name(), "bat.geo.json");
    EXPECT_EQ(key.stem(), "bat");
}

TEST(Key, IsMinecraftsWithoutANamespace) {
    EXPECT_EQ(Key("block/stone").str(), "minecraft:block/stone");
    EXPECT_EQ(Key(":block/stone").str(), "minecraft:block/stone");
    EXPECT_TRUE(Key("").empty());
    EXPECT_EQ(Key().stem(), "");
}

TEST(Key, KeepsItsPathNormal) {
    EXPECT_EQ(Key(R"(demo:models\a/./b//../c.obj)").str(), "demo:models/a/c.obj");
    EXPECT_EQ(Key("demo:models/../../x").str(), "demo:../x");
    EXPECT_EQ(Key("file:/a/../b/").str(), "file:/b");
    EXPECT_EQ(Key("demo:models/.hidden").str(), "demo:models/.hidden");
    EXPECT_EQ(Key("demo:models/a/b.obj").sibling(R"(..\..\textures\b.png)"), "demo:textures/b.png");
}

TEST(Key, ReadsAResourceLocationInEitherSpelling) {
    for (const char* location : {"demo:vehicles/engine", "demo:textures/vehicles/engine.png"}) {
        EXPECT_EQ(Key::located(location, "textures/", ".png"), "demo:textures/vehicles/engine.png");
    }
    EXPECT_EQ(Key::located("a.PNG", "textures/", ".png"), "minecraft:textures/a.PNG");
}

RC_GTEST_PROP(NormalPath, AgreesWithTheStandardLibrary, ()) {
    auto steps = *rc::gen::container<std::vector<std::string>>(
        rc::gen::element<std::string>("a", "bc", ".d", "...", ".", "..", ""));
    steps.insert(steps.begin(), "top");
    steps.emplace_back("file");
    const std::string path = fmt::to_string(fmt::join(steps, "/"));
    const std::string expected = std::filesystem::path(path).lexically_normal().generic_string();
    RC_ASSERT(normal_path(path) == expected);
    RC_ASSERT(normal_path(fmt::to_string(fmt::join(steps, "\\"))) == expected);
    RC_ASSERT(normal_path(expected) == expected);
}

TEST(Text, SplitsAndTrims) {
    EXPECT_THAT(split("a,,b,", ','), testing::ElementsAre("a", "", "b", ""));
    EXPECT_THAT(split("", ','), testing::IsEmpty());
    EXPECT_EQ(trimmed(" \ta b\r\n"), "a b");
    EXPECT_EQ(trimmed(" \n"), "");
    EXPECT_EQ(without_bom("\xEF\xBB\xBFx"), "x");
}

TEST(Text, CaseIsAsciiOnly) {
    EXPECT_EQ(lowercase("AÄz"), "aÄz");
    EXPECT_TRUE(ends_with_ignoring_case("A.PNG", ".png"));
    EXPECT_FALSE(ends_with_ignoring_case("png", ".png"));
}

TEST(Text, ANumberIsWholeAndFinite) {
    EXPECT_EQ(parse_number(" +1.5e1 "), 15);
    EXPECT_EQ(parse_number("-.5"), -0.5);
    for (const char* text : {"", "1,5", "1x", "nan", "inf", "1e999", "+-1", "0x10"}) {
        EXPECT_EQ(parse_number(text), std::nullopt) << text;
    }
}

RC_GTEST_PROP(Text, ANumberSurvivesPrinting, (double number)) {
    RC_PRE(std::isnormal(number));
    RC_ASSERT(parse_number(fmt::to_string(number)).value() == number);
}

TEST(Printable, EscapesWhatActsOnATerminal) {
    EXPECT_EQ(printable("髪 é 🙂"), "髪 é 🙂");
    EXPECT_EQ(printable("a\x1B[2J\n"), R"(a\x1b[2J\x0a)");
    EXPECT_EQ(printable("\xC2\x9B"), R"(\xc2\x9b)");
    EXPECT_EQ(printable("\xE2\x80\xA8"), R"(\xe2\x80\xa8)");
    EXPECT_EQ(printable("\xC0\x8A\xE9"), R"(\xc0\x8a\xe9)");
}

RC_GTEST_PROP(Printable, GivesValidUtf8WithoutControls, (const std::string& bytes)) {
    const std::string text = printable(bytes);
    RC_ASSERT(to_utf8(text, Encoding::utf8).has_value());
    RC_ASSERT(std::ranges::none_of(text, [](unsigned char byte) { return byte < ' '; }));
    RC_ASSERT(printable(text) == text);
}

RC_GTEST_PROP(Base64, UndoesEncodingWithALineBreakAnywhere, (const std::string& bytes)) {
    std::string text = base64(bytes);
    RC_ASSERT(decode_base64(text) == bytes);
    text.insert(*rc::gen::inRange<std::size_t>(0, text.size() + 1), "\r\n");
    RC_ASSERT(decode_base64(text) == bytes);
}

TEST(Base64, NamesTheCharacterThatIsNotOne) {
    EXPECT_EQ(error_of(guarded([] { return decode_base64("QUJD*A=="); })),
              "character 5 is not base64");
}

TEST(Encoding, ConvertsToUtf8) {
    EXPECT_EQ(to_utf8("\x94\xAF", Encoding::shift_jis), "髪");
    EXPECT_EQ(to_utf8("\xCD\xB7", Encoding::gbk), "头");
    EXPECT_EQ(to_utf8("\xEA\x9A", Encoding::utf16le), "髪");
    EXPECT_EQ(to_utf8("a\x94", Encoding::shift_jis), std::nullopt);
    EXPECT_EQ(valid_prefix_to_utf8("a\x94", Encoding::shift_jis), "a");
}

TEST(Diagnostic, SaysFilePackPlaceAndCauseOnOneLine) {
    EXPECT_EQ((Diagnostic{Severity::error, "demo:models/fan.bbmodel", "base", "/elements/3/to",
                          "expected 3 numbers"}
                   .str()),
              R"(demo:models/fan.bbmodel (pack "base") /elements/3/to: expected 3 numbers)");
    EXPECT_EQ((Diagnostic{.pack = "a\nb", .message = "c"}.str()), R"((pack "a\x0ab"): c)");
    EXPECT_EQ(Diagnostic{.message = "c"}.str(), "c");
}

} // namespace
} // namespace cubist::test
