#pragma once

#include "cubist/resource/source.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace cubist::fuzz {

struct Entry {
    std::string path;
    Bytes content;

    bool operator==(const Entry&) const = default;
};

/// Several files as one input: each follows a line `@@ its/path`.
using Bundle = std::vector<Entry>;

/// Any bytes are a bundle. What stands before the first path is dropped.
[[nodiscard]] Bundle unbundled(std::string_view input);
[[nodiscard]] Bytes bundled(const Bundle& bundle);

/// A path such as `a.zip/b.pmx` becomes an entry of `a.zip`, so that no checksum hides a change.
[[nodiscard]] FileMap files_of(const Bundle& bundle);

} // namespace cubist::fuzz
