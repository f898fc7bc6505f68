#include "base/failure.hpp"
#include "cubist/resource/open_file.hpp"
#include "support/fixtures.hpp"
#include "support/outcomes.hpp"
#include "support/packing.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <sys/stat.h>

#include <fstream>

namespace cubist::test {
namespace {

using testing::UnorderedElementsAre;

constexpr std::size_t any_size = Limits().file_bytes;

SourcePtr zip_source(const std::vector<ZipEntry>& entries) {
    return or_throw(open_zip("a.zip", zip_of(entries)));
}

TEST(Source, FolderZipAndMemoryAnswerAlike) {
    const FileMap files{{"a/b/c.txt", "deep"}, {"a/empty", ""}, {"ab/髪.txt", "hair"}};
    const TempFolder folder(files);
    const TempFolder archives(FileMap{{"mod.jar", zip(files)}});
    for (const SourcePtr& source :
         {or_throw(open_source(folder.path())), or_throw(open_source(archives / "mod.jar")),
          or_throw(open_zip("z", zip(files))), make_memory_source("m", files)}) {
        SCOPED_TRACE(source->name());
        EXPECT_THAT(source->list(""), UnorderedElementsAre("a/b/c.txt", "a/empty", "ab/髪.txt"));
        EXPECT_THAT(source->list("a/"), UnorderedElementsAre("a/b/c.txt", "a/empty"));
        EXPECT_THAT(source->list("none/"), UnorderedElementsAre());
        EXPECT_FALSE(source->contains("a/b"));
        EXPECT_EQ(source->read("ab/髪.txt", 4), "hair");
        EXPECT_EQ(source->read("a/empty", 0), "");
        EXPECT_EQ(error_of(source->read("a/none", 9)), "no such file");
        EXPECT_EQ(error_of(source->read("a/b/c.txt", 3)),
                  "4 bytes pass the limit of 3 (Limits::file_bytes)");
    }
}

TEST(Source, WhatDoesNotOpenIsNamed) {
    const TempFolder folder(
        FileMap{{"text.zip", "hello"}, {"two.zip", zip({{"a", ""}, {"b", ""}})}});
    ASSERT_EQ(mkfifo((folder / "pipe.zip").c_str(), 0600), 0);
    EXPECT_EQ(error_of(open_source(folder / "text.zip")),
              R"((pack "text.zip"): cannot open the zip: Not a zip archive)");
    EXPECT_EQ(error_of(open_source(folder / "two.zip", {.archive_entries = 1})),
              R"((pack "two.zip"): 2 zip entries pass the limit of 1 (Limits::archive_entries))");
    for (const char* name : {"none", "pipe.zip"}) {
        EXPECT_THAT(error_of(open_source(folder / name)),
                    testing::EndsWith("no such folder or zip"));
    }
}

TEST(FolderSource, ReadsNothingOutsideAndNoPipe) {
    const TempFolder folder({{"pack/in/file", "in"}, {"pack2/file", "out"}, {"out/file", "out"}});
    std::filesystem::create_symlink("in/file", folder / "pack/inner_link");
    std::filesystem::create_symlink("../out/file", folder / "pack/file_link");
    std::filesystem::create_directory_symlink(folder / "out", folder / "pack/folder_link");
    std::filesystem::create_symlink("loop", folder / "pack/loop");
    ASSERT_EQ(mkfifo((folder / "pack/pipe").c_str(), 0600), 0);

    const SourcePtr source = or_throw(open_source(folder / "pack"));
    EXPECT_THAT(source->list(""), UnorderedElementsAre("in/file", "inner_link"));
    EXPECT_THAT(source->list("folder_link/"), UnorderedElementsAre());
    EXPECT_THAT(source->list("../"), UnorderedElementsAre());
    EXPECT_EQ(source->read("inner_link", any_size), "in");
    for (const std::string& path : std::vector<std::string>{"file_link",
                                                            "folder_link/file",
                                                            "../out/file",
                                                            "../pack2/file",
                                                            "in/../../out/file",
                                                            (folder / "out/file").string(),
                                                            "loop",
                                                            "pipe",
                                                            {"in/file\0.png", 12}}) {
        EXPECT_EQ(error_of(source->read(path, any_size)), "no such file") << path;
        EXPECT_FALSE(source->contains(path)) << path;
    }
}

TEST(ZipSource, ListsNormalNamesAndNoneThatClimbOut) {
    const SourcePtr source = zip_source({{R"(a\b.txt)", "1"},
                                         {"/rooted.txt", "2"},
                                         {"./c/", ""},
                                         {"../evil", ""},
                                         {"a/../../evil", ""},
                                         {"/../evil", ""},
                                         {"__MACOSX/a/._b.txt", ""}});
    EXPECT_THAT(source->list(""), UnorderedElementsAre("a/b.txt", "rooted.txt"));
    EXPECT_EQ(source->find("A/B.TXT"), "a/b.txt");
}

TEST(ZipSource, ReadsShiftJisAndGbkNames) {
    // The second byte of this Shift-JIS character is a backslash.
    const SourcePtr japanese = zip_source({{"\x95\x5C\x8F\xEE/\x94\xAF.png", "hair"}});
    EXPECT_THAT(japanese->list(""), UnorderedElementsAre("表情/髪.png"));
    EXPECT_EQ(japanese->read("表情/髪.png", any_size), "hair");

    const SourcePtr chinese = zip_source({{"\xCD\xB7\xB7\xA2.png", "hair"}, {"\xC1\xB3.png", ""}});
    EXPECT_THAT(chinese->list(""), UnorderedElementsAre("头发.png", "脸.png"));
    EXPECT_EQ(chinese->read("头发.png", any_size), "hair");

    // These bytes are valid in both, and the entry answers to either reading.
    EXPECT_EQ(zip_source({{"\xD1\xDB.png", "eye"}})->read("眼.png", any_size), "eye");
}

RC_GTEST_PROP(ZipSource, GivesBackWhatWasPacked, (const std::string& content, bool is_deflated)) {
    RC_ASSERT(zip_source({{"a", content, is_deflated}})->read("a", any_size).value() == content);
}

TEST(ZipSource, ReadsEntriesOfManyMegabytes) {
    const Bytes content = Bytes(9U << 20U, 'x') + "end";
    for (const bool is_deflated : {false, true}) {
        EXPECT_TRUE(zip_source({{"a.bmp", content, is_deflated}})->read("a.bmp", any_size) ==
                    content);
    }
}

TEST(ZipSource, AHeaderThatLiesHarmsOnlyItsEntry) {
    const Bytes content(1000, 'x');
    for (const bool is_deflated : {false, true}) {
        const SourcePtr source = zip_source({{"huge", content, is_deflated, 4'000'000'000},
                                             {"large", content, is_deflated, 4'000'000},
                                             {"larger", content, is_deflated, 1001},
                                             {"smaller", content, is_deflated, 10},
                                             {"nothing", content, is_deflated, 0},
                                             {"checksum", content, is_deflated, {}, 1},
                                             {"good", content, is_deflated}});
        EXPECT_EQ(error_of(source->read("huge", any_size)),
                  "4000000000 bytes pass the limit of 536870912 (Limits::file_bytes)");
        for (const char* name : {"large", "larger", "smaller", "nothing", "checksum"}) {
            EXPECT_EQ(error_of(source->read(name, any_size)), "the zip entry is damaged") << name;
        }
        EXPECT_EQ(source->read("good", any_size), content);
    }
}

TEST(ZipBomb, AnEntryPastTheLimitHarmsOnlyItself) {
    const Bytes archive = zip_of({{"bomb", Bytes(2000, '\0'), true}, {"good", "text", true}});
    const SourcePtr source = or_throw(open_zip("a.zip", archive, {.inflated_bytes = 1999}));
    EXPECT_EQ(error_of(source->read("bomb", any_size)),
              "2000 bytes pass the limit of 1999 (Limits::inflated_bytes)");
    EXPECT_EQ(source->read("good", any_size), "text");
}

TEST(ZipBomb, OnlyAnImageMayPackToNearlyNothing) {
    const Bytes zeros(8'000'000, '\0');
    const SourcePtr source = zip_source({{"a.obj", zeros, true}, {"a.TGA", zeros, true}});
    EXPECT_THAT(error_of(source->read("a.obj", any_size)),
                testing::ContainsRegex("packed bytes inflate to 8000000.*Limits::inflated_bytes"));
    EXPECT_TRUE(source->read("a.TGA", any_size) == zeros);
}

TEST(ZipBomb, BombsInsideAZipCountAsMoreThanTheirSize) {
    const Bytes inner = zip_of({{"a.bmp", Bytes(8'000'000, '\0'), true}});
    std::vector<ZipEntry> entries(2000);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        entries[i] = {std::to_string(i) + ".mmd.zip", inner, true};
    }
    EXPECT_THAT(error_of(open_zip("a.zip", zip_of(entries))),
                testing::HasSubstr("past 64 times its size"));
}

TEST(ZipBomb, ManyEntriesThatEachKeepToTheLimitAreRefused) {
    std::vector<ZipEntry> entries{{"0.bmp", Bytes(1'000'000, '\0'), true}};
    const Limits limits{.inflated_bytes = 1'000'000};
    EXPECT_TRUE(open_zip("a.zip", zip_of(entries), limits));
    for (int i = 1; i < 5; ++i) {
        entries.push_back({std::to_string(i) + ".bmp", entries[0].content, true});
    }
    EXPECT_THAT(error_of(open_zip("a.zip", zip_of(entries), limits)),
                testing::ContainsRegex("past 64 times its size.*Limits::inflated_bytes"));
}

TEST(ZipBomb, EntriesThatShareTheirDataCountItEachTime) {
    std::vector<ZipEntry> entries{{"0", Bytes(1'000'000, 'x')}};
    for (int i = 1; i < 1000; ++i) {
        entries.push_back({.name = std::to_string(i), .shares_previous = true});
    }
    EXPECT_THAT(error_of(open_zip("a.zip", zip_of(entries))),
                testing::ContainsRegex("past 64 times its size.*Limits::inflated_bytes"));
}

TEST(ZipBomb, AFalseCountOfEntriesIsRefused) {
    Bytes archive = zip_of({{"a", "text"}});
    archive.replace(archive.size() - 14, 4, "\xFE\xFF\xFE\xFF");
    EXPECT_THAT(error_of(open_zip("a.zip", archive)), testing::HasSubstr("cannot open the zip"));
}

TEST(ZipBomb, ThousandsOfEndsAreRefusedAndAFewAreNot) {
    const Bytes inner = zip_of({{"a", "text"}});
    Bytes archive = zip_of({{"one.zip", inner}, {"two.zip", inner}});
    EXPECT_EQ(or_throw(open_zip("a.zip", archive))->read("two.zip", any_size), inner);
    for (int i = 0; i < 2000; ++i) {
        archive += archive.substr(archive.size() - 22);
    }
    EXPECT_THAT(error_of(open_zip("a.zip", archive)),
                testing::EndsWith("Zip archive inconsistent"));
}

TEST(FolderSource, AFolderThatHasBecomeALinkIsNotReadThrough) {
    const TempFolder folder({{"pack/in/file", "in"}, {"out/file", "out"}});
    const SourcePtr source = or_throw(open_source(folder / "pack"));
    ASSERT_TRUE(source->contains("in/file"));
    std::filesystem::remove_all(folder / "pack/in");
    std::filesystem::create_directory_symlink("../out", folder / "pack/in");
    EXPECT_EQ(error_of(source->read("in/file", any_size)), "no such file");
}

TEST(FolderSource, ALargeFileIsReadInPartsUntilItChanges) {
    const Bytes content = Bytes(5U << 20U, 'x') + "end";
    const TempFolder folder({{"small", "x"}, {"cut", content}, {"edited", content}});
    const SourcePtr source = or_throw(open_source(folder.path()));
    EXPECT_EQ(source->open("small"), nullptr);
    EXPECT_EQ(source->open("none"), nullptr);
    const auto cut = source->open("cut");
    const auto edited = source->open("edited");
    Bytes part(4, '\0');
    ASSERT_TRUE(cut->read(cut->size() - 4, part));
    EXPECT_EQ(part, "xend");

    std::filesystem::resize_file(folder / "cut", 100);
    std::fstream(folder / "edited") << "other";
    // A disk's clock can be too coarse to tell this write from the first.
    std::filesystem::last_write_time(folder / "edited",
                                     std::filesystem::last_write_time(folder / "small") +
                                         std::chrono::seconds(9));
    for (const auto& file : {cut, edited}) {
        EXPECT_THAT(error_of(file->read(200, part)),
                    testing::EndsWith("it changed while it was read"));
    }
}

RC_GTEST_PROP(ZipSource, ADamagedZipNeverGivesOtherContent, (char byte)) {
    const Bytes content = "the same words, the same words, the same words";
    Bytes archive = zip_of({{"a", content, true}});
    archive[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, archive.size()))] = byte;
    const Result<Bytes> read = open_zip("z", archive).and_then([](const SourcePtr& source) {
        return source->read("a", any_size);
    });
    RC_ASSERT(read.value_or(content) == content);
}

TEST(Zip, CutShortAnywhereIsAnError) {
    const Bytes whole = zip({{"a.txt", "text"}});
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const TempFolder folder({{"cut.zip", whole.substr(0, size)}});
        for (const auto& opened :
             {open_zip("cut.zip", whole.substr(0, size)), open_source(folder / "cut.zip")}) {
            EXPECT_EQ(opened ? "opened" : opened.error().pack, "cut.zip") << size;
        }
    }
}

} // namespace
} // namespace cubist::test
