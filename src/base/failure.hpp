#pragma once

#include "cubist/base/executor.hpp"
#include "cubist/base/result.hpp"

#include <exception>
#include <string_view>
#include <type_traits>
#include <utility>

namespace cubist {

/// How an error travels inside the library. `guarded` turns it into a `Result` at the API.
class Failure : public std::exception {
public:
    explicit Failure(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}

    [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }
    [[nodiscard]] const char* what() const noexcept override { return diagnostic_.message.c_str(); }

private:
    Diagnostic diagnostic_;
};

/// Under a loader, the file and pack are filled in on the way out.
[[noreturn]] void fail(std::string message);
[[noreturn]] void fail_at(std::string place, std::string message);

/// Fails with "20 vertices pass the limit of 10 (Limits::vertices)". Call it before allocating.
void check_limit(std::size_t amount, std::size_t limit, std::string_view what,
                 std::string_view limit_name);

/// tl::expected's own copy ends the program if it runs out of memory.
template <class T>
Result<T> copy_of(const Result<T>& result) {
    if (!result) {
        return Error(result.error());
    }
    if constexpr (std::is_void_v<T>) {
        return {};
    } else {
        return *result;
    }
}

template <class T>
T or_throw(Result<T>&& result) {
    if (!result) {
        throw Failure(std::move(result.error()));
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

template <class T>
T or_throw(const Result<T>& result) {
    return or_throw(copy_of(result));
}

/// The message for a `std::bad_alloc`.
inline constexpr std::string_view out_of_memory = "out of memory";

/// Describes the exception being handled, whoever threw it.
[[nodiscard]] Diagnostic current_failure();

/// Runs `work`, which returns a plain value or nothing, and catches everything.
template <class Work>
auto guarded(Work&& work) -> Result<std::invoke_result_t<Work>> {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            std::forward<Work>(work)();
            return {};
        } else {
            return std::forward<Work>(work)();
        }
    } catch (...) {
        return Error(current_failure());
    }
}

/// For a problem that is about to be dropped. A lack of memory says nothing about the input, so
/// taking it for an answer would give a wrong result: it is thrown again as a `std::bad_alloc`.
void rethrow_shortage(const Diagnostic& problem);

/// What `work` returns, or else `fallback` if it fails for any reason but a lack of memory.
template <class Work, class Value = std::invoke_result_t<Work>>
Value value_or(Work&& work, std::type_identity_t<Value> fallback) {
    Result<Value> result = guarded(std::forward<Work>(work));
    if (!result) {
        rethrow_shortage(result.error());
        return fallback;
    }
    return std::move(*result);
}

/// `Executor::run` for tasks that may fail. The failure of the lowest index is thrown again.
void parallel_for(Executor& executor, std::size_t count, FunctionRef<void(std::size_t)> task);

} // namespace cubist
