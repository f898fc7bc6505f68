#pragma once

#include <memory>

namespace cubist {

/// What `Scene::add_to_renderer` marks an instance for. A renderer derives from it, and reads its
/// instances through a `DrawList`.
///
/// A scene never calls a backend and a backend never keeps a scene, so either may be destroyed
/// first.
class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    Backend(Backend&&) = default;
    Backend& operator=(Backend&&) = default;
    virtual ~Backend() = default;

private:
    friend class Scene;

    /// Lives as long as the backend, and follows it when it is moved.
    std::shared_ptr<const char> identity_ = std::make_shared<const char>();
};

} // namespace cubist
