#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace cubist {

struct Progress {
    /// Such as `Loading models`. Each stage counts from 0.
    std::string_view stage;
    std::size_t done = 0;
    std::size_t total = 0;
};

/// Called from any of the executor's threads, one at a time. Returning false cancels the work.
using ProgressFunction = std::function<bool(const Progress&)>;

} // namespace cubist
