#pragma once

#include <cstddef>

namespace cubist {

/// The most that one file, model or pack may ask for. Input past a limit is refused by the limit's
/// name.
struct Limits {
    std::size_t file_bytes = std::size_t{512} << 20U;
    /// What one zip entry, or the compressed data in one file, may inflate to.
    std::size_t inflated_bytes = std::size_t{128} << 20U;
    std::size_t archive_entries = 500'000;
    /// Depth of JSON values and of Molang expressions.
    std::size_t nesting = 256;
    /// The values in one JSON file.
    std::size_t json_values = 4'000'000;
    /// Width times height of one image.
    std::size_t image_pixels = std::size_t{8192} * 8192;
    /// The pixels of all the images of one load, beyond the 32 that each compressed byte of an
    /// image's file pays for.
    std::size_t model_pixels = std::size_t{8192} * 8192 * 3 / 2;
    std::size_t vertices = 16'000'000;
    std::size_t triangles = 32'000'000;
    /// Corners of one polygon.
    std::size_t polygon_corners = 10'000;
    /// Bones and skin joints together. Indices are 16 bits wide, so more than 65,535 has no effect.
    std::size_t bones = 65'535;
    /// Keys of one clip.
    std::size_t keyframes = 4'000'000;
    /// Any other list in a model, such as its materials, morphs or clips.
    std::size_t list_entries = 100'000;
    /// The work of one load, with all the files that it pulls in. A step stands for about 50
    /// nanoseconds or 16 bytes.
    std::size_t load_steps = 20'000'000;
    /// The memory that a reload's models take, for each pack. Once it is passed, no more of that
    /// pack's are loaded.
    std::size_t pack_bytes = std::size_t{3} << 30U;
    /// The length of a chain of parents, or of models that name other models.
    std::size_t references = 64;
    /// The instructions that Molang's loops may repeat, for one instance in one frame.
    std::size_t molang_steps = 262'144;
    std::size_t ik_iterations = 1'000;
    std::size_t rigid_bodies = 4'096;
};

} // namespace cubist
