#include "pipeline/snapshot.hpp"
#include "resource/reach.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist {
namespace {

constexpr std::string_view not_reloaded = "not reloaded yet; call Library::reload";

/// The file that `ns:vehicles/engine` would be, with `models/` and an extension.
std::optional<Key> key_meant_by(const Key& id, const PackStack& packs,
                                const PipelineRegistry& pipelines) {
    for (const Route& route : pipelines.routes()) {
        const std::string_view folder = route.folder.empty() ? "models/" : route.folder.c_str();
        Key candidate = Key::located(id.str(), folder, route.suffix);
        if (packs.contains(candidate)) {
            return candidate;
        }
    }
    return std::nullopt;
}

std::string missing_file(const Key& key, const PackStack& packs,
                         const PipelineRegistry& pipelines) {
    if (const std::optional<Key> meant = key_meant_by(key, packs, pipelines)) {
        return fmt::format("a key has the folder and the extension; did you mean {}?",
                           meant->str());
    }
    if (const std::optional<Key> meant = packs.find(key)) {
        return fmt::format("no such file; did you mean {}?", meant->str());
    }
    return "no such file in any pack";
}

std::string passed_over(const Key& key, const std::string& pack, const ModelProxy& proxy) {
    const ModelProxy::Rule* rule = proxy.deciding_rule(key);
    const auto broken = std::ranges::find(proxy.unreadable(), pack, &Diagnostic::pack);
    if (rule == nullptr && broken != proxy.unreadable().end()) {
        return "its pack's proxy file cannot be read: " + broken->str();
    }
    if (rule == nullptr) {
        return "not matched by any model_proxy.json; add a pattern, or call Library::load";
    }
    if (rule->excludes) {
        return fmt::format(R"(excluded by "!{}" in {} (pack "{}"))", rule->pattern,
                           rule->source.file.str(), rule->source.pack);
    }
    return std::string(not_reloaded);
}

} // namespace

Diagnostic explain_absence(const ModelRequest& request, const Library::Snapshot& snapshot,
                           const LoadSession& now, const PipelineRegistry& pipelines, Scan scan) {
    const Key& key = request.key;
    Diagnostic absence{.file = key, .pack = now.packs().pack_of(key)};
    if (!now.packs().contains(key)) {
        absence.message = missing_file(key, now.packs(), pipelines);
    } else if (pipelines.resolve(key) == nullptr) {
        absence.message = "no route: no pipeline takes this kind of file";
    } else if (request.options != ModelOptions{} || scan == Scan::nothing || is_bare(key) ||
               !pipelines.is_model(key)) {
        absence.message = "not loaded; call Library::load with this request";
    } else if (snapshot.session.get() != &now || scan == Scan::everything) {
        absence.message = not_reloaded;
    } else {
        absence.message = passed_over(key, absence.pack, snapshot.proxy);
    }
    return absence;
}

} // namespace cubist
