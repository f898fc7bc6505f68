#include "base/failure.hpp"
#include "cubist/resource/pack_stack.hpp"
#include "support/fixtures.hpp"
#include "support/host_source.hpp"
#include "support/outcomes.hpp"

#include <gmock/gmock.h>

namespace cubist::test {
namespace {

using testing::ElementsAre;

PackStack stack_of(const FileMap& files, const PackOptions& options = {},
                   int format = default_pack_format) {
    PackStack packs({}, format);
    EXPECT_THAT(packs.push(or_throw(open_zip("p", zip(files))), options), ElementsAre());
    return packs;
}

std::string content_of(const PackStack& packs, const Key& key) {
    const Result<File> file = packs.read(key);
    return file ? file->bytes : file.error().str();
}

TEST(PackStack, TheTopPackSuppliesAFileAndAllCanBeRead) {
    PackStack packs;
    packs.push(make_memory_source("low", {{"assets/a/x", "1"}, {"assets/b/m/y", "2"}}));
    packs.push(make_memory_source("high", {{"assets/a/x", "3"}, {"assets/stray", ""}}));
    EXPECT_EQ(content_of(packs, "a:x"), "3");
    EXPECT_EQ(content_of(packs, "b:m/y"), "2");
    EXPECT_EQ(content_of(packs, "a:y"), "a:y: no such file");
    EXPECT_EQ(packs.pack_of("b:m/y"), "low");
    EXPECT_THAT(packs.list(), ElementsAre("a:x", "b:m/y"));
    EXPECT_THAT(packs.list("m/"), ElementsAre("b:m/y"));

    const std::vector<Result<File>> copies = packs.read_all("a:x");
    ASSERT_EQ(copies.size(), 2U);
    EXPECT_EQ(copies[0].value().pack + copies[1].value().pack, "lowhigh");
}

TEST(PackStack, LooksThroughOneFolderAroundThePack) {
    const PackStack packs = stack_of({{"My Pack/assets/a/x", "1"},
                                      {"__MACOSX/My Pack/assets/a/._x", ""},
                                      {".git/config", ""},
                                      {"readme.txt", ""}});
    EXPECT_THAT(packs.list(), ElementsAre("a:x"));
    EXPECT_EQ(content_of(packs, "a:x"), "1");
}

TEST(PackStack, MountsABedrockPackUnderOneNamespace) {
    const FileMap files{{"rp/manifest.json", "{}"}, {"rp/entity/pig.json", "pig"}};
    EXPECT_EQ(content_of(stack_of(files), "minecraft:entity/pig.json"), "pig");
    EXPECT_EQ(content_of(stack_of(files, {"farm"}), "farm:entity/pig.json"), "pig");
    EXPECT_FALSE(stack_of(files, {"farm"}).contains("minecraft:entity/pig.json"));
}

TEST(PackStack, SaysWhenASourceHoldsNoPack) {
    EXPECT_THAT(lines_of(PackStack().push(make_memory_source("p", {{"a/b", ""}, {"c/d", ""}}))),
                ElementsAre(testing::StartsWith(R"(warning: (pack "p"): not a pack: )")));
    EXPECT_THAT(lines_of(PackStack().push(nullptr)), ElementsAre("a pack's source is null"));
}

TEST(PackStack, LaysOverlaysOnByPackFormat) {
    const FileMap files{{"pack.mcmeta", R"({"overlays": {"entries": [
                            {"directory": "one", "formats": 10},
                            {"directory": "pair", "formats": [20, 30]},
                            {"directory": "named", "formats": {"min_inclusive": 30, "max_inclusive": 40}},
                            {"directory": "new", "min_format": [70, 1], "max_format": 80}]}})"},
                        {"assets/a/x", "base"},
                        {"one/assets/a/x", "one"},
                        {"pair/assets/a/x", "pair"},
                        {"named/assets/a/x", "named"},
                        {"new/assets/a/x", "new"}};
    for (const auto& [format, expected] : std::map<int, std::string>{
             {10, "one"}, {11, "base"}, {20, "pair"}, {30, "named"}, {80, "new"}, {81, "base"}}) {
        EXPECT_EQ(content_of(stack_of(files, {}, format), "a:x"), expected);
    }
}

