#include "base/failure.hpp"

#include <fmt/core.h>

#include <mutex>
#include <new>

namespace cubist {

void fail(std::string message) { fail_at({}, std::move(message)); }

void fail_at(std::string place, std::string message) {
    throw Failure({.place = std::move(place), .message = std::move(message)});
}

void check_limit(std::size_t amount, std::size_t limit, std::string_view what,
                 std::string_view limit_name) {
    if (amount > limit) {
        fail(fmt::format("{} {} pass the limit of {} (Limits::{})", amount, what, limit,
                         limit_name));
    }
}

Diagnostic current_failure() {
    try {
        throw;
    } catch (const Failure& failure) {
        return failure.diagnostic();
    } catch (const std::bad_alloc&) {
        return {.message = std::string(out_of_memory)};
    } catch (const std::exception& exception) {
        return {.message = exception.what()};
    } catch (...) {
        return {.message = "unknown exception"};
    }
}

void rethrow_shortage(const Diagnostic& problem) {
    if (problem.message == out_of_memory) {
        throw std::bad_alloc();
    }
}

void parallel_for(Executor& executor, std::size_t count, FunctionRef<void(std::size_t)> task) {
    std::mutex mutex;
    std::size_t failed_index = count;
    std::exception_ptr failure;
    executor.run(count, [&](std::size_t index) {
        try {
            task(index);
        } catch (...) {
            const std::scoped_lock lock(mutex);
            if (index < failed_index) {
                failed_index = index;
                failure = std::current_exception();
            }
        }
    });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace cubist
