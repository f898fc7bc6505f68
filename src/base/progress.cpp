#include "base/progress.hpp"

#include "base/failure.hpp"

#include <atomic>
#include <mutex>

namespace cubist {

bool run_stage(Executor& executor, std::string_view stage, std::size_t count,
               const ProgressFunction& progress, FunctionRef<void(std::size_t)> task) {
    if (!progress || count == 0) {
        parallel_for(executor, count, task);
        return true;
    }
    std::mutex mutex;
    Progress now{stage, 0, count};
    std::atomic<bool> goes_on = progress(now);
    parallel_for(executor, count, [&](std::size_t index) {
        if (!goes_on) {
            return;
        }
        task(index);
        const std::scoped_lock lock(mutex);
        ++now.done;
        if (goes_on) {
            const Result<bool> answer = guarded([&] { return progress(now); });
            goes_on = answer.value_or(false);
            or_throw(answer);
        }
    });
    return goes_on;
}

} // namespace cubist
