#pragma once

#include "cubist/base/function_ref.hpp"
#include "formats/gltf/budget.hpp"

#include <nlohmann/json_fwd.hpp>

#include <string_view>

namespace cubist::gltf {

/// Is given each object of a top-level list, with the list's name and its place there.
using ObjectSink = FunctionRef<void(std::string_view, std::size_t, nlohmann::json&)>;

/// Parses a glTF's JSON without ever holding all of it, and returns what `sink` was not given.
///
/// tinygltf silently skips a value of the wrong type, so here each value that matters is given the
/// type that glTF asks for (`4.0` and `"4"` become `4`), or is a located error.
[[nodiscard]] nlohmann::json stream_json(std::string_view text, const Limits& limits,
                                         Budget& budget, ObjectSink sink);

} // namespace cubist::gltf
