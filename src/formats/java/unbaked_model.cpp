#include "formats/java/unbaked_model.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "formats/java/built_in_models.hpp"
#include "loading/counted_json.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist::java {
namespace {

constexpr int longest_texture_chain = 256;

std::vector<TextureVariable> read_variables(const LoadContext& context, Json textures) {
    std::vector<TextureVariable> variables;
    variables.reserve(counted_list(context, textures.members(), 8).size());
    for (const Json entry : textures) {
        variables.push_back({std::string(read_member_name(entry)),
                             std::string(read_name(entry.is_object() ? entry["sprite"] : entry)),
                             entry["force_translucent"].boolean(false)});
    }
    std::ranges::sort(variables, {}, &TextureVariable::name);
    return variables;
}

DisplayTransform read_display_transform(Json json) {
    const glm::vec3 pixels = json.members()["translation"].vec3(glm::vec3(0));
    return {.translation = glm::clamp(pixels, -80.0F, 80.0F) / pixels_a_block,
            .angles = glm::radians(json["rotation"].vec3(glm::vec3(0))),
            .scale = glm::clamp(json["scale"].vec3(glm::vec3(1)), -4.0F, 4.0F)};
}

void read_display(Json json, Display& display) {
    for (std::size_t index = 0; index < display_slot_count; ++index) {
        const auto slot = static_cast<DisplaySlot>(index);
        Json transform = json[name_of(slot)];
        // A file's right hand stands in for its left before anything is inherited.
        if (!transform && slot == DisplaySlot::firstperson_lefthand) {
            transform = json[name_of(DisplaySlot::firstperson_righthand)];
        } else if (!transform && slot == DisplaySlot::thirdperson_lefthand) {
            transform = json[name_of(DisplaySlot::thirdperson_righthand)];
        }
        if (transform) {
            display.slots[index] = read_display_transform(transform);
        }
    }
}

bool is_absent(const LoadContext& context, const Key& file) {
    return !context.packs().find(file) && !built_in_model(file);
}

/// As in the game, a model with elements of its own shows them though its parent is absent.
void inherit(LoadContext& context, Json json, UnbakedModel& model) {
    const ModelReference parent = ModelReference::read(json["parent"], model.origin.file);
    if (json["elements"] && is_absent(context, parent.file)) {
        context.report(absent_file(context.packs(), parent.file, parent.origin));
        model.parent = missing_model(context);
    } else {
        model.parent = load_unbaked(context, parent);
    }
    model.ancestors = model.parent->ancestors + 1;
    check_limit(model.ancestors, context.limits().references, "parents", "references");
    model.elements = model.parent->elements;
    model.display = model.parent->display;
    model.ambient_occlusion = model.parent->ambient_occlusion;
}

void refuse_bedrock_geometry(Json root) {
    for (const Json member : root) {
        if (member.name() == "minecraft:geometry" || member.name().starts_with("geometry.")) {
            member.fail("this is Bedrock geometry, whose name must end in .geo.json unless it is "
                        "under models/entity/ or models/blocks/");
        }
    }
}

UnbakedModel read_model_file(LoadContext& context, File file) {
    const JsonDocument document = parse_counted(context, std::move(file));
    if (!document.root().is_object()) {
        document.root().fail("expected an object");
    }
    refuse_bedrock_geometry(document.root());
    UnbakedModel model = read_unbaked(context, {document, document.root(), context.key()});
    for (const Json entry : counted_list(context, document.root()["overrides"].items(), 24)) {
        model.overrides.push_back(read_override(entry, context.key()));
    }
    return model;
}

} // namespace

Override read_override(Json json, const Key& holder) {
    constexpr std::size_t most_thresholds = 64;
    Override result{.model = ModelReference::read(json.members()["model"], holder)};
    if (json["predicate"].size() > most_thresholds) {
        json["predicate"].fail(fmt::format("expected at most {} properties", most_thresholds));
    }
    for (const Json threshold : json["predicate"].members()) {
        result.predicate.push_back(
            {std::string(without_minecraft(read_member_name(threshold))),
             threshold.is_bool() ? static_cast<float>(threshold.boolean()) : threshold.number()});
    }
    return result;
}

