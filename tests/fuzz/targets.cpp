#include "fuzz/targets.hpp"

#include "base/failure.hpp"
#include "base/hash.hpp"
#include "cubist/blocks/mesher.hpp"
#include "cubist/geyser/convert.hpp"
#include "cubist/molang/function.hpp"
#include "fuzz/exercise.hpp"
#include "support/fixtures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace cubist::fuzz {
namespace {

constexpr Limits small_limits{.file_bytes = 1U << 20U,
                              .inflated_bytes = 1U << 20U,
                              .archive_entries = 256,
                              .nesting = 48,
                              .json_values = 50'000,
                              .image_pixels = std::size_t{256} * 256,
                              .model_pixels = std::size_t{512} * 512,
                              .vertices = 20'000,
                              .triangles = 20'000,
                              .polygon_corners = 200,
                              .bones = 200,
                              .keyframes = 2'000,
                              .list_entries = 1'000,
                              .load_steps = 200'000,
                              .references = 16,
                              .molang_steps = 2'000,
                              .ik_iterations = 100,
                              .rigid_bodies = 32};

/// A library over an input, and what has come of it.
struct Trial {
    explicit Trial(const Bundle& input, Scan scan = Scan::nothing)
        : hash(hash_bytes(bundled(input))),
          library({.limits = small_limits,
                   .scan = scan,
                   .keep_pixels = hash % 15 != 0,
                   .executor = make_thread_pool(1),
                   .log = [this](const Diagnostic& found) { outcome.problems.push_back(found); }}) {
        library.add_pack(make_memory_source("input", files_of(input)));
        library.reload();
    }

    [[nodiscard]] std::vector<Key> models() const {
        return library.available_models().value_or(std::vector<Key>());
    }

    void use(const Result<ModelPtr>& model) {
        if (!model) {
            outcome.problems.push_back(model.error());
        } else if (++outcome.products <= models_to_exercise) {
            exercise(library, *model, hash % 64 == 0);
        }
    }

