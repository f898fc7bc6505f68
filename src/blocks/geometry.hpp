#pragma once

#include "blocks/shape.hpp"
#include "formats/java/baker.hpp"

namespace cubist::blocks {

enum class Purpose : std::uint8_t {
    show,
    /// Nothing names the model, so it may be a template, whose open variables are only a warning.
    show_by_itself,
    /// Only its problems count, and the shape may be incomplete.
    check
};

/// A model's faces, by its `loader` if it has or inherits one. The shape points into `extensions`.
/// Throws a `Failure`.
[[nodiscard]] Shape bake(LoadContext& context, const java::UnbakedModel& model,
                         const Extensions& extensions, Purpose purpose = Purpose::show);

/// What a built-in `loader` works on.
struct LoaderJob {
    LoadContext& context;
    const Extensions& extensions;
    /// The model being baked, whose textures count.
    const java::UnbakedModel& model;
    /// That model or the parent that has the `loader`, whose elements count.
    const java::UnbakedModel& owner;
    /// The owner's object.
    Json json;
    /// It adds to `shape`.
    java::Baker& baker;
    Shape& shape;

    /// Whether the nearest `visibility` that names a part shows it.
    [[nodiscard]] std::optional<bool> visibility_of(std::string_view part) const;
};

void bake_colored_block(const LoaderJob& job);
void bake_connected(const LoaderJob& job);
void bake_obj(const LoaderJob& job);

} // namespace cubist::blocks
