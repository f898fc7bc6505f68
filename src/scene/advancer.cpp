#include "scene/advancer.hpp"

#include "base/failure.hpp"

#include <algorithm>
#include <atomic>

namespace cubist {
namespace {

/// Passes one instance's queries to the host's functions.
class InstanceQueries final : public molang::Host {
public:
    /// Null if the host has defined none that the model asks.
    Host* of(const Group& group, std::size_t index, std::exception_ptr& thrown) {
        group_ = &group;
        thrown_ = &thrown;
        instance_ = group.states[index].handle;
        return group.queries.empty() ? nullptr : this;
    }

    float query(molang::Slot slot, std::span<const float> arguments) override {
        const QueryFunction* answer =
            slot < group_->queries.size() ? group_->queries[slot] : nullptr;
        try {
            return answer != nullptr ? (*answer)(instance_, arguments) : molang::unset;
        } catch (...) {
            *thrown_ = std::current_exception();
            return molang::unset;
        }
    }

private:
    const Group* group_ = nullptr;
    std::exception_ptr* thrown_ = nullptr;
    Instance instance_;
};

/// Collects instances of one group, and poses them whenever the lanes are full.
class Block {
public:
    using Step = void (Poser::*)(const BoundModel&, std::span<const PoseJob>);

    Block(Group& group, Poser& poser, std::exception_ptr& thrown, Step step)
        : group_(group), poser_(poser), thrown_(thrown), step_(step) {}

    void add(std::size_t index) {
        jobs_[count_] = {&group_.animators[index], hosts_[count_].of(group_, index, thrown_),
                         group_.palette(index).data(), &group_.states[index].extent};
        if (++count_ == pose_lanes) {
            flush();
        }
    }