    static constexpr std::size_t models_to_exercise = 2;
    /// Chooses the few inputs that load without pixels, and those whose long clips are exported.
    std::uint64_t hash;
    Outcome outcome;
    Library library;
};

Outcome load_models(const Bundle& input) {
    Trial trial(input);
    for (const Key& key : trial.models()) {
        trial.use(trial.library.load(key));
    }
    return trial.outcome;
}

Outcome load_with_animations(const Bundle& input) {
    Trial trial(input);
    ModelOptions options;
    for (const Key& key : trial.library.session()->packs().list()) {
        if (trial.library.pipelines().is_animations(key)) {
            options.animations.push_back(key);
        }
    }
    for (const Key& key : trial.models()) {
        trial.use(trial.library.load({key, options}));
    }
    return trial.outcome;
}

/// Each property has the value at that place among those that the file names.
Properties state_of(const LoadSession& session, const Key& file, std::size_t choice) {
    Properties state;
    for (const auto& [name, values] :
         blocks::state_values(session, file).value_or(blocks::StateValues())) {
        state[name] = values.empty() ? "" : values[choice++ % values.size()];
    }
    return state;
}

Result<ModelPtr> mesh_blocks(const Trial& trial) {
    blocks::Mesher mesher = trial.library.make_mesher();
    std::vector<blocks::BlockId> ids{blocks::air};
    for (const Key& file : trial.library.session()->packs().list("blockstates/")) {
        const Key block(file.name_space(), file.stem());
        ids.push_back(mesher.add({block}));
        ids.push_back(mesher.add({block, state_of(*trial.library.session(), file, 1)}));
    }
    return mesher.mesh({.origin = {1, 1, 1}, .size = {3, 2, 1}}, [&ids](glm::ivec3 at) {
        return ids[static_cast<std::size_t>(at.x / 2 + at.y + 3 * at.z) % ids.size()];
    });
}

Outcome load_blocks(const Bundle& input) {
    Trial trial(input);
    // A mesh comes from no one file, so its errors name none.
    if (const Result<ModelPtr> mesh = mesh_blocks(trial)) {
        trial.use(mesh);
    }
    ModelOptions options{.item = {{"using_item", "true"},
                                  {"custom_model_data", "7"},
                                  {"damage", "30"},
                                  {"max_damage", "59"},
                                  {"display_context", "gui"},
                                  {"dye", "FF8800"}}};
    options.neighbors.add(Direction::up);
    options.neighbors.add(Direction::west);
    for (const Key& key : trial.models()) {
        trial.use(trial.library.load(key));
        if (key.path().starts_with("blockstates/")) {
            options.state = state_of(*trial.library.session(), key, 0);
        }
        trial.use(trial.library.load({key, options}));
    }
    return trial.outcome;
}

Outcome scan_by_proxy(const Bundle& input) {
    Trial trial(input, Scan::proxy);
    for (const Key& key : trial.models()) {
        const Result<ModelPtr> model = trial.library.model(key);
        if (model) {
            ++trial.outcome.products;
        } else if (model.error().message.empty()) {
            trial.outcome.problems.push_back(model.error());
        }
    }
    return trial.outcome;
}

class SummingHost final : public molang::Host {
public:
    float query(molang::Slot slot, std::span<const float> arguments) override {
        return slot % 2 == 0 ? molang::unset
                             : std::accumulate(arguments.begin(), arguments.end(), 1.0F);
    }
};

void evaluate(const molang::Program& program) {
    molang::Symbols symbols;
    const molang::Function function(program, symbols);
    SummingHost host;
    for (const float value : {molang::unset, 0.75F, -3e38F}) {
        std::vector<float> slots(symbols.names().size(), value);
        molang::Context context{.slots = slots, .host = &host, .self = 2};
        if (!std::isfinite(function(context))) {
            fail("an expression's value is not finite");
        }
    }
}

Outcome run_molang(const Bundle& input) {
    const molang::Definitions definitions{.constants = {{"texture.default", 1}},
                                          .arrays = {{"array.skins", {3, 1, 2}}}};
    Outcome outcome;
    for (const Entry& entry : input) {
        const auto program = molang::Program::compile(entry.content, small_limits, definitions);
        if (program) {
            evaluate(*program);
            ++outcome.products;
        } else {
            outcome.problems.push_back({.pack = "input", .message = program.error().message});
        }
    }
    return outcome;
}

Outcome convert_pack(const Bundle& input) {
    const test::TempFolder folder({{"input.zip", test::zip(files_of(input))}});
    const bool is_old =
        std::ranges::any_of(input, [](const Entry& entry) { return entry.path == "mappings-1"; });
    const Result<geyser::Report> report = geyser::convert(
        {.pack = folder / "input.zip",
         .output = folder / "output",
         .base_items = {"minecraft:paper"},
         .mappings = is_old ? geyser::MappingsFormat::v1 : geyser::MappingsFormat::v2,
         .limits = small_limits,
         .executor = make_thread_pool(1)});
    Outcome outcome = report
                          ? Outcome{report->items.size() + report->blocks.size(), report->problems}
                          : Outcome{0, {report.error()}};
    // What names no file is about the one pack that there is.
    for (Diagnostic& problem : outcome.problems) {
        problem.pack = "input.zip";
    }
    return outcome;
}

// Targets that share a function differ in their seeds.
constexpr auto all_targets = std::to_array<Target>({{"bbmodel", load_models},
                                                    {"bedrock", load_models},
                                                    {"java", load_models},
                                                    {"obj", load_models},
                                                    {"gltf", load_models},
                                                    {"pmx", load_models},
                                                    {"vmd", load_with_animations},
                                                    {"animation", load_with_animations},
                                                    {"molang", run_molang},
                                                    {"blocks", load_blocks},
                                                    {"proxy", scan_by_proxy},
                                                    {"converter", convert_pack}});

/// The standard library's own words mean that a check is missing.
bool is_explained(const Diagnostic& problem) {
    const std::string_view message = problem.message;
    // In full, because a message may start with a name that the fuzzer has learnt.
    const bool is_internal =
        !message.ends_with("no such file") &&
        std::ranges::any_of(
            std::array{"vector::_M_", "vector::reserve", "basic_string::", "basic_string: ",
                       "basic_string_view::", "map::at", "_Map_base::at", "bad optional access",
                       "std::bad_", "std::get: ", "cannot create std::", "out of memory"},
            [message](std::string_view words) { return message.starts_with(words); });
    return !message.empty() && !is_internal && !(problem.file.empty() && problem.pack.empty());
}

} // namespace

std::optional<Diagnostic> Outcome::unexplained() const {
    const auto found = std::ranges::find_if_not(problems, is_explained);
    return found == problems.end() ? std::nullopt : std::optional(*found);
}

std::span<const Target> targets() { return all_targets; }

} // namespace cubist::fuzz
