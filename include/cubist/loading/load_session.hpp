#pragma once

#include "cubist/base/executor.hpp"
#include "cubist/loading/loader.hpp"
#include "cubist/loading/model_request.hpp"
#include "cubist/resource/pack_stack.hpp"

#include <memory>
#include <vector>

namespace cubist {

/// A model or the error that stopped it, and the problems that did not stop it.
struct LoadOutcome {
    Result<ModelPtr> model;
    std::vector<Diagnostic> diagnostics;
};

/// One view of the packs, and what its loads share: parsed parents and decoded images. Any number
/// of threads may load from it at once.
class LoadSession {
public:
    /// Without pixels, as on a server, images are measured and not decoded.
    LoadSession(PackStack packs, std::shared_ptr<const Router> router,
                std::shared_ptr<Executor> executor, bool keep_pixels = true);
    ~LoadSession();

    [[nodiscard]] const PackStack& packs() const { return packs_; }
    [[nodiscard]] const Router& router() const { return *router_; }
    [[nodiscard]] Executor& executor() const { return *executor_; }
    [[nodiscard]] const Limits& limits() const { return packs_.limits(); }

    /// Routes, loads and validates. The result is not kept.
    [[nodiscard]] LoadOutcome load(const ModelRequest& request) const;

private:
    friend class LoadContext;
    struct Cache;

    PackStack packs_;
    std::shared_ptr<const Router> router_;
    std::shared_ptr<Executor> executor_;
    bool keep_pixels_;
    std::unique_ptr<Cache> cache_;
};

} // namespace cubist
