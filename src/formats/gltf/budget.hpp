#pragma once

#include "cubist/base/limits.hpp"

#include <atomic>

namespace cubist::gltf {

/// Bounds what a file may expand to. Sharing and compression let a few bytes stand for gigabytes,
/// so each is counted before it is made. Threads may share it.
class Budget {
public:
    explicit Budget(const Limits& limits) : limit_(limits.inflated_bytes) {}

    /// For the bytes that the file or one of its buffers really has.
    void earn(std::size_t bytes) { earned_ += bytes; }

    /// For memory, or for work that takes as long as filling that much.
    void spend(std::size_t bytes);

    /// For what Draco and meshopt decode.
    void inflate(std::size_t bytes);

private:
    std::size_t limit_;
    std::atomic<std::size_t> earned_ = 0;
    std::atomic<std::size_t> spent_ = 0;
    std::atomic<std::size_t> inflated_ = 0;
};

} // namespace cubist::gltf
