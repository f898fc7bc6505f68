#include "base/failure.hpp"
#include "support/outcomes.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <atomic>
#include <latch>
#include <thread>

namespace cubist::test {
namespace {

RC_GTEST_PROP(ThreadPool, RunsEachTaskOnceInNestedAndConcurrentRuns, ()) {
    const std::shared_ptr<Executor> pool = make_thread_pool(*rc::gen::inRange(1, 5));
    const auto callers = *rc::gen::inRange<std::size_t>(1, 4);
    const auto outer = *rc::gen::inRange<std::size_t>(0, 9);
    const auto inner = *rc::gen::inRange<std::size_t>(0, 9);
    std::vector<std::atomic<int>> runs(callers * outer * inner);
    std::vector<std::jthread> threads;
    for (std::size_t caller = 0; caller < callers; ++caller) {
        threads.emplace_back([&, caller] {
            pool->run(outer, [&](std::size_t i) {
                pool->run(inner, [&](std::size_t j) { ++runs[(caller * outer + i) * inner + j]; });
            });
        });
    }
    threads.clear();
    RC_ASSERT(std::ranges::all_of(runs, [](const std::atomic<int>& count) { return count == 1; }));
}

TEST(ThreadPool, RunsAsManyTasksAtOnceAsItSays) {
    const std::shared_ptr<Executor> pool = make_thread_pool(3);
    ASSERT_EQ(pool->concurrency(), 3U);
    std::latch all_started(3);
    std::atomic<int> ended = 0;
    pool->run(3, [&](std::size_t) {
        all_started.arrive_and_wait();
        ++ended;
    });
    EXPECT_EQ(ended, 3);
}

TEST(ThreadPool, OfOneThreadIsTheCallers) {
    const std::thread::id caller = std::this_thread::get_id();
    make_thread_pool(1)->run(5,
                             [&](std::size_t) { EXPECT_EQ(std::this_thread::get_id(), caller); });
}

TEST(ParallelFor, ThrowsTheFailureOfTheLowestIndex) {
    const std::shared_ptr<Executor> pool = make_thread_pool(4);
    const auto fail_from_seven = [](std::size_t index) {
        if (index >= 7) {
            fail(std::to_string(index));
        }
    };
    EXPECT_EQ(error_of(guarded([&] { parallel_for(*pool, 100, fail_from_seven); })), "7");
}

TEST(Guarded, DescribesWhateverIsThrown) {
    EXPECT_EQ(error_of(guarded([] { throw std::bad_alloc(); })), "out of memory");
    EXPECT_EQ(error_of(guarded([] { throw std::runtime_error("mine"); })), "mine");
    EXPECT_EQ(error_of(guarded([] { throw 1; })), "unknown exception");
    EXPECT_EQ(error_of(guarded([] { check_limit(10, 10, "bones", "bones"); })), "no error");
    EXPECT_EQ(error_of(guarded([] { check_limit(11, 10, "bones", "bones"); })),
              "11 bones pass the limit of 10 (Limits::bones)");
}

} // namespace
} // namespace cubist::test
