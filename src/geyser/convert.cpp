#include "cubist/geyser/convert.hpp"

#include "base/failure.hpp"
#include "geyser/block_conversion.hpp"
#include "geyser/item_mappings.hpp"
#include "geyser/manifest.hpp"
#include "geyser/names.hpp"
#include "geyser/report_file.hpp"
#include "resource/pack_layout.hpp"

#include <deque>

namespace cubist::geyser {
namespace {

Options completed(Options options) {
    if (!options.executor) {
        options.executor = make_thread_pool();
    }
    std::vector<Key>& items = options.base_items;
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return options;
}

void check_inputs(Inputs& inputs) {
    if (find_layout(*inputs.source).is_bedrock || inputs.pack.list().empty()) {
        fail(fmt::format("{} is not a Java resource pack: it has no files under assets/",
                         inputs.options.pack.string()));
    }
    const bool knows_items = !json_files(inputs.game, "items/").empty();
    for (const Key& item : inputs.options.base_items) {
        if (item.name_space() != "minecraft" || !is_identifier(item) ||
            (knows_items && !inputs.game.contains(java::definition_file(item)))) {
            fail(fmt::format("the base item {} is not an item of the game", item.str()));
        }
    }
    if (inputs.beneath.empty()) {
        inputs.notes.problems.add(java::Origin(),
                                  "the game's jar was not given, so its textures are missing, "
                                  "and replaced models and item names are not checked");
    }
}

struct BedrockItems {
    Catalog catalog;
    std::vector<BedrockLook> looks;
};

BedrockItems convert_items(Inputs& inputs, const Changes& changes, Archive& archive,
                           Report& report) {
    const MappingsFormat format = inputs.options.mappings;
    Catalog catalog = gather_items(inputs, changes);
    std::vector<BedrockLook> looks = convert_looks(inputs, catalog.looks, archive, report.textures);
    inputs.run("Writing attachables", catalog.definitions.size(), [&](std::size_t index) {
        const Definition& definition = catalog.definitions[index];
        if (const std::optional<Attachable>& attachable = looks[definition.look].attachable) {
            add_attachable(archive, bedrock_identifier(definition, format), *attachable);
        }
    });

    std::set<std::string> icons;
    for (const Definition& definition : catalog.definitions) {
        const std::vector<Part>& held = catalog.looks[definition.look].held;
        const Key model = held.empty() ? "builtin/empty" : java::id_of(held[0].model.file);
        report.items[bedrock_identifier(definition, format)] = {
            definition.item, definition.item_model,
            definition.is_ordinary ? std::nullopt : std::optional(model),
            looks[definition.look].attachable.has_value()};
        icons.insert(looks[definition.look].icon);
    }
    add_texture_list(archive, "items", icons);
    return {std::move(catalog), std::move(looks)};
}

struct OutputFile {
    std::filesystem::path path;
    /// Is given a draft's path.
    std::function<void(const std::filesystem::path&)> write;
};

OutputFile text_file(std::filesystem::path path, std::function<std::string()> text) {
    return {std::move(path), [text = std::move(text)](const std::filesystem::path& draft) {
                or_throw(write_file(draft, text()));
            }};
}

/// Nothing is replaced until all has been written.
void publish(const Inputs& inputs, std::span<const OutputFile> files, Report& report) {
    std::deque<Draft> drafts;
    for (const OutputFile& file : files) {
        drafts.emplace_back(file.path);
        report.files.push_back(file.path);
    }
    inputs.run("Writing the pack", files.size(),
               [&](std::size_t index) { files[index].write(drafts[index].path()); });
    for (const Draft& draft : drafts) {
        draft.publish();
    }
}

Report convert_pack(const Options& options) {
    Inputs inputs(options);
    check_inputs(inputs);
    const OutputFiles output(options);
    Archive archive(output.pack);
    const Changes changes(inputs);

    Report report;
    const BedrockItems items = convert_items(inputs, changes, archive, report);
    BedrockBlocks blocks = convert_blocks(inputs, gather_blocks(inputs, changes), archive);
    if (!blocks.states.empty()) {
        add_texture_list(archive, "terrain", blocks.images);
    }
    add_manifest(inputs, output.name, archive);

    changes.note_leftovers(inputs);
    report.blocks = std::move(blocks.states);
    report.approximated = inputs.notes.approximated.sorted();
    report.left_out = inputs.notes.left_out.sorted();
    report.problems = inputs.notes.problems.sorted();

    // The pack goes first, being the one file that a running server may hold on to.
    std::vector<OutputFile> files{
        {output.pack, [&archive](const std::filesystem::path& draft) { archive.write_zip(draft); }},
        text_file(output.item_mappings,
                  [&] { return item_mappings(items.catalog, items.looks, options.mappings); })};
    if (!report.blocks.empty()) {
        files.push_back(
            text_file(output.block_mappings, [&] { return std::move(blocks.mappings); }));
    }
    files.push_back(text_file(output.report, [&report] { return report_json(report); }));
    publish(inputs, files, report);
    if (report.blocks.empty()) {
        std::filesystem::remove(output.block_mappings);
    }
    return report;
}

} // namespace

Result<Report> convert(const Options& options) {
    return guarded([&options] { return convert_pack(completed(options)); });
}

} // namespace cubist::geyser
