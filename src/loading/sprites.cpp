#include "loading/sprites.hpp"

#include "base/failure.hpp"
#include "loading/counted_json.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cubist {
namespace {

constexpr float seconds_a_tick = 0.05F;
/// Each model that shows a flipbook has a copy of its frames.
constexpr std::size_t steps_a_frame = 4;

int positive_integer(Json value, int fallback) {
    const int number = value.integer(fallback);
    if (number < 1) {
        value.fail("expected a number from 1 up");
    }
    return number;
}

glm::ivec2 frame_grid(Json animation, glm::ivec2 image) {
    const bool sized = animation["width"] || animation["height"];
    const glm::ivec2 fallback = sized ? image : glm::ivec2(std::min(image.x, image.y));
    const glm::ivec2 frame(positive_integer(animation["width"], fallback.x),
                           positive_integer(animation["height"], fallback.y));
    if (image % frame != glm::ivec2(0)) {
        animation.fail(fmt::format("frames of {}x{} do not divide the image of {}x{}", frame.x,
                                   frame.y, image.x, image.y));
    }
    return image / frame;
}

Flipbook read_flipbook(LoadContext& context, Json animation, glm::ivec2 image) {
    Flipbook flipbook{.grid = frame_grid(animation, image),
                      .interpolate = animation["interpolate"].boolean(false)};
    check_limit(static_cast<std::size_t>(flipbook.grid.x) * flipbook.grid.y,
                context.limits().keyframes, "frames", "keyframes");
    const int cells = flipbook.grid.x * flipbook.grid.y;
    const Json frames = animation["frames"].items();
    const std::size_t frame_count = std::max<std::size_t>(frames.size(), cells);
    check_limit(frame_count, context.limits().list_entries, "frames", "list_entries");
    or_throw(context.spend(steps_a_frame * frame_count));
    const int usual_ticks = positive_integer(animation["frametime"], 1);
    const auto add = [&flipbook](int cell, int ticks) {
        flipbook.frames.push_back({cell, static_cast<float>(ticks) * seconds_a_tick});
    };
    for (const Json frame : frames) {
        const int cell = (frame.is_object() ? frame["index"] : frame).integer();
        const int ticks = frame["time"].integer(usual_ticks);
        if (cell >= 0 && cell < cells && ticks > 0) {
            add(cell, ticks);
        } else {
            context.report(frame.warning(fmt::format(
                "left out: a frame needs an index from 0 to {} and a time from 1 up", cells - 1)));
        }
    }
    if (flipbook.frames.empty()) {
        for (int cell = 0; cell < cells; ++cell) {
            add(cell, usual_ticks);
        }
    }
    return flipbook;
}

void apply_metadata(LoadContext& context, const Key& metadata, Texture& texture) {
    File file = or_throw(context.packs().read(metadata));
    if (file.layer < or_throw(context.packs().read(texture.name)).layer) {
        return;
    }
    const JsonDocument document = parse_counted(context, std::move(file));
    if (const Json animation = document.root()["animation"].members()) {
        texture.flipbook = read_flipbook(context, animation, texture.size);
    }
}

std::optional<Key> find_metadata(const PackStack& packs, const Key& image, const Texture& texture) {
    // Its name is the key as the pack spells it. Only if that differs is it worth indexing the
    // packs for a search in any letter case.
    Key beside(texture.name + ".mcmeta");
    if (texture.name != image.str()) {
        return packs.find(beside);
    }
    return packs.contains(beside) ? std::optional(std::move(beside)) : std::nullopt;
}

} // namespace

Result<Texture> read_sprite(LoadContext& context, const Key& image) {
    Result<Texture> texture = context.read_texture(image);
    if (!texture) {
        return texture;
    }
    const std::optional<Key> metadata = find_metadata(context.packs(), image, *texture);
    if (metadata) {
        if (auto read = guarded([&] { apply_metadata(context, *metadata, *texture); }); !read) {
            read.error().file = *metadata;
            context.report(std::move(read.error()));
        }
    }
    return texture;
}

} // namespace cubist
