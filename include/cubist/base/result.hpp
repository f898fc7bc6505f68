#pragma once

#include "cubist/base/diagnostic.hpp"

#include <tl/expected.hpp>

#include <string>
#include <utility>

namespace cubist {

/// A value, or why there is none. A function that returns one never throws. Any other throws at
/// most `std::bad_alloc`, or what a function that it was passed throws.
template <class T>
using Result = tl::expected<T, Diagnostic>;

/// The failed state of any `Result`.
using Error = tl::unexpected<Diagnostic>;

[[nodiscard]] inline Error error(std::string message, Key file = {}) {
    return Error(Diagnostic{.file = std::move(file), .message = std::move(message)});
}

} // namespace cubist
