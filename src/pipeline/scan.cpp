#include "pipeline/snapshot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace cubist {

std::vector<ModelRequest> scan_packs(Library::Snapshot& snapshot, Scan scan,
                                     const PipelineRegistry& pipelines) {
    if (scan == Scan::nothing) {
        return {};
    }
    const PackStack& packs = snapshot.session->packs();
    const std::vector<Key> files = packs.list();
    std::vector<Diagnostic>& diagnostics = snapshot.report.diagnostics;
    std::ranges::copy(packs.listing_errors(), std::back_inserter(diagnostics));
    if (scan == Scan::proxy) {
        snapshot.proxy = ModelProxy(packs, files, snapshot.session->limits(), diagnostics);
    }

    std::vector<ModelRequest> requests;
    std::map<std::string, std::size_t> passed_over;
    for (std::size_t index = 0; index < files.size(); ++index) {
        const Key& key = files[index];
        if (!pipelines.is_model(key)) {
            continue;
        }
        if (scan == Scan::everything || snapshot.proxy.selects(index)) {
            requests.emplace_back(key);
        } else {
            ++passed_over[packs.pack_of(key)];
        }
    }
    for (const auto& [pack, count] : passed_over) {
        if (!snapshot.proxy.is_in_pack(pack)) {
            diagnostics.push_back(
                {.severity = Severity::warning,
                 .pack = pack,
                 .message = fmt::format("it has no assets/<namespace>/{}, so the scan left out {} "
                                        "of its models",
                                        proxy_path, count)});
        }
    }
    return requests;
}

} // namespace cubist
