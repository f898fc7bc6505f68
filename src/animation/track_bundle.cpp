#include "animation/track_bundle.hpp"

#include <algorithm>
#include <map>

namespace cubist {
namespace {

/// The same curve, as progress runs from `first` to `first + share` only.
Cubic part_of(const Cubic& whole, float first, float share) {
    const auto& [constant, linear, square, cube] = whole.terms;
    return {{whole.at(first), share * (linear + first * (2.0F * square + 3 * first * cube)),
             share * share * (square + 3 * first * cube), share * share * share * cube}};
}

void sort_without_repeats(std::vector<float>& times) {
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
}

} // namespace

std::vector<TrackBundle> TrackBundle::of(const std::vector<BoundTrack>& tracks) {
    std::map<std::vector<float>, std::vector<BoundTrack>> by_times;
    std::size_t keys = 0;
    for (const BoundTrack& track : tracks) {
        by_times[track.key_times()].push_back(track);
        keys += track.source->keys.size();
    }
    std::vector<float> all_times;
    for (const auto& [times, alike] : by_times) {
        all_times.insert(all_times.end(), times.begin(), times.end());
    }
    sort_without_repeats(all_times);

    // Cutting every track at every time pays while the rows still fit the processor's cache.
    constexpr std::size_t most_cut_spans = 8'192;
    std::vector<TrackBundle> bundles;
    if (!tracks.empty() && all_times.size() * tracks.size() <= keys + most_cut_spans) {
        bundles.push_back({tracks, all_times});
        return bundles;
    }
    for (auto& [times, alike] : by_times) {
        bundles.push_back({std::move(alike), times});
    }
    return bundles;
}

TrackBundle::TrackBundle(std::vector<BoundTrack> tracks, std::span<const float> times)
    : tracks_(std::move(tracks)), index_(times),
      rows_((times.size() + 1) * tracks_.size() * terms_each_) {
    for (std::size_t column = 0; column < tracks_.size(); ++column) {
        fill_column(column, times);
    }
    drop_unused_terms();
}

void TrackBundle::fill_column(std::size_t column, std::span<const float> times) {
    const BoundTrack& track = tracks_[column];
    const std::vector<Keyframe>& keys = track.source->keys;
    std::size_t span = 0;
    for (std::size_t row = 0; row <= times.size(); ++row) {
        while (row > 0 && span < keys.size() && keys[span].time <= times[row - 1]) {
            ++span;
        }
        Cubic change = track.change_in(span).value_or(Cubic{});
        if (span > 0 && span < keys.size()) {
            const double start = keys[span - 1].time;
            const double from = times[row - 1];
            const double length = keys[span].time - start;
            change = part_of(change, static_cast<float>((from - start) / length),
                             static_cast<float>((times[row] - from) / length));
        }
        std::ranges::copy(change.terms, &rows_[(row * tracks_.size() + column) * terms_each_]);
    }
}

void TrackBundle::drop_unused_terms() {
    std::vector<glm::vec4> straight;
    for (std::size_t first = 0; first < rows_.size(); first += 4) {
        if (rows_[first + 2] != glm::vec4(0) || rows_[first + 3] != glm::vec4(0)) {
            return;
        }
        straight.insert(straight.end(), {rows_[first], rows_[first + 1]});
    }
    rows_.assign(straight.begin(), straight.end());
    rows_.shrink_to_fit();
    terms_each_ = 2;
}

} // namespace cubist