Origin TextureBinding::origin() const {
    return {owner->origin.file, owner->origin.place + "/textures/" + variable->name};
}

ModelReference ModelReference::read(Json id, const Key& holder) {
    return {model_file(read_name(id)), {holder, id.place()}};
}

bool UnbakedModel::inherits(const Key& id) const {
    const Key file = model_file(id);
    const UnbakedModel* step = this;
    while (step != nullptr && step->origin.file != file) {
        step = step->parent.get();
    }
    return step != nullptr;
}

bool UnbakedModel::is_generated() const { return !elements && inherits("builtin/generated"); }

std::optional<TextureBinding> UnbakedModel::variable(std::string_view name) const {
    for (const UnbakedModel* step = this; step != nullptr; step = step->parent.get()) {
        const auto found =
            std::ranges::lower_bound(step->variables, name, std::less<>{}, &TextureVariable::name);
        if (found != step->variables.end() && found->name == name) {
            return TextureBinding{&*found, step};
        }
    }
    return std::nullopt;
}

std::optional<TextureBinding> UnbakedModel::texture(const LoadContext& context,
                                                    std::string_view name) const {
    for (int links = 0; links < longest_texture_chain; ++links) {
        or_throw(context.spend(1 + ancestors / 2));
        const auto found = variable(name);
        if (!found || !found->variable->value.starts_with('#')) {
            return found;
        }
        name = std::string_view(found->variable->value).substr(1);
    }
    return std::nullopt;
}

std::span<const std::string_view> UnbakedModel::layers() const {
    static constexpr std::array<std::string_view, 5> names{"layer0", "layer1", "layer2", "layer3",
                                                           "layer4"};
    return {names.begin(),
            std::ranges::find_if(names, [this](std::string_view name) { return !variable(name); })};
}

UnbakedModel read_unbaked(LoadContext& context) {
    return read_model_file(context, or_throw(context.read()));
}

UnbakedModel read_unbaked(LoadContext& context, const KeptJson& source) {
    const Json json = source.json.members();
    UnbakedModel model{.origin = {source.file, json.place()},
                       .variables = read_variables(context, json["textures"])};
    if (const Json parent = json["parent"]; !parent.string("").empty()) {
        inherit(context, json, model);
    }
    if (const Json elements = json["elements"]) {
        model.elements = std::make_shared<std::vector<Element>>(read_elements(context, elements));
    }
    if (const Json display = json["display"].members()) {
        read_display(display, model.display);
    }
    model.ambient_occlusion = json["ambientocclusion"].boolean(model.ambient_occlusion);
    if (const Json light = json["gui_light"]) {
        model.display.front_light = equal_ignoring_case(light.string(), "front");
    }
    if (json["loader"] || json["transform"] || json["visibility"]) {
        model.mod_data = source;
    }
    return model;
}

UnbakedPtr load_unbaked(LoadContext& context, const ModelReference& reference) {
    const auto model =
        context.shared<UnbakedModel>(reference.file, [](LoadContext& own) -> Result<UnbakedModel> {
            if (const auto found = own.packs().find(own.key())) {
                return read_model_file(own, or_throw(own.packs().read(*found)));
            }
            if (auto text = built_in_model(own.key())) {
                return read_model_file(own, {.key = own.key(), .bytes = std::move(*text)});
            }
            return error("no such model");
        });
    if (model || !is_absent(context, reference.file)) {
        return or_throw(model);
    }
    Diagnostic absence = absent_file(context.packs(), reference.file, reference.origin);
    if (absence.severity == Severity::error) {
        throw Failure(std::move(absence));
    }
    context.report(std::move(absence));
    return missing_model(context);
}

UnbakedPtr missing_model(LoadContext& context) {
    return load_unbaked(context, {.file = model_file("builtin/missing")});
}

} // namespace cubist::java
