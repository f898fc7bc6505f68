#include "base/failure.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/open_model.hpp"
#include "cubist/animation/clip_sampler.hpp"
#include "cubist/writers/glb.hpp"
#include "cubist/writers/obj.hpp"

namespace cubist::cli {
namespace {

void export_obj(const OpenModel& open, const ExportCommand& command) {
    const Pose pose = ClipSampler(open.model, open.clip).at(command.model.time);
    const std::string stem = command.output.stem().string();
    for (const auto& [name, bytes] :
         or_throw(write_obj(*open.model, pose.view(), stem, *open.library->executor()))) {
        const bool is_main = name == stem + ".obj";
        or_throw(write_file(is_main ? command.output : command.output.parent_path() / name, bytes));
    }
}

void export_glb(const OpenModel& open, const ExportCommand& command) {
    if (open.clip) {
        print_warning({.severity = Severity::warning,
                       .message = "a GLB holds every clip, so --animation has no effect"});
    }
    or_throw(
        write_file(command.output, or_throw(write_glb(open.model, *open.library->executor()))));
}

} // namespace

int run(const ExportCommand& command) {
    std::error_code ignored;
    if (std::filesystem::equivalent(command.model.model, command.output, ignored)) {
        fail("the output would replace the model itself");
    }
    const bool is_glb = ends_with_ignoring_case(command.output.string(), ".glb");
    (is_glb ? export_glb : export_obj)(OpenModel(command.model), command);
    return 0;
}

} // namespace cubist::cli
