#pragma once

#include "cubist/base/function_ref.hpp"
#include "cubist/blocks/block_state.hpp"
#include "cubist/loading/loader.hpp"

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace cubist::blocks {

/// Which of the eight blocks around a face match, in the directions of its texture.
struct Joins {
    bool up = false;
    bool down = false;
    bool left = false;
    bool right = false;
    bool up_left = false;
    bool up_right = false;
    bool down_left = false;
    bool down_right = false;
};

/// Names the form of a texture, such as `middle`, or gives nothing for the plain one. It is asked
/// about every case when a model loads, and each form that it names must exist.
using ConnectionType = std::function<std::string(const Joins&)>;

/// Whether a block's textures join a neighbour, which is never air.
using ConnectionPredicate = std::function<bool(const BlockState& own, const BlockState& neighbor)>;

/// A model whose `loader` is the host's.
struct GeometryRequest {
    LoadContext& context;
    /// The object that has the `loader`, as strict JSON.
    std::string json;
    /// What a texture variable stands for, in the model or the child that is being loaded.
    FunctionRef<Texture(std::string_view variable)> texture;
};

/// Makes a model's shape, in blocks. Its rest pose is used, and block states turn it as usual.
using GeometryLoader = std::function<Result<Model>(const GeometryRequest&)>;

/// Faces with a `tintindex`, which want a colour.
struct TintRequest {
    /// For an item, its id and the stack's properties. For a bare model, the file's stem.
    const BlockState& state;
    int index = 0;
    /// Zero outside the mesher.
    glm::ivec3 position{0};
    /// What they get when the host has no hook.
    Rgba usual{255};
};

/// What a host adds to Java Edition's formats. An entry hides a built-in one of the same name.
/// Several threads call these functions at once.
struct Extensions {
    template <class Function>
    using ByName = std::map<std::string, Function, std::less<>>;

    /// Built in: `top`, `horizontal`, `vertical` and `cornerless_full`.
    ByName<ConnectionType> connection_types;
    /// Built in: `block` and `pane`.
    ByName<ConnectionPredicate> connection_predicates;
    /// By the whole id, such as `examplemod:pipe`.
    ByName<GeometryLoader> loaders;
    std::function<Rgba(const TintRequest&)> tint;
};

} // namespace cubist::blocks
