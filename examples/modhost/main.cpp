// cubist-modhost MOD...
//
// Stacks the mods, which are folders or zips, and loads all their models. If any mod is broken, it
// says which and reloads without it. It uses no GL.
#include "heightmap.hpp"

#include <cubist/scene/scene.hpp>

#include <filesystem>
#include <iostream>
#include <set>
#include <string>
#include <vector>

namespace {

using Mods = std::vector<std::filesystem::path>;

cubist::PipelineRegistry formats() {
    // For a connected model: a block shows one form under a like block, and another on top of one.
    cubist::blocks::Extensions extensions;
    extensions.connection_types["column"] = [](const cubist::blocks::Joins& joins) {
        if (joins.up) {
            return "shaft";
        }
        return joins.down ? "capital" : "";
    };

    auto registry = cubist::PipelineRegistry::built_in(extensions);
    registry.add({.suffix = ".heights"}, {.name = "heightmap", .load = modhost::load_heightmap});
    return registry;
}

/// Returns the names of the mods that have errors.
std::set<std::string> reload(cubist::Library& library, const Mods& mods) {
    library.clear_packs();
    for (const std::filesystem::path& mod : mods) {
        library.add_pack(mod);
    }

    const cubist::ReloadReport report = library.reload();
    std::cout << report.loaded << " models loaded, " << report.unchanged << " of them unchanged, "
              << report.failed << " failed\n";
    std::set<std::string> broken;
    for (const cubist::Diagnostic& problem : report.diagnostics) {
        std::cout << "  " << problem << '\n';
        if (problem.severity == cubist::Severity::error) {
            broken.insert(problem.pack);
        }
    }
    return broken;
}

void describe_hill(cubist::Library& library) {
    const cubist::Key hill = "landscape:models/hill.heights";
    cubist::Scene scene(library);
    if (const auto instance = scene.create_instance(hill)) {
        scene.advance(0);
        std::cout << "The hill comes from " << library.session()->packs().pack_of(hill)
                  << " and is " << scene.bounds(*instance)->max.y << " blocks high\n";
    }
}

void describe_column(cubist::Library& library) {
    cubist::ModelRequest column = "landscape:blockstates/column.json";
    column.options.neighbors.add(cubist::offset_of(cubist::Direction::down));
    if (const auto model = library.load(column)) {
        std::cout << "The top of a column shows";
        for (const cubist::Texture& texture : (*model)->textures) {
            std::cout << ' ' << cubist::Key(texture.name).stem();
        }
        std::cout << '\n';
    }
}

} // namespace

int main(int count, char** arguments) {
    Mods mods(arguments + 1, arguments + count);
    if (mods.empty()) {
        std::cerr << "usage: cubist-modhost MOD...\n";
        return 2;
    }

    cubist::Library library;
    library.pipelines() = formats();
    const std::set<std::string> broken = reload(library, mods);

    const auto is_broken = [&](const std::filesystem::path& mod) {
        const auto source = cubist::open_source(mod);
        return !source || broken.contains((*source)->name());
    };
    if (std::erase_if(mods, is_broken) > 0) {
        std::cout << "Reloading without the broken mods\n";
        reload(library, mods);
    }

    describe_hill(library);
    describe_column(library);
}
