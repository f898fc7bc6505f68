#pragma once

#include "blocks/shape.hpp"
#include "formats/java/baker.hpp"

namespace cubist::blocks {

/// A model's faces, by its `loader` if it has or inherits one. The shape points into `extensions`.
/// `unresolved` is the severity of a face whose variable leads nowhere: a warning for what may be
/// a template. Throws a `Failure`.
[[nodiscard]] Shape bake(LoadContext& context, const java::UnbakedModel& model,
                         const Extensions& extensions, Severity unresolved = Severity::error);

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
