#include "base/failure.hpp"
#include "cli/commands.hpp"
#include "cli/json_output.hpp"
#include "cubist/loading/load_context.hpp"
#include "cubist/pipeline/library.hpp"
#include "pipeline/pack_budget.hpp"
#include "resource/model_proxy.hpp"
#include "resource/pack_layout.hpp"

#include <algorithm>
#include <set>

namespace cubist::cli {
namespace {

/// The files that their names show to be animations. No model need name them.
std::vector<Key> animation_files(Library& library) {
    std::vector<Key> keys = library.session()->packs().list();
    std::erase_if(keys, [&](const Key& key) { return !library.pipelines().is_animations(key); });
    return keys;
}

/// Each problem once. No model is kept, but the session keeps their images.
std::vector<Diagnostic> problems_of(const LoadSession& session, const std::vector<Key>& keys,
                                    const std::vector<Key>& animations) {
    std::vector<std::vector<Diagnostic>> by_model(keys.size());
    PackBudget budget(session.limits());
    parallel_for(session.executor(), keys.size(), [&](std::size_t index) {
        LoadOutcome outcome = budget.load(session, keys[index]);
        by_model[index] = std::move(outcome.diagnostics);
        if (!outcome.model) {
            by_model[index].push_back(outcome.model.error());
        }
    });
    for (const Key& file : animations) {
        LoadContext context(session, file);
        context.load_animations(file).or_else(
            [&](const Diagnostic& problem) { context.report(problem); });
        by_model.push_back(context.diagnostics());
    }
    std::set<Diagnostic> problems;
    for (const std::vector<Diagnostic>& found : by_model) {
        problems.insert(found.begin(), found.end());
    }
    return {problems.begin(), problems.end()};
}

SourcePtr open_pack(const std::filesystem::path& path) {
    if (std::filesystem::is_regular_file(path) &&
        PipelineRegistry::built_in().resolve(Key("file", path.filename().string())) != nullptr) {
        throw Failure({.pack = path.string(),
                       .message = "this is a model, not a pack; `cubist info` lists its problems"});
    }
    SourcePtr source = or_throw(open_source(path));
    const PackLayout layout = find_layout(*source);
    if (!layout.is_pack) {
        throw Failure({.pack = path.string(), .message = std::string(not_a_pack)});
    }
    // A Java namespace's folder has the look of a Bedrock pack, and would be read as one.
    const std::filesystem::path root = std::filesystem::canonical(path) / layout.root / ".";
    if (layout.is_bedrock && !source->contains(layout.root + "manifest.json") &&
        root.parent_path().parent_path().filename() == "assets") {
        throw Failure({.pack = path.string(),
                       .message = "this is a part of a pack; give the folder that holds `assets`"});
    }
    return source;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace

int run(const CheckCommand& command) {
    LibraryOptions options{.scan = Scan::nothing, .pack_format = command.beneath.format};
    Library all(options);
    for (const std::filesystem::path& path : command.beneath.paths) {
        all.add_pack(open_pack(path));
    }
    options.pack_format =
        command.beneath.paths.empty() ? options.pack_format : all.session()->packs().pack_format();
    Library checked(options);
    for (const std::filesystem::path& path : command.packs) {
        const SourcePtr pack = open_pack(path);
        checked.add_pack(pack);
        all.add_pack(pack);
    }

    std::vector<Diagnostic> problems = checked.reload().diagnostics;
    const std::vector<Key> keys = or_throw(checked.available_models());
    const std::shared_ptr<const LoadSession> session =
        (command.beneath.paths.empty() ? checked : all).session();
    std::ranges::copy(checked.session()->packs().listing_errors(), std::back_inserter(problems));
    const ModelProxy proxy(checked.session()->packs(), session->packs().list(), options.limits,
                           problems);
    std::ranges::move(problems_of(*session, keys, animation_files(checked)),
                      std::back_inserter(problems));

    const std::size_t errors = std::ranges::count(problems, Severity::error, &Diagnostic::severity);
    if (command.json) {
        print_json({{"models", keys.size()},
                    {"errors", errors},
                    {"warnings", problems.size() - errors},
                    {"diagnostics", as_json(problems)}});
    } else {
        for (const Diagnostic& problem : problems) {
            fmt::print("{}: {}\n", name_of(problem.severity), problem.str());
        }
        fmt::print("{}, {}, {}\n", counted(keys.size(), "model"), counted(errors, "error"),
                   counted(problems.size() - errors, "warning"));
    }
    return errors > 0 ? exit_failure : 0;
}

} // namespace cubist::cli
