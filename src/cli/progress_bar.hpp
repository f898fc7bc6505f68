#pragma once

#include "cubist/base/progress.hpp"

#include <string>

namespace cubist::cli {

/// One line on standard error, drawn only if that is a terminal, and wiped with the object.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// Writes only when the line changes, so it may be called for every step.
    void show(const Progress& progress);

private:
    bool is_terminal_;
    std::string line_;
};

} // namespace cubist::cli
