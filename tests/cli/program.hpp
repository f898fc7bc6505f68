#pragma once

#include "support/fixtures.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdio>
#include <string>

namespace cubist::test {

struct Printed {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs the real program in a folder. A shell reads `arguments`, and runs `before` first.
inline Printed run_cubist(const TempFolder& folder, std::string_view arguments,
                          std::string_view before = "") {
    const TempFolder streams;
    const std::string line = fmt::format(
        "cd '{0}' || exit 99; {1} '{2}' >'{4}/out' 2>'{4}/err' {3}", folder.path().string(), before,
        CUBIST_PROGRAM, arguments, streams.path().string());
    const int status = pclose(popen(line.c_str(), "r"));
    return {WEXITSTATUS(status), streams.read("out"), streams.read("err")};
}

} // namespace cubist::test
