#pragma once

#include "cli/arguments.hpp"
#include "cli/crowd.hpp"

// What the viewer shares with the `cubist` command, with errors as values.

namespace viewer {

/// Makes the files that the arguments name loadable.
[[nodiscard]] cubist::Result<cubist::ModelRequest>
make_request(const cubist::cli::ModelArguments& arguments, cubist::Library& library);

/// Fails, naming the clips that there are, if the model lacks the one that `--animation` names.
[[nodiscard]] cubist::Result<void> require_clip(const cubist::cli::ModelArguments& arguments,
                                                const cubist::Model& model);

/// Fails if the model was made from that file.
[[nodiscard]] cubist::Result<void> allow_output(const cubist::Library& library,
                                                const cubist::ModelRequest& model,
                                                const std::filesystem::path& file);

/// Instances on a square grid about the origin.
[[nodiscard]] cubist::Result<cubist::cli::Crowd>
place_crowd(cubist::Scene& scene, const cubist::ModelRequest& model, std::size_t count);

} // namespace viewer
