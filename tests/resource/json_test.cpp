#include "base/failure.hpp"
#include "resource/json.hpp"
#include "support/outcomes.hpp"
#include "support/repeated.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

JsonDocument parsed(std::string text, const Limits& limits = {}) {
    return {{.key = "demo:a.json", .pack = "base", .bytes = std::move(text)}, limits};
}

/// Without the file and pack that it must start with.
template <class Work>
std::string complaint(const Work& work) {
    const std::string start = R"(demo:a.json (pack "base"))";
    const std::string text = error_of(guarded(work));
    return text.starts_with(start) ? text.substr(start.size()) : "unlocated: " + text;
}

std::string syntax_complaint(const std::string& text, const Limits& limits = {}) {
    return complaint([&] { parsed(text, limits); });
}

TEST(Json, AllowsABomCommentsAndTrailingCommas) {
    const JsonDocument document = parsed("\xEF\xBB\xBF// first\r\n"
                                         R"({"url": "a//b/*c*/", "quote": "\",]", /* ] */
                                             "list": [1, 2, /* last */ ], } // end)");
    EXPECT_EQ(document.root()["url"].string(), "a//b/*c*/");
    EXPECT_EQ(document.root()["quote"].string(), "\",]");
    EXPECT_EQ(document.root()["list"].vec2(), glm::vec2(1, 2));
}

RC_GTEST_PROP(Json, CommentsBetweenTokensChangeNothing, (const std::vector<int>& numbers)) {
    const auto gap = [] { return *rc::gen::element<std::string>("", " ", "/*,]\"*/", "//\"\r\n"); };
    std::string text = gap() + "[";
    for (const int number : numbers) {
        text += gap() + std::to_string(number);
        text += gap() + ",";
    }
    const JsonDocument document = parsed(text + gap() + "]");
    RC_ASSERT(document.root().size() == numbers.size());
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        RC_ASSERT(document.root().at(index).precise_number() == numbers[index]);
    }
}

RC_GTEST_PROP(Json, AnyTextIsParsedOrRefusedByName, ()) {
    const auto text =
        *rc::gen::container<std::string>(rc::gen::elementOf(std::string("{}[]\",:/*\\\n 1e-\xE9")));
    const Result<JsonDocument> document = guarded([&] { return parsed(text); });
    if (document) {
        RC_ASSERT(document->root().is_present());
    } else {
        RC_ASSERT(document.error().file.str() == "demo:a.json");
        RC_ASSERT(document.error().message.starts_with("not valid JSON: "));
    }
}

TEST(Json, ReadsWhatOldToolsSaveAsStrings) {
    const JsonDocument document = parsed(R"({"at": ["1.5", 2, " -3 "], "on": "True", "n": "7"})");
    EXPECT_EQ(document.root()["at"].vec3(), glm::vec3(1.5, 2, -3));
    EXPECT_TRUE(document.root()["on"].boolean());
    EXPECT_EQ(document.root()["n"].integer(), 7);
}

TEST(Json, ARepeatedNameKeepsItsFirstPlaceAndLastValue) {
    for (const int others : {1, 40}) {
        std::string text = R"({"a": [1], )";
        for (int index = 0; index < others; ++index) {
            text += fmt::format(R"("n{}": 0, )", index);
        }
        const JsonDocument document = parsed(text + R"("a": 2})");
        EXPECT_EQ(document.root().size(), others + 1U);
        EXPECT_EQ(document.root().at(0).integer(), 2);
    }
}

TEST(Json, FallbacksAreForAbsentAndNullOnly) {
    const JsonDocument document = parsed(R"({"none": null, "word": "x"})");
    const Json root = document.root();
    EXPECT_EQ(root["none"].number(3), 3);
    EXPECT_EQ(root["absent"]["deeper"].at(2).string("d"), "d");
    EXPECT_EQ(complaint([&] { return root["word"].number(3); }), " /word: expected a number");
}

TEST(Json, AWrongValueIsNamedByItsPointer) {
    const JsonDocument document = parsed(R"({"elements": [0, {"to": [1, 2], "big": 1e39}]})");
    const Json element = document.root()["elements"].at(1);
    EXPECT_EQ(complaint([&] { return element["to"].vec3(); }),
              " /elements/1/to: expected 3 numbers");
    EXPECT_EQ(complaint([&] { return element["name"].string(); }),
              " /elements/1/name: expected a string");
    EXPECT_EQ(complaint([&] { return element["big"].number(); }),
              " /elements/1/big: the number is too large");
    EXPECT_EQ(complaint([&] { return element["big"].integer(); }),
              " /elements/1/big: the number is too large");
    EXPECT_EQ(complaint([&] { return element.items(); }), " /elements/1: expected an array");
    EXPECT_EQ(complaint([&] { return element["to"].members(); }),
              " /elements/1/to: expected an object");
}

