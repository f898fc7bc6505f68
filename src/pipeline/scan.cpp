#include "pipeline/snapshot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace cubist {

void scan_packs(Library::Snapshot& snapshot, const LibraryOptions& options) {
    Setup::Opened opened = snapshot.setup.open(options);
    snapshot.session = std::move(opened.session);
    snapshot.report.diagnostics = std::move(opened.problems);
    snapshot.damaged = std::move(opened.damaged);
    const Scan scan = options.scan;
    if (scan == Scan::nothing) {
        return;
    }
    const PackStack& packs = snapshot.session->packs();
    const std::vector<Key> files = packs.list();
    std::vector<Diagnostic>& diagnostics = snapshot.report.diagnostics;
    std::ranges::copy(packs.listing_errors(), std::back_inserter(diagnostics));
    if (scan == Scan::proxy) {
        snapshot.proxy = ModelProxy(packs, files, snapshot.session->limits(), diagnostics);
        std::ranges::copy(snapshot.proxy.unreadable(), std::back_inserter(snapshot.damaged));
    }

    std::map<std::string, std::size_t> passed_over;
    for (std::size_t index = 0; index < files.size(); ++index) {
        const Key& key = files[index];
        if (!snapshot.setup.pipelines().is_model(key)) {
            continue;
        }
        if (scan == Scan::everything || snapshot.proxy.selects(index)) {
            snapshot.scanned.emplace_back(key);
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
}

} // namespace cubist
