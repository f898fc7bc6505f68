#pragma once

#include "cubist/base/executor.hpp"
#include "cubist/base/math.hpp"
#include "cubist/base/progress.hpp"
#include "cubist/resource/pack_stack.hpp"

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cubist::geyser {

/// The format of Geyser's item mappings. Only format 2 can match damage and item models.
enum class MappingsFormat : std::uint8_t { v1 = 1, v2 = 2 };

struct Options {
    /// The Java pack: a folder or a zip.
    std::filesystem::path pack;
    /// Gets `packs/`, `custom_mappings/` and `report.json`. It may not lie inside an input.
    std::filesystem::path output;
    /// The game's jar, and any pack on top of it that is not to be converted.
    std::vector<std::filesystem::path> beneath;
    /// The items that carry the definitions which name none: `ns:items/x.json`.
    std::vector<Key> base_items;
    MappingsFormat mappings = MappingsFormat::v2;
    /// Selects the packs' overlays. Unless it is given, it is that of the game's jar beneath them.
    std::optional<int> pack_format;
    Limits limits;
    /// Null starts a pool with a thread a core.
    std::shared_ptr<Executor> executor;
    ProgressFunction on_progress;
};

/// What became of a pack. `report.json` says the same.
struct Report {
    struct Item {
        /// The Java item, and the `item_model` of its stacks.
        Key item;
        Key item_model;
        /// The model in the hand. None if the item only restores the ordinary look.
        std::optional<Key> model;
        bool has_attachable = false;
    };

    /// Where a texture lies in an atlas, in pixels from the top left.
    struct TexturePlace {
        Key texture;
        /// Its path in the Bedrock pack. If it is animated, that of the first frame.
        std::string atlas;
        glm::ivec2 corner{0};
        glm::ivec2 size{0};
    };

    /// By Bedrock identifier.
    std::map<std::string, Item> items;
    /// The states that were mapped, by block.
    std::map<Key, std::vector<std::string>> blocks;
    std::vector<TexturePlace> textures;
    /// What Bedrock shows, but not as Java does.
    std::vector<Diagnostic> approximated;
    /// What Bedrock does not show.
    std::vector<Diagnostic> left_out;
    /// Faults in the pack, and what could not be found or compared.
    std::vector<Diagnostic> problems;
    /// The files that were written.
    std::vector<std::filesystem::path> files;
};

/// Converts a Java resource pack into a Bedrock pack and Geyser's mappings for it.
///
/// The same input gives the same bytes. A faulty model costs only itself, and is in the report. On
/// an error, earlier output stays as it was.
[[nodiscard]] Result<Report> convert(const Options& options);

} // namespace cubist::geyser
