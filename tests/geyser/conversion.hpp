#pragma once

#include "cubist/geyser/convert.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/matchers.hpp"
#include "support/surface.hpp"

#include <nlohmann/json.hpp>

#include <string>

namespace cubist::test {

using nlohmann::json;

/// An item stack, as Geyser sees it.
struct Stack {
    std::string item = "minecraft:paper";
    /// The item's own, if empty.
    std::string item_model;
    float number = 0;
    std::string text;
    bool flag = false;
    int damage = 0;
    int max_damage = 0;
    bool unbreakable = false;
    std::string charge;
    std::string trim;
};

/// A small stand-in for the game's jar.
[[nodiscard]] Files small_game();

[[nodiscard]] std::string flat_model(std::string_view sprite, std::string_view more = "");
[[nodiscard]] std::string cube_model(std::string_view sprite, std::string_view more = "");

/// A flat model `demo:item/<name>` for each name.
[[nodiscard]] Files flat_models(std::initializer_list<std::string_view> names);

/// The files, with paper showing the nth model at `custom_model_data` n, from 1.
[[nodiscard]] Files on_paper(Files files, const std::vector<std::string>& models);

/// The messages of one of the report's lists, each with its file.
[[nodiscard]] std::string lines(const std::vector<Diagnostic>& notes);

/// Expects as many triangles, and the same texel near a corner of each Java triangle. `to_bedrock`
/// takes a point of the one to the other.
void expect_same_surface(const Surface& java, const Surface& bedrock,
                         const Affine& to_bedrock = Affine::compose({-0.5F, 0, -0.5F}));

/// A pack that has been converted in a folder of its own. Throws if that fails.
class Conversion {
public:
    /// Without `game` files, no jar is given.
    explicit Conversion(const Files& pack, const Files& game = small_game(),
                        geyser::Options given = {});

    /// Converts once more, and reads the output again if that succeeds.
    Result<void> repeat();

    [[nodiscard]] Bytes file(const std::string& path) const;
    [[nodiscard]] json json_file(const std::string& path) const { return json::parse(file(path)); }
    [[nodiscard]] Image image(const std::string& path_without_extension) const;
    [[nodiscard]] json mappings(std::string_view kind = "items") const;

    /// The model that Geyser's rules select, `look-alike`, or `vanilla` if no definition holds.
    [[nodiscard]] std::string shown(const Stack& stack) const;

    // These go by the Java model in the hand.
    [[nodiscard]] json definition(const Key& model) const;
    [[nodiscard]] Image icon(const Key& model) const;
    /// The description, or null if there is none.
    [[nodiscard]] json attachable(const Key& model) const;
    /// The attachable as cubist's Bedrock loader reads it.
    [[nodiscard]] ModelPtr held(const Key& model) const;

    /// The file under that folder which holds `identifier`, or empty.
    [[nodiscard]] std::string path_of(std::string_view folder_name,
                                      const std::string& identifier) const;
    [[nodiscard]] ModelPtr load(const ModelRequest& request) const;

    TempFolder folder;
    geyser::Options options;
    geyser::Report report;
    SourcePtr bedrock;
    /// Of the item mappings.
    json items;
};

} // namespace cubist::test
