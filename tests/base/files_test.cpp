#include "support/fixtures.hpp"
#include "support/outcomes.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>

namespace cubist::test {
namespace {

using testing::EndsWith;

TEST(Files, AreWrittenIntoNewFoldersAndReplacedWhole) {
    const TempFolder folder;
    ASSERT_TRUE(write_file(folder / "a/b.txt", "a long first version"));
    ASSERT_TRUE(write_file(folder / "a/b.txt", "second"));
    EXPECT_EQ(folder.read("a/b.txt"), "second");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "a"), {}), 1);
}

TEST(Files, AFailedWriteLeavesNoDraft) {
    const TempFolder folder(FileMap{{"taken/inside", ""}});
    EXPECT_THAT(error_of(write_file(folder / "taken", "x")), testing::StartsWith("cannot write "));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, WritingReplacesALinkAndNotItsTarget) {
    const TempFolder folder(FileMap{{"target", "kept"}});
    std::filesystem::create_symlink(folder / "target", folder / "link");
    ASSERT_TRUE(write_file(folder / "link", "new"));
    EXPECT_EQ(folder.read("target"), "kept");
}

TEST(Files, OnlyRegularOnesWithinTheLimitAreRead) {
    const TempFolder folder(FileMap{{"five", "12345"}});
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    EXPECT_EQ(read_file(folder / "five", 5), "12345");
    EXPECT_EQ(error_of(read_file(folder / "five", 4)),
              "5 bytes pass the limit of 4 (Limits::file_bytes)");
    EXPECT_THAT(error_of(read_file(folder / "pipe", 9)), EndsWith("pipe: not a regular file"));
    EXPECT_THAT(error_of(read_file(folder.path(), 9)), EndsWith(": not a regular file"));
    EXPECT_THAT(error_of(read_file(folder / "none", 9)), EndsWith("No such file or directory"));
}

} // namespace
} // namespace cubist::test