TEST(PackStack, TakesItsFormatFromTheGamesJarUnlessItIsGiven) {
    const SourcePtr pack = make_memory_source(
        "p", {{"pack.mcmeta", R"({"overlays": {"entries": [{"directory": "o", "formats": 64}]}})"},
              {"assets/a/x", "base"},
              {"o/assets/a/x", "overlay"}});
    for (const std::string version : {"64", R"({"resource": 64, "data": 81})",
                                      R"({"resource_major": 64, "resource_minor": 0})"}) {
        for (const std::optional<int> given : {std::optional<int>(), std::optional(70)}) {
            PackStack packs({}, given);
            packs.push(make_memory_source(
                "jar",
                {{"version.json", R"({"protocol_version": 772, "pack_version": )" + version + "}"},
                 {"assets/a/y", ""}}));
            packs.push(make_memory_source(
                "mod", {{"version.json", R"({"pack_version": 3})"}, {"assets/a/z", ""}}));
            packs.push(pack);
            EXPECT_EQ(content_of(packs, "a:x"), given ? "base" : "overlay");
        }
    }
}

TEST(PackStack, MountsTheResourcePackOfAnAddOn) {
    const Bytes resources = R"({"modules": [{"type": "resources"}]})";
    const Bytes data = R"({"modules": [{"type": "data"}]})";
    const Bytes looks = zip({{"manifest.json", resources}, {"entity/a.json", "looks"}});
    const TempFolder folder({{"folders.mcaddon", zip({{"BP/manifest.json", data},
                                                      {"BP/entity/a.json", "behaviour"},
                                                      {"RP/manifest.json", resources},
                                                      {"RP/entity/a.json", "looks"}})},
                             {"zips.mcaddon", zip({{"bp.mcpack", zip({{"manifest.json", data}})},
                                                   {"rp.mcpack", looks}})},
                             {"two.mcaddon", zip({{"a.mcpack", looks}, {"b.mcpack", looks}})}});
    for (const char* name : {"folders.mcaddon", "zips.mcaddon"}) {
        PackStack packs;
        EXPECT_TRUE(packs.push(open_source(folder / name).value()).empty());
        EXPECT_EQ(content_of(packs, "minecraft:entity/a.json"), "looks");
    }
    EXPECT_THAT(open_source(folder / "two.mcaddon").error().message,
                testing::HasSubstr("several resource packs"));

    PackStack mixed;
    mixed.push(make_memory_source("art", {{"props/b.obj", "b"},
                                          {"old/RP/manifest.json", resources},
                                          {"old/BP/manifest.json", data}}),
               {.name_space = "game"});
    EXPECT_EQ(content_of(mixed, "game:props/b.obj"), "b");
}

TEST(PackStack, ABadOverlayOrMetadataFileCostsNothingElse) {
    PackStack packs({}, 1);
    EXPECT_THAT(
        lines_of(packs.push(make_memory_source("p", {{"pack.mcmeta", R"({"overlays": {"entries": [
                              {"directory": "../up", "formats": 1},
                              {"directory": "good", "formats": 1}]}})"},
                                                     {"good/assets/a/x", "1"}}))),
        ElementsAre(R"(warning: (pack "p") pack.mcmeta /overlays/entries/0/directory: )"
                    "expected a folder inside the pack"));
    EXPECT_THAT(
        lines_of(packs.push(make_memory_source("q", {{"pack.mcmeta", "{"}, {"assets/a/y", ""}}))),
        ElementsAre(testing::StartsWith(R"(warning: (pack "q") pack.mcmeta line 1, column 2: )")));
    EXPECT_THAT(packs.list(), ElementsAre("a:x", "a:y"));
}

