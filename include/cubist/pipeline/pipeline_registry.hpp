#pragma once

#include "cubist/blocks/extensions.hpp"
#include "cubist/loading/loader.hpp"

#include <memory>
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
/// last. `model_proxy.json` is never a model, nor is a file whose longest suffix is an animation
/// loader's.
class PipelineRegistry final : public Router {
public:
    /// Every format that cubist was built with, and the host's additions to Java Edition's.
    [[nodiscard]] static PipelineRegistry built_in(const blocks::Extensions& extensions = {});

    void add(Route route, Pipeline pipeline);
    void add_animations(std::string suffix, AnimationLoader loader);

    [[nodiscard]] const Pipeline* resolve(const Key& key) const override;
    [[nodiscard]] const AnimationLoader* resolve_animations(const Key& key) const override;

    /// Whether a scan counts the file as a model. Plain JSON is one only under `models/`.
    [[nodiscard]] bool is_model(const Key& key) const;

    /// Whether its name shows it to hold clips or controllers. Plain JSON may, but does not show
    /// it.
    [[nodiscard]] bool is_animations(const Key& key) const;

    /// In the order in which they are tried.
    [[nodiscard]] std::vector<Route> routes() const;

private:
    friend class Setup;

    struct Entry {
        Route route;
        Pipeline pipeline;
    };

    /// Whether it is a copy of `other`, and neither has been added to since.
    [[nodiscard]] bool is_same_as(const PipelineRegistry& other) const {
        return revision_ == other.revision_;
    }

    [[nodiscard]] const Entry* find(const Key& key) const;

    std::vector<Entry> pipelines_;
    std::vector<std::pair<std::string, AnimationLoader>> animation_loaders_;
    /// A new object for each change.
    std::shared_ptr<const void> revision_;
};

} // namespace cubist
