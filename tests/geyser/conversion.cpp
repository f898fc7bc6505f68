#include "geyser/conversion.hpp"

#include "base/failure.hpp"
#include "cubist/pipeline/pipeline_registry.hpp"

#include <fmt/format.h>

namespace cubist::test {
namespace {

void write_pack(const TempFolder& folder, std::string_view name, const Files& files) {
    const SourcePtr pack = pack_of(files);
    for (const std::string& path : pack->list("")) {
        folder.write(fmt::format("{}/{}", name, path), *pack->read(path, Limits().file_bytes));
    }
}

bool holds(const json& predicate, const Stack& stack) {
    const bool is_data = predicate["property"] == "custom_model_data";
    if (predicate["type"] == "match") {
        const bool is_trim = predicate["property"] == "trim_material";
        const std::string& state = is_trim ? stack.trim : stack.charge;
        return predicate["value"] == (is_data ? stack.text : state);
    }
    if (predicate["type"] == "range_dispatch") {
        const double threshold = predicate["threshold"];
        if (is_data) {
            return stack.number >= static_cast<float>(threshold);
        }
        return predicate["normalize"] == true
                   ? stack.max_damage > 0 && 1.0 * stack.damage / stack.max_damage >= threshold
                   : stack.damage >= static_cast<int>(threshold);
    }
    const bool wears = stack.max_damage > 0 && !stack.unbreakable;
    const std::map<std::string, bool> facts{
        {"damaged", wears},
        {"broken", wears && stack.damage >= stack.max_damage - 1},
        {"custom_model_data", stack.flag},
        {"has_component",
         stack.unbreakable && predicate.value("component", "") == "minecraft:unbreakable"}};
    return facts.at(predicate["property"]);
}

} // namespace

Files small_game() {
    Files game{{"blockstates/air.json", R"({"variants":{"":{"model":"block/air"}}})"},
               {"models/block/air.json", "{}"},
               {"textures/item/plain.png", png({16, 16}, white)},
               {"textures/block/plain.png", png({16, 16}, white)}};
    for (const std::string item : {"paper", "stick", "diamond_hoe", "crossbow"}) {
        game["items/" + item + ".json"] =
            fmt::format(R"({{"model":{{"type":"model","model":"item/{}"}}}})", item);
        game["models/item/" + item + ".json"] = flat_model("item/plain");
    }
    for (const std::string block : {"note_block", "stone", "oak_fence", "oak_slab", "hopper"}) {
        game["blockstates/" + block + ".json"] =
            fmt::format(R"({{"variants":{{"":{{"model":"block/{}"}}}}}})", block);
        game["models/block/" + block + ".json"] = cube_model("block/plain");
    }
    return game;
}

std::string flat_model(std::string_view sprite, std::string_view more) {
    return fmt::format(R"({{"parent":"item/generated","textures":{{"layer0":"{}"}},{}}})", sprite,
                       more);
}

std::string cube_model(std::string_view sprite, std::string_view more) {
    return fmt::format(R"({{"parent":"block/cube_all","textures":{{"all":"{}"}},{}}})", sprite,
                       more);
}

Files flat_models(std::initializer_list<std::string_view> names) {
    Files files{{"demo:textures/red.png", png({16, 16}, red)}};
    for (const std::string_view name : names) {
        files[fmt::format("demo:models/item/{}.json", name)] = flat_model("demo:red");
    }
    return files;
}

Files on_paper(Files files, const std::vector<std::string>& models) {
    json overrides = json::array();
    for (const std::string& model : models) {
        overrides.push_back(
            {{"predicate", {{"custom_model_data", overrides.size() + 1}}}, {"model", model}});
    }
    files["models/item/paper.json"] =
        flat_model("item/plain", R"("overrides":)" + overrides.dump());
    return files;
}

std::string lines(const std::vector<Diagnostic>& notes) {
    std::string text;
    for (const Diagnostic& note : notes) {
        text += fmt::format("{}: {}\n", note.file.str(), note.message);
    }
    return text;
}

void expect_same_surface(const Surface& java, const Surface& bedrock, const Affine& to_bedrock) {
    ASSERT_GT(java.triangle_count(), 0);
    const FlatMesh& mesh = java.mesh();
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) {
            return mesh.vertices[mesh.indices[first + index]];
        };
        const glm::vec3 point =
            corner(0).position * 0.613F + corner(1).position * 0.271F + corner(2).position * 0.116F;
        const glm::vec3 outward = glm::normalize(to_bedrock.normal_matrix() * corner(0).normal);
        EXPECT_EQ(bedrock.texel_at(to_bedrock.point(point), outward),
                  java.texel_at(point, corner(0).normal))
            << "at " << point;
    }
    EXPECT_EQ(bedrock.triangle_count(), java.triangle_count());
}

