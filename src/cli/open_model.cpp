#include "cli/open_model.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace cubist::cli {
namespace {

Key key_for(const std::string& file_or_key, Library& library) {
    const std::size_t archive_end = lowercase(file_or_key).find(".zip/");
    const std::string file =
        file_or_key.substr(0, archive_end == std::string::npos ? archive_end : archive_end + 4);
    if (std::filesystem::is_directory(file)) {
        fail(file + " is a folder: name one model in it, or run `cubist check` on a pack");
    }
    const bool is_key =
        !std::filesystem::exists(file) &&
        (file.find(':') != std::string::npos || library.session()->packs().contains(file_or_key));
    return is_key ? file_or_key
                  : or_throw(library.add_file(file)).str() + file_or_key.substr(file.size());
}

} // namespace

std::unique_ptr<Library> open_packs(const PackArguments& packs) {
    auto library = std::make_unique<Library>(
        LibraryOptions{.scan = Scan::nothing, .pack_format = packs.format});
    for (const std::filesystem::path& path : packs.paths) {
        library->add_pack(path);
    }
    for (const Diagnostic& problem : library->reload().diagnostics) {
        if (problem.severity == Severity::error) {
            throw Failure(problem);
        }
        print_warning(problem);
    }
    return library;
}

ModelRequest request_for(const ModelArguments& arguments, Library& library) {
    ModelOptions options{.geometry = arguments.geometry,
                         .state = arguments.state,
                         .neighbors = arguments.neighbors,
                         .item = arguments.item};
    if (!arguments.texture.empty()) {
        options.texture = key_for(arguments.texture, library);
    }
    for (const std::string& file : arguments.animations) {
        options.animations.push_back(key_for(file, library));
    }
    // Last, so that the model's own pack lies on top.
    return {key_for(arguments.model, library), std::move(options)};
}

std::shared_ptr<const Clip> chosen_clip(const ModelArguments& arguments, const Model& model) {
    if (arguments.animation.empty()) {
        return nullptr;
    }
    std::shared_ptr<const Clip> clip = model.find_clip(arguments.animation);
    if (!clip) {
        std::string names;
        for (const auto& known : model.animations.clips) {
            names += (names.empty() ? "" : ", ") + known->name;
        }
        fail(fmt::format(R"({} has no clip "{}"; it has {})", arguments.model, arguments.animation,
                         names.empty() ? "none" : names));
    }
    return clip;
}

void print_warning(const Diagnostic& problem) {
    fmt::print(stderr, "warning: {}\n", problem.str());
}

OpenModel::OpenModel(const ModelArguments& arguments)
    : library(open_packs(arguments.packs)), request(request_for(arguments, *library)) {
    Result<ModelPtr> loaded = library->load(request);
    if (!loaded && arguments.packs.paths.empty() && request.key == Key(arguments.model) &&
        !library->session()->packs().contains(request.key)) {
        loaded.error().message = "no such file; a key needs its pack, which --pack gives";
    }
    std::ranges::for_each(library->diagnostics(request), print_warning);
    model = or_throw(loaded);
    clip = chosen_clip(arguments, *model);
}

void refuse_input(const Library& library, const ModelRequest& model,
                  const std::filesystem::path& output) {
    if (!std::filesystem::exists(output)) {
        return;
    }
    for (const std::filesystem::path& input : library.files(model)) {
        if (std::error_code ignored; std::filesystem::equivalent(input, output, ignored)) {
            fail(fmt::format("will not write over {}, which the model is made from",
                             output.string()));
        }
    }
}

} // namespace cubist::cli
