#include "animation/track_bundle.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

namespace cubist {
namespace {

/// Keys on a grid of eighths, so that tracks share some times and repeat some.
Track any_polynomial_track(std::size_t keys, int last_eighth) {
    Track track;
    for (std::size_t key = 0; key < keys; ++key) {
        const int eighth = *rc::gen::resize(100, rc::gen::inRange(-2, last_eighth));
        track.keys.push_back(
            {.time = static_cast<float>(eighth) / 8,
             .value = {glm::vec4(glm::ivec4(*rc::gen::resize(100, rc::gen::inRange(-9, 9))))},
             .interpolation = *rc::gen::element(Interpolation::step, Interpolation::linear,
                                                Interpolation::catmull_rom)});
    }
    std::ranges::stable_sort(track.keys, {}, &Keyframe::time);
    return track;
}

float value_by_search(const Track& track, float time) {
    const std::size_t span =
        std::ranges::upper_bound(track.keys, time, {}, &Keyframe::time) - track.keys.begin();
    const bool is_held = span == 0 || span == track.keys.size();
    const float start = is_held ? 0 : track.keys[span - 1].time;
    const float progress = is_held ? 0 : (time - start) / (track.keys[span].time - start);
    return sample_span(track, span, progress, [](const KeyValue& key) { return key.constant; }, {})
        .x;
}

/// Returns how many bundles they made.
std::size_t check_bundles(const std::vector<Track>& tracks, float last_time) {
    std::vector<BoundTrack> bound;
    bound.reserve(tracks.size());
    for (const Track& track : tracks) {
        bound.push_back({.source = &track});
    }
    const std::vector<TrackBundle> bundles = TrackBundle::of(bound);
    for (int step = 0; step <= 64; ++step) {
        const float time = last_time * static_cast<float>(step) / 64;
        std::size_t visits = 0;
        for (const TrackBundle& bundle : bundles) {
            bundle.sample(time, [&](const BoundTrack& track, glm::vec4 change) {
                RC_ASSERT(std::abs(change.x - value_by_search(*track.source, time)) < 1e-4F);
                std::array<LaneChannel, 1> sum{};
                const CurveRow row = bundle.row_at(time);
                const std::size_t column = &track - row.tracks.data();
                add_curves({{&track, 1},
                            row.terms + column * row.terms_each,
                            row.terms_each,
                            row.progress},
                           0.5F, Channels(sum.data(), 0));
                RC_ASSERT(std::abs(2 * sum[0].lanes[0].x - change.x) < 1e-4F);
                ++visits;
            });
        }
        RC_ASSERT(visits == tracks.size());
    }
    return bundles.size();
}

RC_GTEST_PROP(TrackBundle, GivesWhatEachTrackWouldAlone, ()) {
    const std::vector tracks{any_polynomial_track(1, 24), any_polynomial_track(3, 24),
                             any_polynomial_track(9, 24)};
    RC_ASSERT(check_bundles(tracks, 4) == 1U);
}

TEST(TrackBundle, KeepsLongTracksWithTimesOfTheirOwnApart) {
    std::vector<Track> tracks(40);
    for (int index = 0; index < 40; ++index) {
        for (int key = 0; key < 50; ++key) {
            tracks[index].keys.push_back({.time = static_cast<float>(20 * key + index % 20) / 100,
                                          .value = {glm::vec4(glm::ivec4(key * index % 7))}});
        }
    }
    EXPECT_EQ(check_bundles(tracks, 11), 20U);
}

} // namespace
} // namespace cubist
