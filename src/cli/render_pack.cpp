#include "cli/render_pack.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "cli/crowd.hpp"
#include "cli/open_model.hpp"
#include "cli/pack_output.hpp"
#include "cli/progress_bar.hpp"
#include "cli/render_sheet.hpp"
#include "cli/render_shot.hpp"
#include "pipeline/pack_budget.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cubist::cli {
namespace {

/// So many are loaded in parallel, and then share an atlas.
constexpr std::size_t models_per_round = 64;

class IconMaker {
public:
    IconMaker(const RenderCommand& command, const Library& library, glm::ivec2 size)
        : command_(command), library_(library), size_(size), darkroom_(size, true) {}

    std::vector<Result<Image>> make(std::span<const Key> keys) {
        std::vector<LoadOutcome> loaded(keys.size());
        const std::shared_ptr<const LoadSession> session = library_.session();
        parallel_for(session->executor(), keys.size(), [&](std::size_t index) {
            loaded[index] = budget_.load(*session, {keys[index], {.item = command_.model.item}});
        });

        Library round({.executor = library_.options().executor});
        std::vector<Result<Image>> icons;
        for (std::size_t index = 0; index < keys.size(); ++index) {
            problems_.insert(loaded[index].diagnostics.begin(), loaded[index].diagnostics.end());
            icons.push_back(
                guarded([&] { return draw(round, keys[index], or_throw(loaded[index].model)); }));
        }
        return icons;
    }

    /// Those that did not stop a model from loading.
    [[nodiscard]] const std::set<Diagnostic>& problems() const { return problems_; }

private:
    /// The image is empty for a model without a surface.
    Image draw(Library& round, const Key& key, const ModelPtr& model) {
        Scene scene(round);
        const Transform transform = display_transform(*model, command_.display);
        const Instance instance = or_throw(scene.create_instance(model, transform));
        or_throw(scene.add_to_renderer(instance, darkroom_.backend()));
        or_throw(scene.advance(command_.model.time));
        std::vector<glm::vec3> points;
        add_points(*model, or_throw(scene.pose(instance)), transform, points);
        if (points.empty()) {
            return {};
        }
        darkroom_.draw(scene,
                       frame_model(command_, size_, *model, usual_view(library_, key), points));
        return darkroom_.read();
    }

    const RenderCommand& command_;
    const Library& library_;
    glm::ivec2 size_;
    Darkroom darkroom_;
    PackBudget budget_{library_.options().limits};
    std::set<Diagnostic> problems_;
};

struct Tally {
    std::size_t drawn = 0;
    std::size_t empty = 0;
    std::vector<Diagnostic> failures;
};

struct Icon {
    Key key;
    Image image;
};

Tally draw_all(IconMaker& maker, std::span<const Key> keys,
               FunctionRef<void(std::span<Icon>)> keep) {
    Tally tally;
    ProgressBar bar;
    for (std::size_t first = 0; first < keys.size(); first += models_per_round) {
        bar.show({"Drawing", first, keys.size()});
        const auto round = keys.subspan(first, std::min(models_per_round, keys.size() - first));
        std::vector<Result<Image>> icons = maker.make(round);
        std::vector<Icon> drawn;
        for (std::size_t index = 0; index < round.size(); ++index) {
            if (Result<Image>& icon = icons[index]; !icon) {
                Diagnostic& failure = tally.failures.emplace_back(icon.error());
                failure.file = failure.file.empty() ? round[index] : failure.file;
            } else if (icon->pixels.empty()) {
                ++tally.empty;
            } else {
                drawn.push_back({round[index], std::move(*icon)});
            }
        }
        keep(drawn);
        tally.drawn += drawn.size();
    }
    return tally;
}

} // namespace

bool is_pack(const std::string& path) {
    const auto ends_in = [&path](std::string_view suffix) {
        return ends_with_ignoring_case(path, suffix);
    };
    return std::filesystem::is_directory(path) ||
           (std::filesystem::is_regular_file(path) && !ends_in(".mmd.zip") &&
            (ends_in(".zip") || ends_in(".jar") || ends_in(".mcpack") || ends_in(".mcaddon")));
}

int render_pack(const RenderCommand& command) {
    PackArguments packs = command.model.packs;
    packs.paths.emplace_back(command.model.model);
    const std::unique_ptr<Library> library = open_packs(packs);
    packs.format = library->session()->packs().pack_format();
    const std::vector<Key> keys =
        or_throw(open_packs({{command.model.model}, packs.format})->available_models());
    if (keys.empty()) {
        fail(fmt::format("{} has no models", printable(command.model.model)));
    }

    const bool is_crowded_sheet = !command.writes_folder && keys.size() > 1024;
    const glm::ivec2 size = command.size.value_or(glm::ivec2(is_crowded_sheet ? 64 : 128));
    std::optional<ContactSheet> sheet;
    const PackInputs inputs(library->session(), packs.paths);
    if (!command.writes_folder) {
        inputs.refuse(command.output);
        sheet.emplace(size, keys.size());
    }
    IconMaker maker(command, *library, size);
    const Tally tally = draw_all(maker, keys, [&](std::span<Icon> icons) {
        if (sheet) {
            for (Icon& icon : icons) {
                sheet->add(icon.key.stem(), std::move(icon.image));
            }
            return;
        }
        parallel_for(library->executor(), icons.size(), [&](std::size_t index) {
            const std::filesystem::path file = icon_path(command.output, icons[index].key);
            inputs.refuse(file);
            write_png(file, icons[index].image);
        });
    });
    if (sheet && tally.drawn > 0) {
        write_png(command.output, sheet->finish());
    }

    std::ranges::for_each(maker.problems(), print_warning);
    for (const Diagnostic& failure : tally.failures) {
        fmt::print(stderr, "error: {}\n", failure.str());
    }
    fmt::print("{} drawn, {} without a surface, {} failed\n", tally.drawn, tally.empty,
               tally.failures.size());
    return tally.failures.empty() && tally.drawn > 0 ? 0 : exit_failure;
}

} // namespace cubist::cli
