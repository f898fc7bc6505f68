#pragma once

#include "cubist/geyser/convert.hpp"

namespace cubist::geyser {

/// The text of `report.json`.
[[nodiscard]] std::string report_json(const Report& report);

} // namespace cubist::geyser
