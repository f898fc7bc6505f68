#pragma once

#include "fuzz/bundle.hpp"

namespace cubist::fuzz {

/// A target's valid inputs: those in `seeds/<target>.txt`, and parts of the bundled packs.
[[nodiscard]] std::vector<Bundle> seeds_of(std::string_view target);

} // namespace cubist::fuzz
