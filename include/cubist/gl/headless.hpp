#pragma once

#include "cubist/gl/renderer.hpp"

#include <memory>

namespace cubist::gl {

/// An OpenGL 3.3 core context that needs no window and no display, through EGL. It is current on
/// the thread that creates it. Draw into a `Canvas`.
class HeadlessContext {
public:
    [[nodiscard]] static Result<HeadlessContext> create();

    HeadlessContext(HeadlessContext&&) noexcept;
    HeadlessContext& operator=(HeadlessContext&&) noexcept;
    ~HeadlessContext();

    /// On the calling thread, in place of any other. It must not be current on another thread.
    Result<void> make_current() const;

    /// A `ProcedureLoader`.
    [[nodiscard]] static Procedure load(const char* name);

private:
    struct State;
    explicit HeadlessContext(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace cubist::gl
