#pragma once

#include "cubist/loading/model_request.hpp"

#include <map>
#include <string>
#include <vector>

namespace cubist::geyser {

using PropertyValues = std::map<std::string, std::vector<std::string>, std::less<>>;

/// All properties of one of the game's blocks, as of Java Edition 26.2. Geyser takes only complete
/// states, and a block state file names just the properties that change the look.
[[nodiscard]] PropertyValues properties_of(std::string_view block);

/// Every combination. A block without properties has one state.
[[nodiscard]] std::vector<Properties> all_states(const PropertyValues& properties);

} // namespace cubist::geyser
