#include "support/loading.hpp"

#include "base/failure.hpp"
#include "cubist/pipeline/pipeline_registry.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace cubist::test {

SourcePtr pack_of(const Files& files) {
    FileMap entries;
    for (const auto& [key, bytes] : files) {
        entries.emplace(fmt::format("assets/{}/{}", key.name_space(), key.path()), bytes);
    }
    return make_memory_source("test", std::move(entries));
}

std::shared_ptr<LoadSession> session_of(const Files& files, const LoadSettings& settings) {
    PackStack packs(settings.limits);
    packs.push(pack_of(files));
    return std::make_shared<LoadSession>(
        std::move(packs), std::make_shared<PipelineRegistry>(PipelineRegistry::built_in()),
        make_thread_pool(2), settings.keep_pixels);
}

LoadOutcome try_load(const Files& files, const ModelRequest& request,
                     const LoadSettings& settings) {
    return session_of(files, settings)->load(request);
}

ModelPtr load(const Files& files, const ModelRequest& request) {
    const LoadOutcome outcome = try_load(files, request);
    if (!outcome.model || !outcome.diagnostics.empty()) {
        throw std::runtime_error(problems(outcome));
    }
    return *outcome.model;
}

std::string problems(const LoadOutcome& outcome) {
    std::string text = outcome.model ? "" : outcome.model.error().str();
    for (const Diagnostic& diagnostic : outcome.diagnostics) {
        text += (text.empty() ? "" : "\n") + diagnostic.str();
    }
    return text;
}

ModelPtr frozen(Model model) { return or_throw(freeze(std::move(model))); }

} // namespace cubist::test
