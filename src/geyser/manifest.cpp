#include "geyser/manifest.hpp"

#include "base/failure.hpp"
#include "geyser/json_file.hpp"
#include "geyser/names.hpp"
#include "geyser/pictures.hpp"
#include "resource/pack_layout.hpp"

namespace cubist::geyser {
namespace {

/// A text component without its styles.
std::string plain_text(Json component) {
    if (component.is_object()) {
        const Json own = component["text"]       ? component["text"]
                         : component["fallback"] ? component["fallback"]
                                                 : component["translate"];
        return plain_text(own) + plain_text(component["extra"]);
    }
    if (!component.is_array()) {
        return component ? component.text() : "";
    }
    std::string text;
    for (const Json piece : component) {
        text += plain_text(piece);
    }
    return text;
}

/// Gives `use` a file of the pack's root, if it is there. A fault in it costs nothing else.
void with_root_file(Inputs& inputs, std::string_view name, FunctionRef<void(File)> use) {
    const std::string path = find_layout(*inputs.source).root + std::string(name);
    const Key key("pack", name);
    Result<void> used = guarded([&] {
        if (inputs.source->contains(path)) {
            use({key, inputs.source->name(), 0,
                 or_throw(inputs.source->read(path, inputs.options.limits.file_bytes))});
        }
    });
    if (!used) {
        used.error().file = key;
        used.error().severity = Severity::warning;
        inputs.notes.problems.add(std::move(used.error()));
    }
}

/// In the form of a random one, which is all that some readers take.
std::string uuid_from(const std::string& seed) {
    const std::string digits = hashed("high " + seed) + hashed("low " + seed);
    return fmt::format("{}-{}-4{}-8{}-{}", digits.substr(0, 8), digits.substr(8, 4),
                       digits.substr(13, 3), digits.substr(17, 3), digits.substr(20));
}

} // namespace

void add_texture_list(Archive& archive, std::string_view atlas,
                      const std::set<std::string>& images) {
    OutJson file{{"resource_pack_name", "cubist"},
                 {"texture_name", fmt::format("atlas.{}", atlas)}};
    OutJson& data = file["texture_data"] = OutJson::object();
    for (const std::string& image : images) {
        data[texture_key(image)]["textures"] = texture_path(image);
    }
    archive.add(fmt::format("textures/{}_texture.json", atlas == "items" ? "item" : atlas),
                file.dump());
}

void add_manifest(Inputs& inputs, const std::string& name, Archive& archive) {
    std::string description;
    with_root_file(inputs, "pack.mcmeta", [&](File file) {
        const JsonDocument document(std::move(file), inputs.options.limits);
        description = plain_text(document.root()["pack"]["description"]);
    });
    Bytes icon;
    with_root_file(inputs, "pack.png", [&](const File& file) {
        const Texture texture =
            Texture::from({}, or_throw(decode_image(file.bytes, inputs.options.limits)));
        icon = or_throw(encode_png(picture_of(texture, 0, fitted(texture.size, largest_icon))));
    });
    if (!icon.empty()) {
        archive.add("pack_icon.png", icon);
    }

    const std::string seed = fmt::format("{} {}\n{}", archive.fingerprint(), name, description);
    const OutJson version{1, 0, 0};
    OutJson manifest{{"format_version", 2}};
    manifest["header"] = {{"name", name},
                          {"description", description},
                          {"uuid", uuid_from("header " + seed)},
                          {"version", version},
                          {"min_engine_version", {1, 21, 0}}};
    manifest["modules"].push_back(
        {{"type", "resources"}, {"uuid", uuid_from("module " + seed)}, {"version", version}});
    archive.add("manifest.json", indented(manifest));
}

} // namespace cubist::geyser