TEST(PackStack, FindsAnotherLetterCaseOnlyWhenAskedTo) {
    const PackStack packs = stack_of({{"assets/a/Skin.PNG", ""}, {"assets/a/skin.png", ""}});
    EXPECT_FALSE(packs.contains("a:SKIN.png"));
    EXPECT_EQ(packs.find("a:skin.png"), Key("a:skin.png"));
    EXPECT_EQ(packs.find("A:SKIN.png"), Key("a:Skin.PNG"));
    EXPECT_EQ(packs.find("a:other.png"), std::nullopt);
}

TEST(PackStack, AZipInAPackIsAFolder) {
    const PackStack packs =
        stack_of({{"assets/a/m.ZIP", zip({{"tex/Hair.png", "hair"}, {"b", ""}})},
                  {"assets/a/bad.zip", "junk"}});
    EXPECT_EQ(content_of(packs, "a:m.ZIP/tex/Hair.png"), "hair");
    EXPECT_EQ(packs.find("a:m.ZIP/TEX/hair.png"), Key("a:m.ZIP/tex/Hair.png"));
    EXPECT_THAT(packs.list_archive("a:m.ZIP").value(),
                ElementsAre("a:m.ZIP/b", "a:m.ZIP/tex/Hair.png"));
    EXPECT_EQ(error_of(packs.list_archive("a:none.zip")), "a:none.zip: no such file");
    EXPECT_EQ(content_of(packs, "a:bad.zip/b"),
              R"(a:bad.zip (pack "p"): cannot open the zip: Not a zip archive)");
}

TEST(PackStack, AZipInThatZipIsNotOpened) {
    const PackStack packs =
        stack_of({{"assets/a/one.zip", zip({{"two.zip", zip({{"x", "deep"}})}})}});
    EXPECT_TRUE(packs.contains("a:one.zip/two.zip"));
    EXPECT_EQ(content_of(packs, "a:one.zip/two.zip/x"), "a:one.zip/two.zip/x: no such file");
}

TEST(PackStack, NoKeyLeavesItsNamespacesFolder) {
    const TempFolder folder({{"pack/assets/a/x", ""}, {"pack/secret", ""}, {"secret", ""}});
    PackStack packs;
    packs.push(or_throw(open_source(folder / "pack")));
    EXPECT_EQ(packs.on_disk("a:x"), folder / "pack/assets/a/x");
    for (const Key& key :
         {Key("a:../../secret"), Key("a:/../../secret"), Key(R"(a:x\..\..\..\..\secret)"),
          Key("..:secret"), Key("../..:secret"), Key("a/../..:secret"),
          Key("a", (folder / "secret").string()), Key("a:../../secret.zip/x")}) {
        EXPECT_EQ(packs.find(key), std::nullopt) << key.str();
        EXPECT_FALSE(packs.read(key)) << key.str();
    }
}

TEST(PackStack, WhatAHostsSourceThrowsIsAnErrorThatNamesIt) {
    const auto source =
        std::make_shared<HostSource>(FileMap{{"pack.mcmeta", "{}"}, {"assets/a/x", "1"}});
    PackStack packs;
    packs.push(make_memory_source("other", {{"assets/b/y", ""}}));
    packs.push(source);
    for (const auto fault : {HostSource::Fault::contains, HostSource::Fault::read}) {
        source->break_at(fault);
        EXPECT_EQ(content_of(packs, "a:x"), R"(a:x (pack "host"): the drive is gone)");
    }

    source->break_at(HostSource::Fault::list);
    EXPECT_THAT(packs.list(), ElementsAre("b:y"));
    EXPECT_THAT(lines_of(packs.listing_errors()),
                ElementsAre(R"((pack "host"): the drive is gone)"));
    EXPECT_EQ(content_of(packs, "a:x"), "1");

    source->break_at(HostSource::Fault::contains);
    EXPECT_THAT(lines_of(PackStack().push(source)),
                ElementsAre(R"((pack "host"): the drive is gone)"));
}

} // namespace
} // namespace cubist::test
