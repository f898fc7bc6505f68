#include "state/shared.hpp"

#include "base/failure.hpp"
#include "cli/open_model.hpp"

namespace viewer {

cubist::Result<cubist::ModelRequest> make_request(const cubist::cli::ModelArguments& arguments,
                                                  cubist::Library& library) {
    return cubist::guarded([&] { return cubist::cli::request_for(arguments, library); });
}

cubist::Result<void> require_clip(const cubist::cli::ModelArguments& arguments,
                                  const cubist::Model& model) {
    return cubist::guarded([&] { std::ignore = cubist::cli::chosen_clip(arguments, model); });
}

cubist::Result<cubist::cli::Crowd>
place_crowd(cubist::Scene& scene, const cubist::ModelRequest& model, std::size_t count) {
    return cubist::guarded([&] { return cubist::cli::make_crowd(scene, model, nullptr, count); });
}

cubist::Result<void> allow_output(const cubist::Library& library, const cubist::ModelRequest& model,
                                  const std::filesystem::path& file) {
    return cubist::guarded([&] { cubist::cli::refuse_input(library, model, file); });
}

} // namespace viewer
