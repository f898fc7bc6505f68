// cubist-modhost MOD...
//
// Stacks the mods, which are folders or zips, and loads all their models. If any mod is broken, it
// says which and reloads without it. It uses no GL.
#include "heightmap.hpp"

#include <cubist/scene/scene.hpp>

#include <iostream>
#include <set>
#include <string>
#include <vector>

namespace {

using Mods = std::vector<std::string>;

/// A connection type: a block shows one form under a like block, and another on top of one.
std::string column_form(const cubist::blocks::Joins& joins) {
    if (joins.up) {
        return "shaft";
    }
    return joins.down ? "capital" : "";
}

/// Returns the names of the mods that have errors.
std::set<std::string> reload(cubist::Library& library, const Mods& mods) {
    library.clear_packs();
    for (const std::string& mod : mods) {
        library.add_pack(mod, {.name = mod});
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
    column.options.neighbors.add(cubist::Direction::down);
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

    cubist::Library library({.extensions = {.connection_types = {{"column", column_form}}}});
    library.pipelines().add({.suffix = ".heights"},
                            {.name = "heightmap", .load = modhost::load_heightmap});

    const std::set<std::string> broken = reload(library, mods);
    if (std::erase_if(mods, [&](const std::string& mod) { return broken.contains(mod); }) > 0) {
        std::cout << "Reloading without the broken mods\n";
        reload(library, mods);
    }

    describe_hill(library);
    describe_column(library);
}
