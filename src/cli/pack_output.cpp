#include "cli/pack_output.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>

namespace cubist::cli {

void PackInputs::refuse(const std::filesystem::path& output) const {
    if (!std::filesystem::exists(output)) {
        return;
    }
    std::call_once(listed_, [this] {
        for (const std::filesystem::path& path : paths_) {
            files_.insert(std::filesystem::canonical(path));
        }
        for (const Key& key : session_->packs().list()) {
            files_.insert(session_->packs().on_disk(key));
        }
    });
    if (files_.contains(std::filesystem::canonical(output))) {
        fail(fmt::format("will not write over {}, which is part of the pack", output.string()));
    }
}

std::filesystem::path icon_path(const std::filesystem::path& folder, const Key& key) {
    const auto root = std::filesystem::weakly_canonical(std::filesystem::absolute(folder));
    auto file = std::filesystem::weakly_canonical(
        root / fmt::format("{}/{}.png", key.name_space(), key.path()));
    if (const auto inside = file.lexically_relative(root);
        inside.empty() || *inside.begin() == "..") {
        throw Failure({.file = key, .message = "its icon would lie outside the output folder"});
    }
    return file;
}

} // namespace cubist::cli
