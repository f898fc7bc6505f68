#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace cubist {

template <class Signature>
class FunctionRef;

/// A borrowed callable, for parameters. It never allocates and must not outlive its target.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    template <class Callable>
        requires(!std::is_same_v<Callable, FunctionRef> &&
                 std::is_invocable_r_v<Return, const Callable&, Arguments...>)
    FunctionRef(const Callable& callable)
        : target_(std::addressof(callable)),
          call_([](const void* target, Arguments... arguments) -> Return {
              return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
          }) {}

    Return operator()(Arguments... arguments) const {
        return call_(target_, std::forward<Arguments>(arguments)...);
    }

private:
    const void* target_;
    Return (*call_)(const void*, Arguments...);
};

} // namespace cubist
