#pragma once

#include "cubist/model/model.hpp"

#include <functional>
#include <string>

namespace cubist {

class LoadContext;

/// Turns the context's request into a model. It reads only through the context, keeps no state, and
/// runs on several threads at once. What it returns is validated, and what it throws is an error.
using Loader = std::function<Result<Model>(LoadContext&)>;

/// The same for a file of clips.
using AnimationLoader = std::function<Result<Animations>(LoadContext&)>;

/// A format that cubist can load.
struct Pipeline {
    /// Such as `bbmodel`.
    std::string name;
    Loader load;
};

/// Chooses the loader for a key.
class Router {
public:
    virtual ~Router() = default;

    /// Null if the key is not a model's.
    [[nodiscard]] virtual const Pipeline* resolve(const Key& key) const = 0;

    /// Null if the key is not an animation file's.
    [[nodiscard]] virtual const AnimationLoader* resolve_animations(const Key& key) const = 0;
};

} // namespace cubist
