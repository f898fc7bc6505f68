#pragma once

#include "cubist/scene/scene.hpp"

#include <vector>

namespace viewer {

/// The instances of the model under inspection.
struct Cast {
    cubist::Scene& scene;
    /// The last version that loaded. Null, with no instances, if none has.
    cubist::ModelPtr model;
    std::vector<cubist::Instance> instances;

    /// The one whose time, pose and variables the panels show.
    [[nodiscard]] cubist::Instance lead() const {
        return instances.empty() ? cubist::Instance{} : instances.front();
    }
};

} // namespace viewer
