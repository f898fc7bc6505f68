#pragma once

#include "molang/shortcut.hpp"

#include <string>
#include <vector>

namespace cubist::molang {

struct Code {
    Shortcut shortcut;
    /// The last is `finish`.
    std::vector<Instruction> instructions;
    /// Canonical names of the variables and queries.
    std::vector<std::string> names;
    /// None is empty.
    std::vector<std::vector<float>> arrays;
    std::size_t temps = 0;
};

} // namespace cubist::molang
