#include "geyser/conversion.hpp"
#include "support/repeated.hpp"

namespace cubist::test {
namespace {

using testing::HasSubstr;

const Key stick_definition = "items/stick.json";

std::string many_boxes(int count) {
    return R"({"textures": {"a": "demo:red"}, "elements": [)" +
           repeated(count, R"({"from":[0,0,0],"to":[9,9,9],"faces":{"up":{"texture":"#a"}}})") +
           "]}";
}

std::string composite_of(int count, std::string_view node) {
    return R"({"model": {"type": "composite", "models": [)" + repeated(count, node) + "]}}";
}

/// With a sound item on paper, which must not suffer.
Files beside_paper(Files files) {
    files.merge(flat_models({"a"}));
    return on_paper(std::move(files), {"demo:item/a"});
}

std::string left_out_of(Files files) {
    const Conversion result(beside_paper(std::move(files)), small_game(),
                            {.limits = {.load_steps = 1'000'000}});
    EXPECT_EQ(result.shown({.number = 1}), "demo:item/a");
    EXPECT_EQ(result.report.items.size(), 1);
    return lines(result.report.left_out);
}

TEST(HostilePacks, ConditionsThatCombineAreLeftOut) {
    EXPECT_THAT(left_out_of({{stick_definition, composite_of(12, R"({"type": "condition",
                    "property": "custom_model_data", "index": @, "on_false": {"type": "empty"},
                    "on_true": {"type": "model", "model": "demo:item/a"}})")}}),
                HasSubstr("its branches combine in more than 1024 ways"));
}

TEST(HostilePacks, ListsOfValuesThatMultiplyAreLeftOut) {
    std::string node = R"({"type": "empty"})";
    for (int index = 0; index < 2; ++index) {
        node = fmt::format(R"({{"type": "select", "property": "custom_model_data", "index": {},
                               "cases": [{{"when": [{}], "model": {}}}]}})",
                           index, repeated(200, "@"), node);
    }
    EXPECT_THAT(left_out_of({{stick_definition, R"({"model": )" + node + "}"}}),
                HasSubstr("it has more than 30000 branches"));
}

TEST(HostilePacks, ALargeModelInManyTintsIsLeftOut) {
    const std::string entries = repeated(100, R"({"threshold": @, "model": {"type": "model",
        "model": "demo:heavy", "tints": [{"type": "constant", "value": @}]}})");
    EXPECT_THAT(left_out_of({{"demo:models/heavy.json", many_boxes(200)},
                             {stick_definition, R"({"model": {"type": "range_dispatch",
                                 "property": "custom_model_data", "entries": [)" +
                                                    entries + "]}}"}}),
                HasSubstr("steps for models that recur pass the limit of 1000000"));
}

TEST(HostilePacks, ALargeModelInEveryStateIsLeftOut) {
    const std::string notes =
        repeated(25, R"({"when": {"note": "@"}, "apply": {"model": "demo:n@"}})");
    EXPECT_THAT(
        left_out_of({{"demo:models/heavy.json", many_boxes(1000)},
                     {"blockstates/note_block.json",
                      R"({"multipart": [{"apply": {"model": "demo:heavy"}}, )" + notes + "]}"}}),
        HasSubstr("steps for models that recur pass the limit of 1000000"));
}

TEST(HostilePacks, AnItemThatIsTooLargeShowsTheMissingModel) {
    const auto problem_of = [](Files files, const Limits& limits = {}) {
        const Conversion result(beside_paper(std::move(files)), small_game(), {.limits = limits});
        EXPECT_EQ(result.icon("demo:item/a").at(0, 0), red);
        EXPECT_THAT(lines(result.report.approximated), HasSubstr("it is too large"));
        return lines(result.report.problems);
    };
    const std::string part = R"({"type": "model", "model": "demo:part"})";
    EXPECT_THAT(problem_of({{"demo:models/part.json", many_boxes(5001)},
                            {stick_definition, composite_of(4, part)}}),
                HasSubstr("an item or block has at most 20000 elements"));
    const Files layers{{"demo:models/part.json", flat_model("demo:red")},
                       {stick_definition, composite_of(65, part)}};
    EXPECT_THAT(problem_of(layers), HasSubstr("a flat item has at most 64 layers"));
    EXPECT_THAT(problem_of({{"demo:models/part.json", flat_model("demo:red")},
                            {stick_definition, composite_of(4, part)}},
                           {.model_pixels = 1000}),
                HasSubstr("1024 pixels pass the limit of 1000 (Limits::model_pixels)"));
}

TEST(HostilePacks, TextThatAStackMustMatchStaysText) {
    const std::string text = "\"}]'; q.evil \\ \n\xE2\x80\xAE";
    const json definition{
        {"type", "select"},
        {"property", "custom_model_data"},
        {"cases", json::array({{{"when", text},
                                {"model", {{"type", "model"}, {"model", "demo:q.evil'"}}}}})}};
    Files files = flat_models({});
    files["demo:models/q.evil'.json"] = cube_model("demo:red");
    files[stick_definition] = json{{"model", definition}}.dump();
    const Conversion result(files);
    EXPECT_EQ(result.shown({.item = "minecraft:stick", .text = text}), "demo:q.evil'");
    for (const std::string& path : result.bedrock->list("")) {
        EXPECT_THAT(result.file(path), testing::Not(HasSubstr("evil"))) << path;
    }
}

} // namespace
} // namespace cubist::test
