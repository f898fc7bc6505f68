#pragma once

#include "cubist/animation/pose.hpp"

#include <memory>
#include <span>

namespace cubist::bench {

/// A character as a plain MMD player runs it: a default Bullet world with Bullet's own six-axis
/// springs at 120 Hz, and scalar skinning with 4x4 matrices. It is handed its animated poses.
class PlainCharacter {
public:
    PlainCharacter(const Model& model, const Pose& first);
    ~PlainCharacter();

    void frame(const Pose& pose, float seconds, std::span<Vertex> posed);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cubist::bench
