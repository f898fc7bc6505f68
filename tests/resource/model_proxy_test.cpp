#include "resource/model_proxy.hpp"
#include "support/loading.hpp"
#include "support/outcomes.hpp"
#include "support/repeated.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace cubist::test {
namespace {

using testing::ElementsAre;

TEST(Pattern, StarAndQuestionMarkStayInOneFolder) {
    EXPECT_TRUE(matches_pattern("models/*.obj", "models/a.obj"));
    EXPECT_FALSE(matches_pattern("models/*.obj", "models/a/b.obj"));
    EXPECT_TRUE(matches_pattern("models/?.obj", "models/髪.obj"));
    EXPECT_FALSE(matches_pattern("models/??.obj", "models/髪.obj"));
    EXPECT_FALSE(matches_pattern("models?a.obj", "models/a.obj"));
}

TEST(Pattern, TwoStarsCrossFoldersOrNone) {
    const std::string_view pattern = "models/vehicles/**/*.bbmodel";
    EXPECT_TRUE(matches_pattern(pattern, "models/vehicles/engine.bbmodel"));
    EXPECT_TRUE(matches_pattern(pattern, "models/vehicles/a/b/engine.bbmodel"));
    EXPECT_FALSE(matches_pattern(pattern, "models/vehicles2/engine.bbmodel"));
    EXPECT_FALSE(matches_pattern("models/**/a.obj", "models/ba.obj"));
    EXPECT_TRUE(matches_pattern("models/legacy/**", "models/legacy/a/b.obj"));
}

TEST(Pattern, ManyStarsDoNotBacktrack) {
    std::string pattern;
    for (int star = 0; star < 200; ++star) {
        pattern += "**a";
    }
    EXPECT_FALSE(matches_pattern(pattern + "b", std::string(1000, 'a')));
}

/// The rules as they are stated, by trying every way.
bool matches_by_trial(std::string_view pattern, std::string_view path) {
    if (pattern.empty()) {
        return path.empty();
    }
    const std::size_t stars = pattern.starts_with("**") ? 2 : 1;
    const std::size_t length = pattern.starts_with("**/") ? 3 : stars;
    const std::string_view token = pattern.substr(0, length);
    for (std::size_t count = 0; count <= path.size(); ++count) {
        const std::string_view taken = path.substr(0, count);
        const bool is_flat = taken.find('/') == std::string_view::npos;
        const bool fits = token == "**" || (token == "*" && is_flat) || token == taken ||
                          (token == "?" && is_flat && count == 1) ||
                          (token == "**/" && (taken.empty() || taken.ends_with('/')));
        if (fits && matches_by_trial(pattern.substr(length), path.substr(count))) {
            return true;
        }
    }
    return false;
}

RC_GTEST_PROP(Pattern, AgreesWithTryingEveryWay, ()) {
    const auto text_of = [](const std::string& letters) {
        return *rc::gen::container<std::string>(*rc::gen::inRange<std::size_t>(0, 7),
                                                rc::gen::elementOf(letters));
    };
    for (int round = 0; round < 20; ++round) {
        const std::string pattern = text_of("ab/?***");
        const std::string path = text_of("ab/");
        RC_ASSERT(matches_pattern(pattern, path) == matches_by_trial(pattern, path));
    }
}

struct Selection {
    std::vector<Key> keys;
    std::vector<Diagnostic> diagnostics;
};

/// Each proxy file is in a pack of its own, above one with four models.
Selection select_by(const std::vector<std::string>& proxy_files, const Limits& limits = {}) {
    PackStack packs;
    packs.push(pack_of({{"a:models/new.obj", ""},
                        {"a:models/legacy/old.obj", ""},
                        {"a:models/x.glb", ""},
                        {"ab:models/new.obj", ""}}));
    for (const std::string& text : proxy_files) {
        packs.push(pack_of({{"a:models/model_proxy.json", text}}));
    }
    Selection selection;
    const std::vector<Key> files = packs.list();
    const ModelProxy proxy(packs, files, limits, selection.diagnostics);
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (proxy.selects(index)) {
            selection.keys.push_back(files[index]);
        }
    }
    return selection;
}

TEST(ModelProxy, AnExclusionWinsWhereverItStands) {
    const std::string in = R"("models/**/*.obj")";
    const std::string out = R"("!models/legacy/**")";
    const auto file = [](const std::string& patterns) { return R"({"a": [)" + patterns + "]}"; };
    const std::vector<std::vector<std::string>> arrangements{{file(in + "," + out)},
                                                             {file(out + "," + in)},
                                                             {file(in), file(out)},
                                                             {file(out), file(in)}};
    for (const std::vector<std::string>& files : arrangements) {
        EXPECT_THAT(select_by(files).keys, ElementsAre("a:models/new.obj"));
    }
}

TEST(ModelProxy, AllPacksFilesAddUpAndMayNameAnyNamespace) {
    const Selection selection = select_by({R"({"a": ["models\\x.glb"]})", R"({"ab": ["**"]})"});
    EXPECT_THAT(selection.keys, ElementsAre("a:models/x.glb", "ab:models/new.obj"));
    EXPECT_THAT(selection.diagnostics, ElementsAre());
}

TEST(ModelProxy, ABadFileOrRuleCostsNothingElse) {
    const Selection selection =
        select_by({"[]", R"({"ab": "**", "a": [3, "models/*.fbx", "models/*.glb"]})"});
    const std::string file = R"(a:models/model_proxy.json (pack "test"))";
    EXPECT_THAT(selection.keys, ElementsAre("a:models/x.glb"));
    EXPECT_THAT(
        lines_of(selection.diagnostics),
        ElementsAre(file + ": expected an object", file + " /ab: expected an array of patterns",
                    file + " /a/0: expected a string",
                    "warning: " + file + R"( /a/1: "models/*.fbx" matches no file in "a")"));
}

TEST(ModelProxy, PatternsAreBoundedInLengthNumberAndWork) {
    const auto complaints = [](const std::string& patterns, const Limits& limits) {
        const Selection selection =
            select_by({R"({"a": ["**.glb"]})", R"({"a": [)" + patterns + "]}"}, limits);
        EXPECT_THAT(selection.keys, ElementsAre("a:models/x.glb"));
        return lines_of(selection.diagnostics);
    };
    EXPECT_THAT(complaints('"' + std::string(2000, '*') + '"', {}),
                ElementsAre(testing::EndsWith("/a/0: a pattern has at most 1024 bytes")));
    EXPECT_THAT(complaints(repeated(20, R"("**")"), {.list_entries = 20}),
                ElementsAre(testing::EndsWith("(Limits::list_entries)")));
    EXPECT_THAT(complaints(repeated(100, R"("**x*.glb")"), {.load_steps = 100}),
                ElementsAre(testing::HasSubstr("patterns from here on are ignored")));
}

} // namespace
} // namespace cubist::test
