#include "base/failure.hpp"
#include "cli/commands.hpp"

#include <cstdio>

#ifndef CUBIST_WITH_GL
int cubist::cli::run(const RenderCommand&) { fail("this cubist was built without OpenGL"); }
#endif

#ifndef CUBIST_WITH_GEYSER
int cubist::cli::run(const ConvertCommand&) { fail("this cubist was built without the converter"); }
#endif

int main(int argc, char** argv) {
    using namespace cubist;
    const Result<int> status = guarded([&] {
        const int result = std::visit([](const auto& command) { return cli::run(command); },
                                      cli::parse_command(argc, argv));
        if (std::fflush(stdout) != 0) {
            fail("cannot write to standard output");
        }
        return result;
    });
    if (!status) {
        std::fprintf(stderr, "error: %s\n", status.error().str().c_str());
    }
    return status.value_or(cli::exit_failure);
}
