#pragma once

#include "cubist/texture/image.hpp"
#include "viewer/process.hpp"

namespace cubist::test {

/// An Xvfb server of the test's own, on a free display.
class VirtualScreen {
public:
    static constexpr glm::ivec2 size{900, 500};

    VirtualScreen();

    [[nodiscard]] const std::string& display() const { return display_; }
    [[nodiscard]] Image capture() const;

    /// Moves the pointer or types. It throws if that fails.
    void xdotool(std::vector<std::string> arguments) const;

private:
    Process server_;
    std::string display_;
};

} // namespace cubist::test
