#include "base/failure.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/open_model.hpp"
#include "cubist/animation/clip_sampler.hpp"
#include "cubist/writers/glb.hpp"
#include "cubist/writers/obj.hpp"

#include <fmt/core.h>

namespace cubist::cli {
namespace {

/// The user named only the `.obj`, so a material file of theirs that lies beside it must stay.
void refuse_foreign_materials(const std::filesystem::path& file) {
    if (file.extension() == ".mtl" && std::filesystem::exists(file) &&
        !read_file(file, Limits().file_bytes).value_or("").starts_with(mtl_signature)) {
        fail(fmt::format("will not write over {}, which cubist did not write; remove it, or choose "
                         "another output",
                         file.string()));
    }
}

void export_obj(const OpenModel& open, const ExportCommand& command) {
    const Pose pose = or_throw(ClipSampler(open.model, open.clip).at(command.model.time));
    const std::string stem = command.output.stem().string();
    FileMap beside = or_throw(write_obj(open.model, pose.view(), stem, open.library->executor()));
    const Bytes geometry = std::move(beside.extract(stem + ".obj").mapped());

    const std::filesystem::path folder = command.output.parent_path();
    for (const auto& [name, bytes] : beside) {
        refuse_input(*open.library, open.request, folder / name);
        refuse_foreign_materials(folder / name);
    }
    for (const auto& [name, bytes] : beside) {
        or_throw(write_file(folder / name, bytes));
    }
    // Last, so that it never names a file that is not there.
    or_throw(write_file(command.output, geometry));
}

void export_glb(const OpenModel& open, const ExportCommand& command) {
    if (open.clip) {
        print_warning({.severity = Severity::warning,
                       .message = "a GLB holds every clip, so --animation has no effect"});
    }
    or_throw(write_file(command.output, or_throw(write_glb(open.model, open.library->executor()))));
}

} // namespace

int run(const ExportCommand& command) {
    const OpenModel open(command.model);
    refuse_input(*open.library, open.request, command.output);
    const bool is_glb = ends_with_ignoring_case(command.output.string(), ".glb");
    (is_glb ? export_glb : export_obj)(open, command);
    return 0;
}

} // namespace cubist::cli
