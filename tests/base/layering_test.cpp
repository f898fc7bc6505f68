#include "base/failure.hpp"
#include "base/text.hpp"
#include "cubist/base/files.hpp"
#include "cubist/base/limits.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <filesystem>

namespace cubist::test {
namespace {

using Row = std::vector<std::string_view>;

/// A folder includes from itself and from the rows above it, and not from its own row.
const std::array<Row, 14> layers{{{"base"},
                                  {"resource"},
                                  {"texture"},
                                  {"molang"},
                                  {"model"},
                                  {"loading"},
                                  {"formats/bbmodel", "formats/bedrock", "formats/java",
                                   "formats/obj", "formats/gltf", "formats/pmx"},
                                  {"blocks"},
                                  {"animation"},
                                  {"pipeline"},
                                  {"scene"},
                                  {"writers"},
                                  {"physics", "gl", "geyser"},
                                  {"cli"}}};

struct Layer {
    std::size_t row = 0;
    std::string_view folder;
};

std::optional<Layer> layer_of(std::string_view path) {
    path.remove_prefix(path.starts_with("cubist/") ? 7 : 0);
    for (std::size_t row = 0; row < layers.size(); ++row) {
        for (const std::string_view folder : layers[row]) {
            if (path.starts_with(std::string(folder) + "/")) {
                return Layer{row, folder};
            }
        }
    }
    return std::nullopt;
}

/// `file` is relative to `include` or `src`, and `header` has its quotes or angle brackets.
bool may_include(std::string_view file, std::string_view header) {
    const std::string_view name = header.substr(1, header.size() - 2);
    const bool is_public = file.starts_with("cubist/");
    const std::optional<Layer> own = layer_of(file);
    const std::optional<Layer> other = layer_of(name);
    if (!own || name.find("..") != std::string_view::npos) {
        return false;
    }
    if (other) {
        return (other->row < own->row || other->folder == own->folder) &&
               (!is_public || name.starts_with("cubist/"));
    }
    const bool is_standard = name.find_first_of("./") == std::string_view::npos;
    if (is_public) {
        return is_standard || name.starts_with("glm/") || name == "tl/expected.hpp";
    }
    const bool is_gl = name.starts_with("glad/") || name.starts_with("EGL/") ||
                       name.starts_with("GL/") || name.starts_with("GLFW/");
    return !is_gl || own->folder == "gl";
}

/// Each file's `#include`s below a folder, as `may_include` takes them.
std::vector<std::pair<std::string, std::string>> includes_below(const std::filesystem::path& top) {
    std::vector<std::pair<std::string, std::string>> found;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
        if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") {
            continue;
        }
        const Bytes text = or_throw(read_file(entry.path(), Limits().file_bytes));
        for (const std::string_view line : split(text, '\n')) {
            const std::size_t open = line.find_first_of("<\"");
            if (line.starts_with("#include") && open != std::string_view::npos) {
                found.emplace_back(
                    entry.path().lexically_relative(top).generic_string(),
                    line.substr(open, line.find_first_of(">\"", open + 1) - open + 1));
            }
        }
    }
    return found;
}

TEST(Layering, EveryIncludeKeepsToIt) {
    for (const char* top : {"include", "src"}) {
        const auto includes = includes_below(std::filesystem::path(CUBIST_SOURCE_DIR) / top);
        EXPECT_GT(includes.size(), 100U);
        for (const auto& [file, header] : includes) {
            EXPECT_TRUE(may_include(file, header)) << top << "/" << file << " includes " << header;
        }
    }
}

TEST(Layering, TheRuleRefusesWhatItShould) {
    EXPECT_TRUE(may_include("scene/a.cpp", R"("cubist/model/model.hpp")"));
    EXPECT_FALSE(may_include("model/a.cpp", R"("cubist/scene/scene.hpp")"));
    EXPECT_FALSE(may_include("model/a.cpp", R"("../scene/scene_state.hpp")"));
    EXPECT_FALSE(may_include("formats/obj/a.cpp", R"("formats/gltf/loader.hpp")"));
    EXPECT_FALSE(may_include("gl/a.cpp", R"("cubist/physics/world.hpp")"));
    EXPECT_FALSE(may_include("scene/a.cpp", "<glad/gl.h>"));
    EXPECT_FALSE(may_include("cubist/model/a.hpp", "<fmt/core.h>"));
    EXPECT_FALSE(may_include("cubist/model/a.hpp", R"("base/text.hpp")"));
    EXPECT_FALSE(may_include("unlisted/a.cpp", "<vector>"));
}

TEST(Layering, TheCoreAndItsTestsLinkNoGlAndNoPhysics) {
    const std::string links = lowercase(CUBIST_CORE_LINKS);
    EXPECT_THAT(links, testing::HasSubstr("simdjson"));
    for (const char* library :
         {"opengl", "egl", "glad", "glfw", "cubist::gl", "cubist_gl", "bullet"}) {
        EXPECT_THAT(links, testing::Not(testing::HasSubstr(library)));
    }
}

} // namespace
} // namespace cubist::test
