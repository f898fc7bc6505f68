#pragma once

#include "scene/instance_table.hpp"

#include <exception>
#include <vector>

namespace cubist {

/// Moves a scene's instances on and poses them, in blocks, across threads. Results do not depend on
/// the number of threads, and it allocates only to grow.
class Advancer {
public:
    /// Replaces `events`. `stage` may be null. The error is what it or a query threw, which did
    /// not stop the frame.
    [[nodiscard]] Result<void> advance(const InstanceTable& table, double seconds, PoseStage* stage,
                                       Executor& executor, std::vector<Event>& events);

    /// Poses the group's instances from `first` on as they stand, on this thread.
    void pose_now(Group& group, std::size_t first);

private:
    /// A run of one group's instances.
    struct Task {
        Group* group = nullptr;
        std::size_t first = 0;
        std::size_t end = 0;
    };

    /// Kept by task and not by thread, so that when it grows does not depend on timing.
    struct TaskEvents {
        std::vector<FiredEvent> of_one_instance;
        std::vector<Event> all;
    };

    struct alignas(64) Worker {
        Poser poser;
        /// What a query threw.
        std::exception_ptr thrown;
    };

    void plan(const InstanceTable& table, std::size_t threads);
    void choose_staged(const InstanceTable& table, const PoseStage* stage);
    void run_tasks(Executor& executor, FunctionRef<void(std::size_t, Worker&)> work);
    void advance_task(std::size_t index, double seconds, Worker& worker);
    [[nodiscard]] Result<void> run_stage(const InstanceTable& table, double seconds,
                                         PoseStage& stage, Executor& executor);

    std::vector<Task> tasks_;
    std::vector<TaskEvents> events_by_task_;
    std::vector<Worker> workers_ = std::vector<Worker>(1);
    std::vector<StagePose> staged_;
};

} // namespace cubist
