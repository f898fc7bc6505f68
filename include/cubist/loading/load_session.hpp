#pragma once

#include "cubist/base/executor.hpp"
#include "cubist/loading/loader.hpp"
#include "cubist/loading/model_request.hpp"
#include "cubist/resource/pack_stack.hpp"

#include <memory>
#include <vector>

namespace cubist {

struct LoadSettings {
    Limits limits;
    /// Without pixels, as on a server, images are measured and not decoded.
    bool keep_pixels = true;
};

/// A model or the error that stopped it, and the problems that did not stop it.
struct LoadOutcome {
    Result<ModelPtr> model;
    std::vector<Diagnostic> diagnostics;
    /// Each file that was read or missed, by which a reload tells whether to load it again.
    std::shared_ptr<const ReadLog> reads;
};

/// One view of the packs, and what its loads share: parsed parents and decoded images. Any number
/// of threads may load from it at once.
class LoadSession {
public:
    LoadSession(PackStack packs, std::shared_ptr<const Router> router,
                std::shared_ptr<Executor> executor, const LoadSettings& settings = {});
    ~LoadSession();

    [[nodiscard]] const PackStack& packs() const { return packs_; }
    [[nodiscard]] const Router& router() const { return *router_; }
    [[nodiscard]] Executor& executor() const { return *executor_; }
    [[nodiscard]] const LoadSettings& settings() const { return settings_; }

    /// Routes, loads and validates. The result is not kept.
    [[nodiscard]] LoadOutcome load(const ModelRequest& request) const;

private:
    friend class LoadContext;
    struct Cache;

    PackStack packs_;
    std::shared_ptr<const Router> router_;
    std::shared_ptr<Executor> executor_;
    LoadSettings settings_;
    std::unique_ptr<Cache> cache_;
};

} // namespace cubist
