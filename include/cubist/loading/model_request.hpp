#pragma once

#include "cubist/base/direction.hpp"
#include "cubist/base/key.hpp"

#include <concepts>
#include <map>
#include <string>
#include <vector>

namespace cubist {

/// Names and values, such as `facing` and `north`.
using Properties = std::map<std::string, std::string, std::less<>>;

/// A format ignores the options that it has no use for.
struct ModelOptions {
    /// Which of a file's Bedrock geometries. The first, if empty.
    std::string geometry;
    /// For a geometry that names no texture.
    Key texture;
    /// `.animation.json` or `.vmd` files, whose clips are added to any model's own.
    std::vector<Key> animations;
    /// For a block state.
    Properties state;
    /// The blocks around it that connected textures join.
    Neighbors neighbors;
    /// For an item: the stack's properties.
    Properties item;

    bool operator==(const ModelOptions&) const = default;
};

/// What a model is asked for by, and cached by. A bare key is a request without options.
struct ModelRequest {
    Key key;
    ModelOptions options;

    ModelRequest() = default;
    ModelRequest(Key model_key, ModelOptions model_options)
        : key(std::move(model_key)), options(std::move(model_options)) {}

    template <std::convertible_to<Key> Text>
    ModelRequest(Text model_key) : key(std::move(model_key)) {}

    bool operator==(const ModelRequest&) const = default;
};

} // namespace cubist

template <>
struct std::hash<cubist::ModelRequest> {
    std::size_t operator()(const cubist::ModelRequest& request) const noexcept;
};
