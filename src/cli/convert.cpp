#include "cubist/geyser/convert.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/open_model.hpp"
#include "cli/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace cubist::cli {
namespace {

geyser::Report convert_with_bar(const ConvertCommand& command) {
    ProgressBar bar;
    return or_throw(
        geyser::convert({.pack = command.pack,
                         .output = command.output,
                         .beneath = command.beneath.paths,
                         .base_items = {command.base_items.begin(), command.base_items.end()},
                         .mappings = static_cast<geyser::MappingsFormat>(command.mappings),
                         .pack_format = command.beneath.format,
                         .on_progress = [&bar](const Progress& progress) {
                             bar.show(progress);
                             return true;
                         }}));
}

void print_first(std::span<const Diagnostic> problems) {
    constexpr std::size_t most = 10;
    std::ranges::for_each(problems.first(std::min(problems.size(), most)), print_warning);
    if (problems.size() > most) {
        print_warning({.message = fmt::format("report.json has {} more", problems.size() - most)});
    }
}

} // namespace

int run(const ConvertCommand& command) {
    const geyser::Report report = convert_with_bar(command);
    print_first(report.problems);
    const auto held = std::ranges::count_if(
        report.items, [](const auto& entry) { return entry.second.has_attachable; });
    std::size_t states = 0;
    for (const auto& [block, mapped] : report.blocks) {
        states += mapped.size();
    }
    fmt::print("items         {} ({} with an attachable)\n", report.items.size(), held);
    fmt::print("block states  {}\n", states);
    fmt::print("approximated  {}\n", report.approximated.size());
    fmt::print("left out      {}\n", report.left_out.size());
    fmt::print("problems      {}\n", report.problems.size());
    for (const std::filesystem::path& file : report.files) {
        fmt::print("wrote         {}\n", printable(file.string()));
    }
    return 0;
}

} // namespace cubist::cli
