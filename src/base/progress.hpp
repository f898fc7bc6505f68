#pragma once

#include "cubist/base/executor.hpp"
#include "cubist/base/progress.hpp"

namespace cubist {

/// `parallel_for` that tells `progress`, which may be empty, of the start and of each task that
/// ends. False if that cancelled it.
[[nodiscard]] bool run_stage(Executor& executor, std::string_view stage, std::size_t count,
                             const ProgressFunction& progress, FunctionRef<void(std::size_t)> task);

} // namespace cubist