TEST(Json, ASyntaxErrorHasLineColumnAndCause) {
    EXPECT_EQ(syntax_complaint("{ /* a\nb */\n  \"a\": 1 2}"),
              " line 3, column 10: not valid JSON: unexpected number literal; expected '}'");
    EXPECT_THAT(syntax_complaint(""),
                testing::StartsWith(" line 1, column 1: not valid JSON: unexpected end of input"));
    EXPECT_EQ(syntax_complaint("[\"caf\xE9\"]"),
              " line 1, column 7: not valid JSON: invalid string: ill-formed UTF-8 byte");
    EXPECT_THAT(syntax_complaint("[1e999]"), testing::HasSubstr("number overflow"));
    EXPECT_EQ(syntax_complaint(std::string("\xFF\xFE{\0}\0", 6)),
              ": the file is UTF-16; save it as UTF-8");
}

TEST(Json, NestsAsDeepAsTheLimitAndNoDeeper) {
    EXPECT_EQ(parsed("[[[1]]]", {.nesting = 3}).root().at(0).at(0).at(0).integer(), 1);
    EXPECT_EQ(syntax_complaint("[[[[1]]]]", {.nesting = 3}),
              ": values nest deeper than 3 (Limits::nesting)");
    EXPECT_EQ(parsed("[[[[1]]]]").root().size(), 1U);
}

TEST(Json, RefusesBombs) {
    EXPECT_EQ(syntax_complaint(std::string(1'000'000, '[') + std::string(1'000'000, ']')),
              ": values nest deeper than 256 (Limits::nesting)");
    EXPECT_THAT(syntax_complaint(std::string(10U << 20U, '['), {.json_values = 4'000'000}),
                testing::EndsWith("JSON values pass the limit of 4000000 (Limits::json_values)"));
    EXPECT_THAT(syntax_complaint(std::string(100'000, '[')),
                testing::HasSubstr("not valid JSON: unexpected end of input"));
}

TEST(Json, ADocumentOutlivesTheNextParse) {
    const JsonDocument first = parsed(R"({"name": "first"})");
    const JsonDocument second = parsed(R"({"other": "second"})");
    EXPECT_EQ(first.root()["name"].string(), "first");
    EXPECT_EQ(second.root()["other"].string(), "second");
}

TEST(Json, HasAsManyValuesAsTheLimitAndNoMore) {
    const std::string five = R"({"a\\": [true, -1.5e3], "b": "[\",1,2,3"})";
    EXPECT_EQ(parsed(five, {.json_values = 5}).value_count(), 5);
    EXPECT_EQ(syntax_complaint(five, {.json_values = 4}),
              ": 5 JSON values pass the limit of 4 (Limits::json_values)");
    for (const std::string& text : {std::string(R"(/*"*/ [1, 2, 3, 4])"), std::string(99, ']')}) {
        EXPECT_THAT(syntax_complaint(text, {.json_values = 4}), testing::HasSubstr("json_values"));
    }
}

TEST(Json, ALargeObjectFindsEachMember) {
    const JsonDocument document = parsed("{" + repeated(1000, R"("n@": {"own": @})") + "}");
    for (int index = 0; index < 1000; ++index) {
        ASSERT_EQ(document.root()[fmt::format("n{}", index)]["own"].integer(), index);
    }
    EXPECT_FALSE(document.root()["n1000"].is_present());
}

TEST(Json, APlaceDoesNotGrowWithTheFile) {
    const JsonDocument named = parsed("{\"" + std::string(5000, 'n') + "\": [1]}");
    EXPECT_EQ(named.root().at(0).at(0).place(), "/" + std::string(160, 'n') + ".../0");

    const JsonDocument deep = parsed(std::string(200, '[') + std::string(200, ']'));
    Json innermost = deep.root();
    while (innermost.size() > 0) {
        innermost = innermost.at(0);
    }
    EXPECT_THAT(innermost.place(), testing::MatchesRegex(R"(\.\.\.(/0){32})"));
}

} // namespace
} // namespace cubist::test
