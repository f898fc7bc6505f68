#include "formats/bbmodel/textures.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "loading/sprites.hpp"
#include "texture/strip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

namespace cubist::bbmodel {
namespace {

/// Rooted, on a drive, or a URL.
bool is_absolute(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') ||
           path.find(":/") != std::string_view::npos || path.find(":\\") != std::string_view::npos;
}

std::optional<Key> find_beside(const Project& project, std::string_view path) {
    if (path.empty() || is_absolute(path)) {
        return std::nullopt;
    }
    return project.context.packs().find(project.context.key().sibling(path));
}

std::optional<Key> find_linked_file(const Project& project, Json entry) {
    std::string_view path = read_text(entry["relative_path"]);
    // Old versions count from the project's file instead of its folder.
    if (project.version < Version{4, 10} && (path.starts_with("../") || path.starts_with("..\\"))) {
        path.remove_prefix(3);
    }
    return find_beside(project, path);
}

Key texture_at(std::string_view location) { return Key::located(location, "textures/", ".png"); }

/// For a texture that is neither embedded nor where `relative_path` says.
Result<Texture> read_external(const Project& project, Json entry) {
    const PackStack& packs = project.context.packs();
    const std::string_view source = read_text(entry["source"]);
    const std::string_view name = read_text(entry["name"]);
    const std::string_view name_space = read_text(entry["namespace"]);
    const bool has_location = !source.empty() && !is_absolute(source);

    const std::array candidates{
        has_location ? packs.find(texture_at(source)) : std::nullopt, find_beside(project, source),
        find_beside(project, read_text(entry["path"])),
        packs.find(texture_at(fmt::format(
            "{}:{}/{}", name_space.empty() ? project.context.key().name_space() : name_space,
            read_text(entry["folder"]), name))),
        find_beside(project, name)};
    project.spend(entry, candidates.size() * lookup_steps);
    for (const std::optional<Key>& file : candidates) {
        if (file) {
            return read_sprite(project.context, *file);
        }
    }
    if (has_location) {
        return read_sprite(project.context, texture_at(source));
    }
    return error(fmt::format(R"("{}" is not embedded, and no pack has its file "{}")", name,
                             read_text(either(entry["relative_path"], entry["name"]))));
}

Result<Texture> read_image(const Project& project, Json entry) {
    if (const auto file = find_linked_file(project, entry)) {
        return read_sprite(project.context, *file);
    }
    const std::string_view source = read_text(entry["source"]);
    if (!source.starts_with("data:")) {
        return read_external(project, entry);
    }
    return guarded([&] {
        return or_throw(
            project.context.decode_texture(std::string(read_text(entry["name"])),
                                           decode_base64(source.substr(source.find(',') + 1))));
    });
}

glm::vec2 canvas_of(const Project& project, Json entry) {
    if (!project.format.has_canvas_per_texture) {
        return project.resolution;
    }
    return {read_extent(entry["uv_width"], read_extent(entry["width"], project.resolution.x)),
            read_extent(entry["uv_height"], read_extent(entry["height"], project.resolution.y))};
}

constexpr float tick_seconds = 0.05F;

/// Such as `0 1 2:10`: cells, each with an optional time in ticks.
std::vector<Flipbook::Frame> custom_frames(std::string order, int cells, float seconds) {
    std::ranges::replace_if(
        order, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
    std::vector<Flipbook::Frame> frames;
    for (const std::string_view word : split(order, ' ')) {
        const std::size_t colon = std::min(word.find(':'), word.size());
        const double cell = parse_number(word.substr(0, colon)).value_or(-1);
        const double ticks =
            parse_number(word.substr(std::min(colon + 1, word.size()))).value_or(0);
        if (cell >= 0 && cell < cells) {
            frames.push_back({static_cast<int>(cell),
                              ticks >= 1 ? static_cast<float>(ticks) * tick_seconds : seconds});
        }
    }
    return frames;
}

Flipbook strip_of(const Project& project, Json entry, int cells) {
    const bool in_ticks = project.format.is_java_block;
    const float seconds = in_ticks ? read_extent(entry["frame_time"], 1) * tick_seconds
                                   : 1 / std::max(entry["fps"].number(7), 1.0F);
    Flipbook strip{.grid = {1, cells},
                   .interpolate = in_ticks && entry["frame_interpolate"].boolean(false)};
    const std::string_view order = read_text(entry["frame_order_type"]);
    if (order == "custom") {
        strip.frames = custom_frames(std::string(read_text(entry["frame_order"])), cells, seconds);
    }
    if (!strip.frames.empty()) {
        return strip;
    }
    for (int cell = 0; cell < cells; ++cell) {
        strip.frames.push_back({order == "backwards" ? cells - 1 - cell : cell, seconds});
    }
    for (int cell = cells - 2; cell > 0 && order == "back_and_forth"; --cell) {
        strip.frames.push_back({cell, seconds});
    }
    return strip;
}

TextureEntry read_texture_entry(const Project& project, Json source) {
    project.spend(source, lookup_steps);
    TextureEntry entry{source, read_image(project, source), canvas_of(project, source)};
    if (!entry.texture) {
        return entry;
    }
    Texture& texture = *entry.texture;
    if (read_text(source["wrap_mode"]) == "repeat") {
        texture.sampler.wrap_u = texture.sampler.wrap_v = Wrap::repeat;
    }
    const int cells = strip_cells(entry.canvas, texture.size);
    if (project.format.has_strips && cells > 1 && texture.flipbook.frames.empty()) {
        project.spend(source, read_text(source["frame_order"]).size());
        texture.flipbook = strip_of(project, source, cells);
    }
    project.spend(source, 2 * texture.flipbook.frames.size());
    return entry;
}

/// Stretches `layer` over the whole of `image`.
void paint_over(Image& image, const Image& layer) {
    const glm::dvec2 step = glm::dvec2(layer.size) / glm::dvec2(image.size);
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const glm::ivec2 from(glm::dvec2(x + 0.5, y + 0.5) * step);
            const glm::vec4 top(layer.at(from.x, from.y));
            const glm::vec4 below(image.at(x, y));
            const float alpha = top.a + below.a * (1 - top.a / 255);
            if (top.a > 0) {
                const glm::vec3 color = glm::mix(glm::vec3(below), glm::vec3(top), top.a / alpha);
                image.at(x, y) = Rgba(glm::round(glm::vec4(color, alpha)));
            }
        }
    }
}

} // namespace

