#pragma once

#include "cubist/loading/loader.hpp"

#include <string>
#include <vector>

namespace cubist {

/// The keys that a pipeline takes. Letter case does not matter.
struct Route {
    /// Such as `.geo.json`.
    std::string suffix;
    /// A top folder, such as `blockstates/`, or empty for any.
    std::string folder;
};

/// Routes keys to loaders. A route with a folder wins, then the longest suffix, then the one added
/// last. `model_proxy.json` and animation files are never models.
class PipelineRegistry final : public Router {
public:
    /// Every format that cubist was built with.
    [[nodiscard]] static PipelineRegistry built_in();

    void add(Route route, Pipeline pipeline);
    void add_animations(std::string suffix, AnimationLoader loader);

    [[nodiscard]] const Pipeline* resolve(const Key& key) const override;
    [[nodiscard]] const AnimationLoader* resolve_animations(const Key& key) const override;

    /// In the order in which they are tried.
    [[nodiscard]] std::vector<Route> routes() const;

private:
    std::vector<std::pair<Route, Pipeline>> pipelines_;
    std::vector<std::pair<std::string, AnimationLoader>> animation_loaders_;
};

} // namespace cubist
