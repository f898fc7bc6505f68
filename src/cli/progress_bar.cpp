#include "cli/progress_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace cubist::cli {

ProgressBar::ProgressBar() : is_terminal_(isatty(fileno(stderr)) != 0) {}

ProgressBar::~ProgressBar() {
    if (!line_.empty()) {
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(line_.size()), "");
    }
}

void ProgressBar::show(const Progress& progress) {
    if (!is_terminal_) {
        return;
    }
    constexpr std::size_t width = 30;
    const auto& [label, done, total] = progress;
    const std::size_t percent = total == 0 ? 100 : 100 * std::min(done, total) / total;
    std::string line = fmt::format("[{:<{}}] {:3}% {}", std::string(width * percent / 100, '#'),
                                   width, percent, label);
    line.resize(std::max(line.size(), line_.size()), ' ');
    if (line != line_) {
        line_ = std::move(line);
        std::fprintf(stderr, "\r%s", line_.c_str());
    }
}

} // namespace cubist::cli
