#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cubist::test {

/// A program that runs until it ends or the object does.
class Process {
public:
    /// It sees that X display, or none if it is empty.
    explicit Process(std::vector<std::string> command, const std::string& display = {},
                     const std::filesystem::path& folder = ".");
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Waits for the next line of its standard output. Empty at the end.
    [[nodiscard]] std::string read_line() const;

    /// Its exit status, or -1 if a signal ended it.
    int wait();

private:
    int id_ = 0;
    int output_ = -1;
};

} // namespace cubist::test
