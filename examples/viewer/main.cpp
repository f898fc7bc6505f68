#include "cubist/gl/headless.hpp"
#include "state/shared.hpp"
#include "ui/app.hpp"

#include <fmt/core.h>

namespace viewer {
namespace {

using Arguments = cubist::cli::ViewerArguments;
using Use = cubist::FunctionRef<cubist::Result<void>(Studio&, Viewer&)>;

/// Sets up what the arguments ask for in the current context, and hands it to `use`.
cubist::Result<void> with_viewer(const Arguments& arguments, cubist::gl::ProcedureLoader load,
                                 Use use) {
    return cubist::gl::Renderer::create(load).and_then([&](cubist::gl::Renderer renderer) {
        Studio studio(load, std::move(renderer));
        Viewer viewer(studio.backend());
        viewer.set_aspect(static_cast<float>(arguments.size.x) /
                          static_cast<float>(arguments.size.y));
        return viewer.start(arguments).and_then([&] {
            viewer.run_for(arguments.model.time);
            return use(studio, viewer);
        });
    });
}

cubist::Result<void> write_picture(const Arguments& arguments, const std::filesystem::path& file) {
    const auto photograph = [&](Studio& studio, Viewer& viewer) -> cubist::Result<void> {
        if (const Subject* subject = viewer.subject()) {
            if (!subject->cast().model) {
                return cubist::Error(subject->problems().front());
            }
            if (auto allowed =
                    allow_output(subject->cast().scene.library(), subject->request(), file);
                !allowed) {
                return allowed;
            }
        }
        for (const cubist::Diagnostic& problem : viewer.problems()) {
            fmt::print(stderr, "warning: {}\n", problem.str());
        }
        return studio.photograph(viewer, arguments.size, file);
    };
    return cubist::gl::HeadlessContext::create()
        .and_then([&](const cubist::gl::HeadlessContext&) {
            return with_viewer(arguments, cubist::gl::HeadlessContext::load, photograph);
        })
        .map([&] { fmt::print("{}\n", file.string()); });
}

cubist::Result<void> run(const Arguments& arguments) {
    if (!arguments.output.empty()) {
        return write_picture(arguments, arguments.output);
    }
    const cubist::Result<std::unique_ptr<Window>> window = Window::open(arguments.size);
    if (!window) {
        fmt::print(stderr, "There is no window ({}), so this is a picture.\n",
                   window.error().str());
        return write_picture(arguments, unused_picture_path());
    }
    return with_viewer(arguments, Window::load, [&](Studio& studio, Viewer& viewer) {
        viewer.settings().paused = arguments.model.time > 0;
        App(**window, studio, viewer).run();
        return cubist::Result<void>();
    });
}

} // namespace
} // namespace viewer

int main(int argc, char** argv) try {
    const auto parsed = cubist::cli::parse_viewer_arguments(argc, argv);
    if (const auto* exit = std::get_if<cubist::cli::Exit>(&parsed)) {
        return exit->status;
    }
    const cubist::Result<void> outcome = viewer::run(std::get<viewer::Arguments>(parsed));
    if (!outcome) {
        fmt::print(stderr, "error: {}\n", outcome.error().str());
    }
    return outcome ? 0 : cubist::cli::exit_failure;
} catch (const std::exception& problem) {
    std::fprintf(stderr, "error: %s\n", problem.what());
    return cubist::cli::exit_failure;
}