std::vector<TextureEntry> read_textures(const Project& project) {
    const Json list = project.paid(project.root["textures"].items());
    if (const Key& requested = project.context.options().texture;
        list.size() == 0 && !requested.empty()) {
        return {{list, project.context.read_texture(requested), project.resolution}};
    }
    std::vector<TextureEntry> entries(list.size());
    parallel_for(project.context.executor(), entries.size(), [&](std::size_t index) {
        entries[index] = read_texture_entry(project, list.at(index));
    });
    return entries;
}

std::optional<TextureEntry> merge_layers(const Project& project,
                                         const std::vector<TextureEntry>& entries) {
    constexpr std::size_t most_layers = 3;
    const auto is_layered = [](const TextureEntry& entry) {
        return read_text(entry.source["render_mode"]) == "layered";
    };
    if (std::ranges::none_of(entries, is_layered)) {
        return std::nullopt;
    }
    std::vector<const TextureEntry*> layers;
    for (const TextureEntry& entry : entries) {
        if (entry.texture && entry.texture->image && entry.source["visible"].boolean(true)) {
            layers.push_back(&entry);
        }
    }
    if (layers.empty()) {
        return std::nullopt;
    }
    const auto shown = std::span(layers).last(std::min(layers.size(), most_layers));
    const TextureEntry& widest = **std::ranges::max_element(
        shown, {}, [](const TextureEntry* layer) { return layer->texture->size.x; });
    const std::size_t pixels = widest.texture->image->pixels.size();
    or_throw(project.context.spend_pixels(pixels));
    project.spend(widest.source, shown.size() * pixels / 4);
    Image image = Image::filled(widest.texture->size, Rgba(0));
    for (const TextureEntry* layer : shown) {
        paint_over(image, *layer->texture->image);
    }
    Texture texture = Texture::from("layers", std::move(image));
    texture.sampler = widest.texture->sampler;
    texture.flipbook = widest.texture->flipbook;
    return TextureEntry{widest.source, std::move(texture), widest.canvas};
}

} // namespace cubist::bbmodel
