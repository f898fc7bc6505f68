#pragma once

#include "cubist/loading/model_request.hpp"
#include "cubist/model/display.hpp"
#include "cubist/resource/pack_stack.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace cubist::cli {

inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

struct PackArguments {
    std::vector<std::filesystem::path> paths;
    std::optional<int> format;
};

/// What every command that takes a MODEL has.
struct ModelArguments {
    /// This, `texture` and `animations` are each a file or a key.
    std::string model;
    PackArguments packs;
    std::string geometry;
    std::string texture;
    std::vector<std::string> animations;
    std::string animation;
    double time = 0;
    Properties state;
    Neighbors neighbors;
    Properties item;
};

struct InfoCommand {
    ModelArguments model;
    bool json = false;
};

struct ExportCommand {
    ModelArguments model;
    std::filesystem::path output;
};

struct View {
    /// Degrees round from the south towards the east, and up from the horizon.
    glm::vec2 angles{0};
    /// Round from the model's front instead.
    bool is_from_front = false;
};

struct RenderCommand {
    /// It may name a pack.
    ModelArguments model;
    std::filesystem::path output;
    /// For numbered frames, or a pack's icons.
    bool writes_folder = false;
    std::optional<glm::ivec2> size;
    std::optional<DisplaySlot> display;
    std::optional<View> view;
    std::optional<bool> is_orthographic;
    std::optional<double> fps;
    /// Molang queries and variables.
    std::map<std::string, float> variables;
    std::size_t instances = 1;
    std::size_t frames = 0;
    bool physics = false;
};

struct CheckCommand {
    std::vector<std::filesystem::path> packs;
    /// Packs beneath them, which are not checked.
    PackArguments beneath;
    bool json = false;
};

struct ConvertCommand {
    std::filesystem::path pack;
    /// The game's jar, and other packs that are not converted.
    PackArguments beneath;
    std::filesystem::path output;
    std::vector<std::string> base_items;
    int mappings = 2;
};

/// Help or an error has been printed, and the program should end.
struct Exit {
    int status = 0;
};

using Command =
    std::variant<Exit, InfoCommand, ExportCommand, RenderCommand, CheckCommand, ConvertCommand>;

[[nodiscard]] Command parse_command(int argc, char** argv);

struct ViewerArguments {
    /// Without a model, the viewer shows samples from the bundled packs.
    ModelArguments model;
    /// A format, a short name, `all` or `none`. Empty means all, unless there is a pack to show.
    std::string sample;
    /// Draws one picture into this file instead of opening a window.
    std::filesystem::path output;
    glm::ivec2 size{1280, 720};
};

[[nodiscard]] std::variant<Exit, ViewerArguments> parse_viewer_arguments(int argc, char** argv);

} // namespace cubist::cli
