#include "state/workspace.hpp"

#include <algorithm>

namespace viewer {

using namespace std::chrono_literals;

Workspace::Workspace(std::vector<Pack> packs, const cubist::LibraryOptions& options)
    : library_(options) {
    for (Pack& pack : packs) {
        library_.add_pack(pack.path, std::move(pack.options));
    }
    publish(library_.prepare());
}

void Workspace::list_models() {
    cubist::Result<std::vector<cubist::Key>> keys = library_.available_models();
    if (!keys) {
        problems_.push_back(keys.error());
    }
    std::vector<cubist::Key> sorted = std::move(keys).value_or(std::vector<cubist::Key>());
    std::ranges::stable_sort(sorted, {}, [](const cubist::Key& key) {
        return std::pair(key.name_space(), folder_of(key));
    });
    models_ = std::make_shared<const std::vector<cubist::Key>>(std::move(sorted));
}

bool Workspace::poll() {
    if (!look_.valid()) {
        if (is_reload_wanted_ || Clock::now() >= next_look_) {
            is_reloading_ = std::exchange(is_reload_wanted_, false);
            look_ = std::async(std::launch::async, &Workspace::look, this, is_reloading_);
        }
        return false;
    }
    if (look_.wait_for(0s) != std::future_status::ready) {
        return false;
    }
    Look found = look_.get();
    is_reloading_ = false;
    next_look_ = found.next;
    if (!found.snapshot) {
        return false;
    }
    publish(std::move(found.snapshot));
    return true;
}

Workspace::Look Workspace::look(bool is_forced) const {
    const Clock::time_point start = Clock::now();
    const bool has_changed = is_forced || library_.has_changes();
    // Looking reads every file again, so large models are looked at less often.
    const Clock::time_point next = start + 200ms + 8 * (Clock::now() - start);
    return {has_changed ? library_.prepare() : nullptr, next};
}

void Workspace::publish(std::shared_ptr<cubist::Library::Snapshot> snapshot) {
    problems_ = library_.publish(std::move(snapshot)).diagnostics;
    list_models();
    scene_.advance(0);
}

} // namespace viewer
