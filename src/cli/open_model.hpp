#pragma once

#include "cli/arguments.hpp"
#include "cubist/pipeline/library.hpp"

#include <memory>

// These throw a `Failure`.

namespace cubist::cli {

/// A library of the packs, which ignores their proxy files. A pack that does not open is an error.
[[nodiscard]] std::unique_ptr<Library> open_packs(const PackArguments& packs);

/// Makes the files that the arguments name loadable.
[[nodiscard]] ModelRequest request_for(const ModelArguments& arguments, Library& library);

/// The clip that `--animation` names, or null without it.
[[nodiscard]] std::shared_ptr<const Clip> chosen_clip(const ModelArguments& arguments,
                                                      const Model& model);

/// Fails if the model was made from that file. Call it before writing one.
void refuse_input(const Library& library, const ModelRequest& model,
                  const std::filesystem::path& output);

/// Prints a problem that does not stop the command on standard error.
void print_warning(const Diagnostic& problem);

/// The model that a command line names. Opening it prints its problems.
struct OpenModel {
    explicit OpenModel(const ModelArguments& arguments);

    std::unique_ptr<Library> library;
    ModelRequest request;
    ModelPtr model;
    std::shared_ptr<const Clip> clip;
};

} // namespace cubist::cli
