#include "cubist/pipeline/pipeline_registry.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace cubist {
namespace {

auto precedence(const Route& route) {
    return std::pair(!route.folder.empty(), route.suffix.size());
}

bool takes(const Route& route, const Key& key) {
    return ends_with_ignoring_case(key.path(), route.suffix) &&
           equal_ignoring_case(key.path().substr(0, route.folder.size()), route.folder);
}

} // namespace

void PipelineRegistry::add(Route route, Pipeline pipeline) {
    if (!route.folder.empty() && !route.folder.ends_with('/')) {
        route.folder += '/';
    }
    const auto place = std::ranges::find_if(pipelines_, [&route](const Entry& entry) {
        return precedence(entry.route) <= precedence(route);
    });
    pipelines_.insert(place, {std::move(route), std::move(pipeline)});
    revision_ = std::make_shared<char>();
}

void PipelineRegistry::add_animations(std::string suffix, AnimationLoader loader) {
    animation_loaders_.emplace(animation_loaders_.begin(), std::move(suffix), std::move(loader));
    revision_ = std::make_shared<char>();
}

const PipelineRegistry::Entry* PipelineRegistry::find(const Key& key) const {
    if (key.file_name() == "model_proxy.json") {
        return nullptr;
    }
    const auto entry = std::ranges::find_if(
        pipelines_, [&key](const Entry& candidate) { return takes(candidate.route, key); });
    const auto is_closer = [&](const auto& animations) {
        return animations.first.size() > entry->route.suffix.size() &&
               ends_with_ignoring_case(key.path(), animations.first);
    };
    return entry == pipelines_.end() || std::ranges::any_of(animation_loaders_, is_closer)
               ? nullptr
               : &*entry;
}

const Pipeline* PipelineRegistry::resolve(const Key& key) const {
    const Entry* entry = find(key);
    return entry == nullptr ? nullptr : &entry->pipeline;
}

const AnimationLoader* PipelineRegistry::resolve_animations(const Key& key) const {
    for (const auto& [suffix, loader] : animation_loaders_) {
        if (ends_with_ignoring_case(key.path(), suffix)) {
            return &loader;
        }
    }
    return nullptr;
}

bool PipelineRegistry::is_model(const Key& key) const {
    const Entry* entry = find(key);
    // macOS keeps a file's attributes in `._name` on disks that have no place for them.
    if (entry == nullptr || key.file_name().starts_with("._")) {
        return false;
    }
    const bool takes_any_json = entry->route.suffix == ".json" && entry->route.folder.empty();
    return !takes_any_json || key.path().starts_with("models/");
}

bool PipelineRegistry::is_animations(const Key& key) const {
    const auto names_it = [&key](const auto& animations) {
        return animations.first != ".json" && ends_with_ignoring_case(key.path(), animations.first);
    };
    return std::ranges::any_of(animation_loaders_, names_it) && find(key) == nullptr &&
           !key.file_name().starts_with("._");
}

std::vector<Route> PipelineRegistry::routes() const {
    std::vector<Route> routes;
    routes.reserve(pipelines_.size());
    for (const Entry& entry : pipelines_) {
        routes.push_back(entry.route);
    }
    return routes;
}

} // namespace cubist
