#include "cubist/base/executor.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace cubist {
namespace {

/// One call of `run`. It lives on the caller's stack, so that running allocates nothing.
struct Job {
    FunctionRef<void(std::size_t)> task;
    std::size_t count = 0;
    std::atomic<std::size_t> next = 0;
    std::size_t helpers = 0;
    Job* older = nullptr;

    void work() {
        for (std::size_t index = next++; index < count; index = next++) {
            task(index);
        }
    }
};

class ThreadPool final : public Executor {
public:
    explicit ThreadPool(std::size_t threads) {
        for (std::size_t i = 1; i < threads; ++i) {
            workers_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
        }
    }

    [[nodiscard]] std::size_t concurrency() const override { return workers_.size() + 1; }

    void run(std::size_t count, FunctionRef<void(std::size_t)> task) override {
        Job job{task, count};
        if (count < 2 || workers_.empty()) {
            job.work();
            return;
        }
        std::unique_lock lock(mutex_);
        job.older = std::exchange(newest_, &job);
        lock.unlock();
        job_posted_.notify_all();

        job.work();

        lock.lock();
        Job** link = &newest_;
        while (*link != &job) {
            link = &(*link)->older;
        }
        *link = job.older;
        helper_left_.wait(lock, [&job] { return job.helpers == 0; });
    }

private:
    [[nodiscard]] Job* open_job() const {
        Job* job = newest_;
        while (job != nullptr && job->next >= job->count) {
            job = job->older;
        }
        return job;
    }

    void serve(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        Job* job = nullptr;
        while (job_posted_.wait(lock, stop, [&] { return (job = open_job()) != nullptr; })) {
            ++job->helpers;
            lock.unlock();
            job->work();
            lock.lock();
            --job->helpers;
            helper_left_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any job_posted_;
    std::condition_variable helper_left_;
    Job* newest_ = nullptr;
    /// Last, so that the threads are joined before the rest goes.
    std::vector<std::jthread> workers_;
};

} // namespace

std::shared_ptr<Executor> make_thread_pool(std::size_t threads) {
    return std::make_shared<ThreadPool>(threads > 0 ? threads
                                                    : std::thread::hardware_concurrency());
}

} // namespace cubist
