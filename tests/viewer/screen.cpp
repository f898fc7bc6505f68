#include "viewer/screen.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <fmt/core.h>

#include <stdexcept>

namespace cubist::test {

VirtualScreen::VirtualScreen()
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               fmt::format("{}x{}x24", size.x, size.y)}),
      display_(":" + server_.read_line()) {
    if (display_ == ":") {
        throw std::runtime_error("Xvfb did not start");
    }
}

Image VirtualScreen::capture() const {
    ::Display* connection = XOpenDisplay(display_.c_str());
    if (connection == nullptr) {
        throw std::runtime_error("Xvfb has gone");
    }
    XImage* shot = XGetImage(connection, XDefaultRootWindow(connection), 0, 0, size.x, size.y,
                             XAllPlanes(), ZPixmap);
    Image image = Image::filled(size, {});
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const unsigned long pixel = XGetPixel(shot, x, y);
            image.at(x, y) = Rgba(pixel >> 16U, pixel >> 8U, pixel, 255);
        }
    }
    XDestroyImage(shot);
    XCloseDisplay(connection);
    return image;
}

void VirtualScreen::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    if (Process(std::move(arguments), display_).wait() != 0) {
        throw std::runtime_error("xdotool failed");
    }
}

} // namespace cubist::test
