#include "geyser/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace cubist::geyser {
namespace {

constexpr double ticks_a_second = 20;
constexpr std::int64_t most_steps = 512;
constexpr std::int64_t longest_period = 1 << 24;

/// A flipbook in whole ticks.
class Schedule {
public:
    explicit Schedule(const Flipbook& flipbook) : frames_(flipbook.frames) {
        for (const Flipbook::Frame& frame : frames_) {
            const std::int64_t ticks = std::llround(frame.seconds * ticks_a_second);
            step_ = std::gcd(step_, ticks);
            ends_.push_back(period() + ticks);
        }
    }

    /// Both are 0 for a still.
    [[nodiscard]] std::int64_t period() const { return ends_.empty() ? 0 : ends_.back(); }
    [[nodiscard]] std::int64_t step() const { return step_; }

    [[nodiscard]] int cell_at(std::int64_t tick) const {
        return period() == 0
                   ? 0
                   : frames_[std::ranges::upper_bound(ends_, tick % period()) - ends_.begin()].cell;
    }

private:
    std::span<const Flipbook::Frame> frames_;
    std::vector<std::int64_t> ends_;
    std::int64_t step_ = 0;
};

struct Rhythm {
    std::int64_t period = 1;
    std::int64_t step = 0;
    bool is_exact = true;
};

/// The common period if it has few enough steps, and otherwise the longest.
Rhythm rhythm_of(std::span<const Schedule> schedules) {
    Rhythm rhythm;
    std::int64_t longest = 1;
    for (const Schedule& schedule : schedules) {
        const std::int64_t period = std::clamp<std::int64_t>(schedule.period(), 1, longest_period);
        rhythm.step = std::gcd(rhythm.step, schedule.step());
        longest = std::max(longest, period);
        rhythm.period = std::min(std::lcm(rhythm.period, period), longest_period);
    }
    rhythm.step = std::max<std::int64_t>(rhythm.step, 1);
    if (rhythm.period > most_steps * rhythm.step) {
        rhythm = {longest, std::max(rhythm.step, (longest + most_steps - 1) / most_steps), false};
    }
    return rhythm;
}

Timeline sampled(std::span<const Schedule> schedules, const Rhythm& rhythm) {
    Timeline timeline{.ticks_a_step = rhythm.step};
    std::map<std::vector<int>, std::size_t> places;
    for (std::int64_t tick = 0; tick < rhythm.period; tick += rhythm.step) {
        std::vector<int> cells(schedules.size());
        std::ranges::transform(schedules, cells.begin(),
                               [tick](const Schedule& schedule) { return schedule.cell_at(tick); });
        const auto [entry, is_new] = places.try_emplace(cells, places.size());
        if (is_new) {
            timeline.pictures.push_back(std::move(cells));
        }
        timeline.steps.push_back(entry->second);
    }
    return timeline;
}

} // namespace

Timeline make_timeline(std::span<const java::TexturePtr> textures, std::size_t most_pictures,
                       NoteList& approximated) {
    std::vector<Schedule> schedules;
    schedules.reserve(textures.size());
    for (const java::TexturePtr& texture : textures) {
        schedules.emplace_back(texture->flipbook);
    }
    Rhythm rhythm = rhythm_of(schedules);
    Timeline timeline = sampled(schedules, rhythm);
    while (timeline.pictures.size() > most_pictures) {
        rhythm = {rhythm.period, 2 * rhythm.step, false};
        timeline = sampled(schedules, rhythm);
    }
    for (const java::TexturePtr& texture : textures) {
        if (!rhythm.is_exact && is_animated(*texture)) {
            approximated.add({texture->name}, "its animation skips frames, to keep the pack small");
        }
    }
    return timeline;
}

Timeline attachable_timeline(std::span<const java::TexturePtr> textures, glm::ivec2 size,
                             NoteList& approximated) {
    constexpr int most_texels = 1 << 25;
    constexpr int most_pictures = 128;
    for (const java::TexturePtr& texture : textures) {
        if (is_animated(*texture)) {
            approximated.add({texture->name}, texture->flipbook.interpolate
                                                  ? "its frames do not blend, and icons stay still"
                                                  : "it moves in the hand, but icons stay still");
        }
    }
    return make_timeline(textures, std::clamp(most_texels / (size.x * size.y), 1, most_pictures),
                         approximated);
}

} // namespace cubist::geyser
