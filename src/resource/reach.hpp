#pragma once

#include "cubist/base/key.hpp"

#include <algorithm>
#include <vector>

namespace cubist {

/// The namespace of bare files, which lie in no pack. No pack can supply it.
inline constexpr std::string_view bare_name_space = "file";

[[nodiscard]] inline bool is_bare(const Key& key) { return key.name_space() == bare_name_space; }

/// Which bare files a load may read. It follows from what the host asked for, and never from what a
/// file says.
struct Reach {
    /// The bare file that the load started from, whose surroundings it may read. May be empty.
    Key origin;
    /// The bare files among the host's options. They open nothing around them but an `.mcmeta`.
    std::vector<Key> given;

    [[nodiscard]] bool was_given(const Key& key) const {
        return std::ranges::any_of(given, [&key](const Key& file) {
            return key == file || key.str() == file.str() + ".mcmeta";
        });
    }

    bool operator==(const Reach&) const = default;
};

} // namespace cubist
