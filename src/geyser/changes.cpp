#include "geyser/changes.hpp"

#include "base/failure.hpp"
#include "geyser/geometry.hpp"
#include "geyser/names.hpp"

#include <map>

namespace cubist::geyser {
namespace {

constexpr std::string_view item_models = "models/item/";

enum class Difference : std::uint8_t { none, display, shape };

std::vector<Key> replaceable_models(const PackStack& pack) {
    std::vector<Key> files = json_files(pack, item_models);
    std::ranges::copy(json_files(pack, "models/block/"), std::back_inserter(files));
    return files;
}

Difference difference_of(const Figure& own, const Figure& games) {
    if (!std::ranges::equal(own.skins, games.skins, {}, &Skin::identity, &Skin::identity) ||
        block_geometry(own).text != block_geometry(games).text) {
        return Difference::shape;
    }
    const bool is_alike =
        is_worn_alike(own.display, games.display) &&
        own.display.resolve(DisplaySlot::gui) == games.display.resolve(DisplaySlot::gui);
    return is_alike ? Difference::none : Difference::display;
}

/// What the game has in a file's place, which for a block's item may be the block's model.
std::vector<Part> counterpart(Inputs& inputs, const Key& file) {
    if (inputs.game.contains(file)) {
        return {Part{{file}}};
    }
    std::vector<Part> parts;
    if (file.path().starts_with(item_models)) {
        parts = ordinary_look(inputs, item_of_model(file)).value_or(Look()).held;
    }
    for (Part& part : parts) {
        part.tints.clear();
    }
    return parts;
}

bool is_complete(Reader& reader, const Figure& figure) {
    return std::ranges::none_of(figure.skins, [&reader](const Skin& skin) {
        return reader.sprite(skin.sprite, skin.origin)->is_placeholder;
    });
}

Difference compare(Inputs& inputs, const Key& file) {
    const std::vector<Part> parts = counterpart(inputs, file);
    const bool is_guess = inputs.beneath.empty() && file.path().starts_with(item_models);
    if (parts.empty() && !is_guess) {
        return Difference::shape;
    }
    NoteList unused;
    Reader reader(inputs.measured, file);
    const Figure own = item_figure(reader, {{Part{{file, {file}}}}}, unused);
    if (own.is_missing) {
        reader.sign_off(inputs.notes);
    }
    if (own.is_missing || own.is_special) {
        return Difference::none;
    }
    if (is_guess) {
        return is_complete(reader, own) ? Difference::shape : Difference::none;
    }
    Reader game(inputs.original, file);
    const Figure games = item_figure(game, parts, unused);
    // A head or a chest whose parent is from another version of the game has no shape either.
    return games.is_special && own.skins.empty() ? Difference::none : difference_of(own, games);
}

} // namespace

Changes::Changes(Inputs& inputs) : pack_(inputs.pack) {
    const std::vector<Key> files = replaceable_models(pack_);
    std::vector<Difference> differences(files.size());
    inputs.run("Comparing models", files.size(), [&](std::size_t index) {
        differences[index] =
            value_or([&] { return compare(inputs, files[index]); }, Difference::shape);
    });
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (differences[index] != Difference::shape) {
            same_shape_.insert(files[index]);
        }
        if (differences[index] == Difference::none) {
            same_look_.insert(files[index]);
        } else if (inputs.game.contains(files[index])) {
            restyled_.insert(files[index]);
        }
    }
}

bool Changes::is_untouched(const Key& model) const {
    return model.name_space() == "minecraft" && !pack_.contains(model);
}

bool Changes::keeps_look(const Key& model) const {
    return same_look_.contains(model) || is_untouched(model);
}

bool Changes::keeps_shape(const Key& model) const {
    return same_shape_.contains(model) || is_untouched(model);
}

void Changes::note_leftovers(Inputs& inputs) const {
    Notes& notes = inputs.notes;
    for (const Key& file : replaceable_models(pack_)) {
        if (notes.used_models.all().contains(file)) {
            continue;
        }
        if (inputs.beneath.empty()) {
            notes.left_out.add({file}, "without the game's jar it cannot be compared with the "
                                       "game's model, and nothing in the pack shows it");
        } else if (restyled_.contains(file)) {
            notes.left_out.add({file}, "it replaces a model of the game's, but no item or block "
                                       "state that Geyser can map names it");
        }
    }

    std::map<Key, std::size_t> counts;
    for (const Key& file : pack_.list()) {
        const std::string_view top = file.path().substr(0, file.path().find('/'));
        const bool is_read = top == "models" || top == "items" || top == "blockstates" ||
                             top == "atlases" || (top == "textures" && !inputs.game.contains(file));
        if (!is_read) {
            ++counts[Key(file.name_space(), top)];
        }
    }
    for (const auto& [folder, count] : counts) {
        notes.left_out.add(
            {folder}, fmt::format("{} (files: {})",
                                  folder.path() == "textures"
                                      ? "the game's own items and blocks keep Bedrock's textures"
                                      : "only items and blocks are converted",
                                  count));
    }
}

std::optional<Look> ordinary_look(Inputs& inputs, const Key& item) {
    const Key file = java::definition_file(item);
    if (!inputs.game.contains(file)) {
        return std::nullopt;
    }
    // Tints come from the pixels of a colour map.
    Reader game(inputs.original_decoded, file);
    Notes unused;
    Result<Rules> rules = guarded(
        [&] { return definition_rules(blocks::read_item_definition(game.context()), unused); });
    return rules ? std::optional(std::move(rules->back().look)) : std::nullopt;
}

} // namespace cubist::geyser
