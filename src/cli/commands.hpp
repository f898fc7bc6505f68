#pragma once

#include "cli/arguments.hpp"

// Each returns the exit status, or throws a `Failure`.

namespace cubist::cli {

int run(const InfoCommand& command);
int run(const ExportCommand& command);
int run(const RenderCommand& command);
int run(const CheckCommand& command);
int run(const ConvertCommand& command);

inline int run(const Exit& exit) { return exit.status; }

} // namespace cubist::cli
