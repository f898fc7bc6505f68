#include "pipeline/setup.hpp"

#include "base/failure.hpp"
#include "resource/disk_sources.hpp"
#include "resource/pack_layout.hpp"

#include <algorithm>
#include <tuple>

namespace cubist {

void Setup::add(Mount mount) {
    mounts_.push_back(std::move(mount));
    ++mount_changes_;
}

void Setup::add(const std::filesystem::path& path, PackOptions options) {
    add({path, nullptr, std::move(options)});
}

void Setup::add(SourcePtr source, PackOptions options) {
    add({{}, std::move(source), std::move(options)});
}

/// A folder that is mounted already stays where it is.
void Setup::add_once(Mount mount) {
    const auto is_same = [&mount](const Mount& other) {
        std::error_code code;
        return other.is_bare == mount.is_bare &&
               other.options.name_space == mount.options.name_space &&
               std::filesystem::equivalent(other.path, mount.path, code);
    };
    if (std::ranges::none_of(mounts_, is_same)) {
        add(std::move(mount));
    }
}

void Setup::clear() {
    mounts_.clear();
    ++mount_changes_;
}

Key Setup::add_file(const std::filesystem::path& file) {
    if (!std::filesystem::is_regular_file(file)) {
        fail(file.string() +
             (std::filesystem::exists(file) ? ": not a regular file" : ": no such file"));
    }
    const std::filesystem::path real = std::filesystem::canonical(file);
    if (std::optional<EnclosingPack> pack = find_enclosing_pack(real)) {
        add_once({pack->root});
        return pack->key;
    }
    add_once({.path = real.parent_path(), .is_bare = true});
    return bare_key(real);
}

Setup::Opened Setup::open(const LibraryOptions& options) const {
    Opened opened;
    PackStack packs(options.limits, options.pack_format);
    for (const Mount& mount : mounts_) {
        if (mount.is_bare) {
            // If the folder is gone, its files say so when they are loaded.
            std::ignore = packs.push_surroundings(mount.path);
            continue;
        }
        Result<SourcePtr> source =
            mount.source ? mount.source : open_source(mount.path, options.limits);
        if (!source && !mount.options.name.empty()) {
            source.error().pack = mount.options.name;
        }
        if (std::error_code code; !source && std::filesystem::exists(mount.path, code)) {
            opened.damaged.push_back(source.error());
        }
        std::ranges::move(source ? packs.push(*source, mount.options) : std::vector{source.error()},
                          std::back_inserter(opened.problems));
    }
    opened.session = std::make_shared<const LoadSession>(
        std::move(packs), std::make_shared<PipelineRegistry>(pipelines_), options.executor,
        options.keep_pixels);
    return opened;
}

} // namespace cubist
