#include "support/fixtures.hpp"
#include "support/outcomes.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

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

/// Writes a megabyte where ten kilobytes fit, and ends the process. `at_limit` handles the signal.
[[noreturn]] void write_past_the_disk(const std::filesystem::path& path, void (*at_limit)(int)) {
    const rlimit room{10'000, 10'000};
    setrlimit(RLIMIT_FSIZE, &room);
    std::signal(SIGXFSZ, at_limit);
    std::fputs(error_of(write_file(path, Bytes(1'000'000, 'x'))).c_str(), stderr);
    std::_Exit(0);
}

TEST(FilesDeathTest, AFullDiskIsAnErrorThatLeavesTheOldFileAndNoOther) {
    const TempFolder folder(FileMap{{"out", "old"}});
    EXPECT_EXIT(write_past_the_disk(folder / "out", SIG_IGN), testing::ExitedWithCode(0),
                "cannot write .*out: File too large");
    EXPECT_EQ(folder.read("out"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(FilesDeathTest, AWriteThatIsKilledHalfWayLeavesTheOldFile) {
    const TempFolder folder(FileMap{{"out", "old"}});
    EXPECT_EXIT(write_past_the_disk(folder / "out", [](int) { std::raise(SIGKILL); }),
                testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(folder.read("out"), "old");
}

TEST(Files, APipeOrDeviceIsNotReplaced) {
    const TempFolder folder;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    EXPECT_THAT(error_of(write_file(folder / "pipe", "x")), EndsWith("pipe: not a regular file"));
    EXPECT_TRUE(std::filesystem::is_fifo(folder / "pipe"));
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