Conversion::Conversion(const Files& pack, const Files& game, geyser::Options given)
    : options(std::move(given)) {
    write_pack(folder, "demo", pack);
    write_pack(folder, "game", game);
    options.pack = folder / "demo";
    options.output = folder / "out";
    if (!game.empty()) {
        options.beneath = {folder / "game"};
    }
    or_throw(repeat());
}

Result<void> Conversion::repeat() {
    return geyser::convert(options).map([this](geyser::Report made) {
        report = std::move(made);
        bedrock = or_throw(open_source(report.files.front()));
        items = mappings()["items"];
    });
}

Bytes Conversion::file(const std::string& path) const {
    return or_throw(bedrock->read(path, Limits().file_bytes));
}

Image Conversion::image(const std::string& path_without_extension) const {
    return or_throw(decode_image(file(path_without_extension + ".png")));
}

json Conversion::mappings(std::string_view kind) const {
    return json::parse(folder.read(fmt::format("out/custom_mappings/demo_{}.json", kind)));
}

std::string Conversion::shown(const Stack& stack) const {
    json best{{"priority", 0}};
    for (const json& entry : items.value(stack.item, json::array())) {
        const json predicates = entry.value("predicate", json::array());
        if (entry["model"] == (stack.item_model.empty() ? stack.item : stack.item_model) &&
            entry["priority"] > best["priority"] &&
            std::all_of(predicates.begin(), predicates.end(),
                        [&stack](const json& predicate) { return holds(predicate, stack); })) {
            best = entry;
        }
    }
    if (best["priority"] == 0) {
        return "vanilla";
    }
    const std::optional<Key>& model = report.items.at(best["bedrock_identifier"]).model;
    return model ? model->str() : "look-alike";
}

json Conversion::definition(const Key& model) const {
    for (const json& entries : items) {
        for (const json& entry : entries) {
            if (report.items.at(entry["bedrock_identifier"]).model == model) {
                return entry;
            }
        }
    }
    fail("no definition shows " + model.str());
}

Image Conversion::icon(const Key& model) const {
    const std::string key = definition(model)["bedrock_options"]["icon"];
    return image(json_file("textures/item_texture.json")["texture_data"][key]["textures"]);
}

json Conversion::attachable(const Key& model) const {
    const std::string path = path_of("attachables/", definition(model)["bedrock_identifier"]);
    return path.empty() ? json() : json_file(path)["minecraft:attachable"]["description"];
}

ModelPtr Conversion::held(const Key& model) const {
    return load(path_of("attachables/", definition(model)["bedrock_identifier"]));
}

std::string Conversion::path_of(std::string_view folder_name, const std::string& identifier) const {
    for (const std::string& path : bedrock->list(folder_name)) {
        if (file(path).find('"' + identifier + '"') != std::string::npos) {
            return path;
        }
    }
    return {};
}

ModelPtr Conversion::load(const ModelRequest& request) const {
    PackStack packs;
    packs.push(bedrock);
    const LoadSession session(std::move(packs),
                              std::make_shared<PipelineRegistry>(PipelineRegistry::built_in()),
                              make_thread_pool(1));
    return or_throw(session.load(request).model);
}

} // namespace cubist::test
