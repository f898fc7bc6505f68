#include "cli/arguments.hpp"

#include "base/text.hpp"

#include <CLI/CLI.hpp>

namespace cubist::cli {
namespace {

/// Adds an option whose text `parse` turns into a value, or into nothing if it is not `expected`.
template <class Value, class Parse>
CLI::Option* add_parsed(CLI::App& app, const std::string& name, Value& value, Parse parse,
                        const std::string& expected, const std::string& description) {
    const auto assign = [=, &value](const std::string& text) {
        const auto parsed = parse(text);
        if (!parsed) {
            throw CLI::ValidationError(name, "expected " + expected + ", not " + printable(text));
        }
        value = *parsed;
    };
    return app.add_option_function<std::string>(name, assign, description)->type_name(expected);
}

std::optional<Properties> parse_properties(std::string_view text) {
    Properties properties;
    for (const std::string_view pair : split(text, ',')) {
        const std::size_t equals = pair.find('=');
        if (equals == std::string_view::npos) {
            return std::nullopt;
        }
        properties[std::string(trimmed(pair.substr(0, equals)))] = trimmed(pair.substr(equals + 1));
    }
    return properties;
}

std::optional<Neighbors> parse_neighbors(std::string_view text) {
    Neighbors neighbors;
    for (const std::string_view name : split(text, ',')) {
        const std::optional<Direction> side = direction_named(trimmed(name));
        if (!side) {
            return std::nullopt;
        }
        neighbors.add(*side);
    }
    return neighbors;
}

std::optional<glm::dvec2> parse_pair(std::string_view text, char separator) {
    const std::vector<std::string_view> parts = split(text, separator);
    const std::optional<double> first = parts.size() == 2 ? parse_number(parts[0]) : std::nullopt;
    const std::optional<double> second = first ? parse_number(parts[1]) : std::nullopt;
    return second ? std::optional(glm::dvec2(*first, *second)) : std::nullopt;
}

std::optional<glm::ivec2> parse_size(std::string_view text) {
    constexpr double longest_side = 16'384;
    const std::optional<glm::dvec2> size = parse_pair(lowercase(text), 'x');
    return size && *size == glm::clamp(glm::floor(*size), 1.0, longest_side)
               ? std::optional(glm::ivec2(*size))
               : std::nullopt;
}

std::optional<View> parse_view(std::string_view text) {
    const std::map<std::string, glm::vec2> named{{"front", {0, 0}}, {"back", {180, 0}},
                                                 {"left", {90, 0}}, {"right", {-90, 0}},
                                                 {"top", {0, 90}},  {"bottom", {0, -90}}};
    if (const auto side = named.find(lowercase(text)); side != named.end()) {
        return View{side->second, true};
    }
    const std::optional<glm::dvec2> angles = parse_pair(text, ',');
    return angles && std::abs(angles->x) <= 360 && std::abs(angles->y) <= 90
               ? std::optional(View{*angles})
               : std::nullopt;
}

std::optional<bool> parse_is_orthographic(std::string_view text) {
    const bool is_orthographic = equal_ignoring_case(text, "orthographic");
    return is_orthographic || equal_ignoring_case(text, "perspective")
               ? std::optional(is_orthographic)
               : std::nullopt;
}

std::optional<double> parse_fps(std::string_view text) {
    const std::optional<double> fps = parse_number(text);
    return fps && *fps >= 0.001 && *fps <= 1000 ? fps : std::nullopt;
}

std::optional<double> parse_time(std::string_view text) {
    const std::optional<double> seconds = parse_number(text);
    return seconds && *seconds >= 0 ? seconds : std::nullopt;
}

std::optional<std::map<std::string, float>> parse_variables(const std::string& text) {
    std::map<std::string, float> variables;
    for (const std::string_view pair : split(text, ',')) {
        const std::vector<std::string_view> sides = split(pair, '=');
        const std::optional<double> value =
            sides.size() == 2 ? parse_number(sides[1]) : std::nullopt;
        if (!value) {
            return std::nullopt;
        }
        variables[std::string(trimmed(sides[0]))] = static_cast<float>(*value);
    }
    return variables;
}

void add_pack_options(CLI::App& app, PackArguments& packs, const std::string& description) {
    app.add_option("--pack", packs.paths, description)
        ->type_name("DIR_OR_ZIP")
        ->allow_extra_args(false);
    app.add_option(
        "--pack-format", packs.format,
        "The resource pack format, which selects overlays; that of the game's jar unless given");
}

CLI::Option* add_model_options(CLI::App& app, ModelArguments& model) {
    add_pack_options(app, model.packs, "A pack or a client jar; later ones lie on top");
    app.add_option("--texture", model.texture, "A Bedrock geometry's texture")->type_name("FILE");
    app.add_option("--geometry", model.geometry, "Which Bedrock geometry of the file")
        ->type_name("ID");
    app.add_option("--animations", model.animations, "An .animation.json or .vmd file; repeatable")
        ->type_name("FILE")
        ->allow_extra_args(false);
    app.add_option("--animation", model.animation, "The clip to play, by name or index")
        ->type_name("NAME");
    add_parsed(app, "--time", model.time, parse_time, "SECONDS", "The time in the clip");
    add_parsed(app, "--state", model.state, parse_properties, "NAME=VALUE,...", "A block's state");
    add_parsed(app, "--neighbors", model.neighbors, parse_neighbors, "up,north,...",
               "The sides with a matching block, for connected textures");
    add_parsed(app, "--item", model.item, parse_properties, "NAME=VALUE,...",
               "An item stack's properties");
    return app.add_option("MODEL", model.model, "A file, or a key such as ns:models/x.bbmodel");
}

void add_output(CLI::App& app, std::filesystem::path& output, std::vector<std::string> extensions) {
    const std::string expected = CLI::detail::join(extensions, " or ");
    const auto parse = [extensions = std::move(extensions)](const std::string& text) {
        const auto fits = [&text](const std::string& end) {
            return ends_with_ignoring_case(text, end);
        };
        return std::ranges::any_of(extensions, fits) ? std::optional(text) : std::nullopt;
    };
    add_parsed(app, "-o,--output", output, parse, "FILE" + expected, "The file to write");
}

/// Adds a subcommand that becomes `chosen` once it has been parsed.
template <class Subcommand>
CLI::App& add_command(CLI::App& app, const char* name, const char* description,
                      const Subcommand& subcommand, Command& chosen) {
    return *app.add_subcommand(name, description)->callback([&] { chosen = subcommand; });
}

void add_info(CLI::App& app, InfoCommand& info) {
    add_model_options(app, info.model)->required();
    app.add_flag("--json", info.json, "Print JSON");
}

void add_export(CLI::App& app, ExportCommand& command) {
    add_model_options(app, command.model)->required();
    add_output(app, command.output, {".obj", ".glb"});
    app.get_option("-o")->required();
}

void add_render(CLI::App& app, RenderCommand& render) {
    add_model_options(app, render.model)->required();
    app.get_option("MODEL")->description("A file, a key, or a pack whose models are all drawn");
    const auto parse_output = [&render](const std::string& text) {
        render.writes_folder = !ends_with_ignoring_case(text, ".png");
        const bool is_other_file = render.writes_folder &&
                                   std::filesystem::path(text).has_extension() &&
                                   !std::filesystem::is_directory(text);
        return text.empty() || is_other_file ? std::nullopt : std::optional(text);
    };
    add_parsed(app, "-o,--output", render.output, parse_output, "FILE.png or DIR",
               "A picture or a pack's contact sheet; a folder for numbered frames or icons")
        ->required();
    add_parsed(app, "--size", render.size, parse_size, "WxH", "The size of each picture");
    add_parsed(app, "--display", render.display, display_slot_named, "gui|ground|head|...",
               "Show the model as it is in that display slot");
    add_parsed(app, "--view", render.view, parse_view, "front|back|left|right|top|bottom|YAW,PITCH",
               "A side of the model, or degrees from the south and above the horizon");
    add_parsed(app, "--projection", render.is_orthographic, parse_is_orthographic,
               "perspective|orthographic", "Perspective, except for --display gui");
    add_parsed(app, "--fps", render.fps, parse_fps, "NUMBER",
               "Numbered frames a second; 30 unless given");
    add_parsed(app, "--set", render.variables, parse_variables, "NAME=NUMBER,...",
               "Molang queries and variables, such as query.variant=1");
    app.add_flag("--physics", render.physics, "Simulate hair and cloth from the start to --time");
    app.add_option("--instances", render.instances, "Draw a crowd, with the clip looped")
        ->check(CLI::Range(1, 10'000'000));
    app.add_option("--frames", render.frames,
                   "Draw this many frames: into a folder, or else to print their cost")
        ->check(CLI::Range(1, 1'000'000));
}

void add_check(CLI::App& app, CheckCommand& check) {
    app.add_option("PACK", check.packs, "Folders or zips; later ones lie on top")->required();
    add_pack_options(app, check.beneath,
                     "A pack beneath them that is not checked, such as the game's jar");
    app.add_flag("--json", check.json, "Print JSON");
}

void add_convert(CLI::App& app, ConvertCommand& convert) {
    app.add_option("PACK", convert.pack, "A Java resource pack: a folder or a zip")->required();
    app.add_option("-o,--output", convert.output, "Gets packs/, custom_mappings/ and report.json")
        ->type_name("DIR")
        ->required();
    add_pack_options(app, convert.beneath, "The game's jar, or another pack that is not converted");
    app.add_option("--base-item", convert.base_items,
                   "An item that carries the pack's own item models; repeatable")
        ->type_name("ID")
        ->allow_extra_args(false);
    app.add_option("--mappings", convert.mappings, "The format of Geyser's item mappings")
        ->check(CLI::IsMember({1, 2}))
        ->capture_default_str();
}

std::optional<Exit> parse(CLI::App& app, int argc, char** argv) {
    app.set_version_flag("--version", CUBIST_VERSION);
    try {
        app.parse(argc, argv);
        return std::nullopt;
    } catch (const CLI::ParseError& problem) {
        return Exit{app.exit(problem) == 0 ? 0 : exit_usage};
    }
}

} // namespace

Command parse_command(int argc, char** argv) {
    CLI::App app("Loads, draws and converts the models that game modders make.", "cubist");
    app.require_subcommand(1);
    Command chosen;

    InfoCommand info;
    add_info(
        add_command(app, "info", "List a model's meshes, bones, clips and textures", info, chosen),
        info);
    RenderCommand render;
    add_render(add_command(app, "render", "Draw a model or a crowd into a PNG", render, chosen),
               render);
    ExportCommand to_file;
    add_export(add_command(app, "export", "Write a model as OBJ or GLB", to_file, chosen), to_file);
    CheckCommand check;
    add_check(add_command(app, "check", "Load every model in packs and list what is wrong", check,
                          chosen),
              check);
    ConvertCommand convert;
    add_convert(add_command(app, "convert",
                            "Convert a Java pack for Bedrock players, through Geyser", convert,
                            chosen),
                convert);

    const std::optional<Exit> exit = parse(app, argc, argv);
    return exit ? *exit : chosen;
}

std::variant<Exit, ViewerArguments> parse_viewer_arguments(int argc, char** argv) {
    CLI::App app("Shows a model, a folder or a zip, or else the bundled samples.", "cubist-viewer");
    ViewerArguments arguments;
    CLI::Option* model = add_model_options(app, arguments.model);
    app.add_option("--sample", arguments.sample, "A format, a model's short name, all or none")
        ->type_name("NAME")
        ->excludes(model);
    add_output(app, arguments.output, {".png"});
    add_parsed(app, "--size", arguments.size, parse_size, "WxH", "The window's or picture's size");
    if (const std::optional<Exit> exit = parse(app, argc, argv)) {
        return *exit;
    }
    return arguments;
}

} // namespace cubist::cli
