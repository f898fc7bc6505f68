#pragma once

#include "cubist/base/function_ref.hpp"

#include <cstddef>
#include <memory>

namespace cubist {

/// Where cubist's parallel work runs. A host with a job system of its own implements this.
class Executor {
public:
    virtual ~Executor() = default;

    /// How many tasks can run at once. At least 1.
    [[nodiscard]] virtual std::size_t concurrency() const = 0;

    /// Calls `task(0)` to `task(count - 1)`, in any order and on any threads, and returns when all
    /// have ended. Several threads may call it at once, and so may a task. Tasks do not throw.
    virtual void run(std::size_t count, FunctionRef<void(std::size_t)> task) = 0;
};

/// A pool in which the calling thread works too, so 1 starts no thread. 0 means one a core.
[[nodiscard]] std::shared_ptr<Executor> make_thread_pool(std::size_t threads = 0);

} // namespace cubist