    void flush() {
        if (count_ > 0) {
            (poser_.*step_)(*group_.bound, std::span(jobs_).first(std::exchange(count_, 0)));
        }
    }

private:
    Group& group_;
    Poser& poser_;
    std::exception_ptr& thrown_;
    Step step_;
    std::array<PoseJob, pose_lanes> jobs_;
    std::array<InstanceQueries, pose_lanes> hosts_;
    std::size_t count_ = 0;
};

/// Counts the frame towards the instance's interval.
bool is_due(InstanceState& state, double seconds) {
    state.since_update += static_cast<float>(seconds);
    const bool interval_ended = state.since_update >= state.update_interval;
    if (interval_ended) {
        state.since_update =
            state.update_interval > 0 ? std::fmod(state.since_update, state.update_interval) : 0;
    }
    return state.is_staged || state.is_touched || (state.is_stale && interval_ended);
}

} // namespace

void Advancer::plan(const InstanceTable& table, std::size_t threads) {
    constexpr std::size_t longest_task = 256;
    tasks_.clear();
    for (const std::unique_ptr<Group>& group : table.groups()) {
        // A rig is solved one instance at a time, so even a few are worth sharing out.
        const std::size_t unit = group->model().rig.empty() ? pose_lanes : 1;
        const std::size_t share = std::min(table.size() / (4 * threads), longest_task);
        const std::size_t length = std::max(share / unit, std::size_t{1}) * unit;
        for (std::size_t first = 0; first < group->size(); first += length) {
            tasks_.push_back({group.get(), first, std::min(first + length, group->size())});
        }
    }
    events_by_task_.resize(std::max(events_by_task_.size(), tasks_.size()));
    workers_.resize(std::max(workers_.size(), threads));
    // Any worker may meet any model, so all are ready for each.
    for (const std::unique_ptr<Group>& group : table.groups()) {
        for (Worker& worker : workers_) {
            worker.poser.reserve(*group->bound);
        }
    }
}

void Advancer::choose_staged(const InstanceTable& table, const PoseStage* stage) {
    if (stage == nullptr && staged_.empty()) {
        return;
    }
    for (const std::unique_ptr<Group>& group : table.groups()) {
        for (InstanceState& state : group->states) {
            const bool wanted = stage != nullptr && stage->wants(state.handle, group->model());
            state.is_touched = state.is_touched || wanted != state.is_staged;
            state.is_staged = wanted;
        }
    }
    staged_.clear();
}

void Advancer::run_tasks(Executor& executor, FunctionRef<void(std::size_t, Worker&)> work) {
    std::atomic<std::size_t> next = 0;
    parallel_for(executor, std::min(workers_.size(), tasks_.size()), [&](std::size_t worker) {
        for (std::size_t task = next++; task < tasks_.size(); task = next++) {
            work(task, workers_[worker]);
        }
    });
}

void Advancer::advance_task(std::size_t index, double seconds, Worker& worker) {
    const Task& task = tasks_[index];
    Group& group = *task.group;
    Block whole(group, worker.poser, worker.thrown, &Poser::pose);
    Block staged(group, worker.poser, worker.thrown, &Poser::pose_until_physics);
    InstanceQueries queries;
    TaskEvents& events = events_by_task_[index];
    // Instances are asked for first, and what they point to once they have arrived.
    constexpr std::size_t far_ahead = 12;
    std::size_t asked = task.first;
    std::size_t followed = task.first;
    for (std::size_t i = task.first; i < task.end; ++i) {
        for (; asked < std::min(i + far_ahead, task.end); ++asked) {
            prefetch(&group.states[asked]);
            prefetch(&group.animators[asked]);
        }
        for (; followed < std::min(i + far_ahead / 2, task.end); ++followed) {
            group.animators[followed].prefetch_state();
        }
        InstanceState& state = group.states[i];
        const bool moved = group.animators[i].advance(
            *group.bound, seconds, queries.of(group, i, worker.thrown), events.of_one_instance);
        for (FiredEvent& fired : events.of_one_instance) {
            events.all.push_back({state.handle, std::move(fired.event), fired.source,
                                  static_cast<float>(fired.seconds_ago)});
        }
        events.of_one_instance.clear();

        state.is_stale = state.is_stale || moved;
        if (is_due(state, seconds)) {
            state.is_stale = false;
            state.is_touched = false;
            state.jumped = state.jumped && state.is_staged;
            (state.is_staged ? staged : whole).add(i);
        }
    }
    whole.flush();
    staged.flush();
}

Result<void> Advancer::run_stage(const InstanceTable& table, double seconds, PoseStage& stage,
                                 Executor& executor) {
    for (const std::unique_ptr<Group>& group : table.groups()) {
        for (std::size_t i = 0; i < group->size(); ++i) {
            if (InstanceState& state = group->states[i]; state.is_staged) {
                staged_.push_back({state.handle, group->bound->model, state.placement,
                                   group->palette(i).first(group->bound->parents.size()),
                                   group->pose(i).morph_weights,
                                   std::exchange(state.jumped, false)});
            }
        }
    }
    Result<void> ran = guarded([&] { stage.run(seconds, staged_, executor); });
    if (staged_.empty()) {
        return ran;
    }
    run_tasks(executor, [this](std::size_t index, Worker& worker) {
        const Task& task = tasks_[index];
        Block block(*task.group, worker.poser, worker.thrown, &Poser::pose_after_physics);
        for (std::size_t i = task.first; i < task.end; ++i) {
            if (task.group->states[i].is_staged) {
                block.add(i);
            }
        }
        block.flush();
    });
    return ran;
}

Result<void> Advancer::advance(const InstanceTable& table, double seconds, PoseStage* stage,
                               Executor& executor, std::vector<Event>& events) {
    plan(table, std::max<std::size_t>(executor.concurrency(), 1));
    choose_staged(table, stage);
    run_tasks(executor,
              [&](std::size_t index, Worker& worker) { advance_task(index, seconds, worker); });
    events.clear();
    for (TaskEvents& fired : events_by_task_) {
        std::ranges::move(fired.all, std::back_inserter(events));
        fired.all.clear();
    }
    Result<void> outcome =
        stage != nullptr ? run_stage(table, seconds, *stage, executor) : Result<void>();
    for (Worker& worker : workers_) {
        if (worker.thrown) {
            outcome =
                guarded([&] { std::rethrow_exception(std::exchange(worker.thrown, nullptr)); });
        }
    }
    return outcome;
}

void Advancer::pose_now(Group& group, std::size_t first) {
    Worker& worker = workers_.front();
    Block block(group, worker.poser, worker.thrown, &Poser::pose);
    for (std::size_t index = first; index < group.size(); ++index) {
        block.add(index);
    }
    block.flush();
}

} // namespace cubist
