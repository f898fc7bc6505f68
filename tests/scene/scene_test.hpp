#pragma once

#include "base/failure.hpp"
#include "cubist/scene/scene.hpp"
#include "support/matchers.hpp"
#include "support/puppets.hpp"

#include <string>
#include <vector>

namespace cubist::test {

/// A scene for models that are made in code.
class SceneTest : public testing::Test {
public:
    Library library;
    Scene scene{library};

    Instance spawn(const ModelPtr& model, const Transform& transform = {}) {
        return or_throw(scene.create_instance(model, transform));
    }

    [[nodiscard]] glm::vec3 where(Instance instance, std::string_view bone = "body") const {
        return or_throw(scene.placement(instance, bone)).position;
    }

    /// Advances, and returns the names of the events.
    std::vector<std::string> run(double seconds) {
        scene.advance(seconds);
        std::vector<std::string> names;
        for (const Event& event : scene.events()) {
            names.push_back(event.what->name);
        }
        return names;
    }
};

/// The body's x is the clip's time.
inline Clip ramp_clip(std::string name, float length, LoopMode loop = LoopMode::loop) {
    return {std::move(name),
            length,
            loop,
            {track("body", Channel::position, {{0, {}}, {length, {length, 0, 0}}})}};
}

template <class Value>
std::string why(const Result<Value>& result) {
    return result ? "no error" : result.error().str();
}

} // namespace cubist::test
