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
        requires(!std::is_same_v<Callable, FunctionRef> && !std::is_function_v<Callable> &&
                 std::is_invocable_r_v<Return, const Callable&, Arguments...>)
    FunctionRef(const Callable& callable)
        : target_{.object = std::addressof(callable)},
          call_([](Target target, Arguments... arguments) -> Return {
              return (*static_cast<const Callable*>(target.object))(
                  std::forward<Arguments>(arguments)...);
          }) {}

    FunctionRef(Return (&function)(Arguments...))
        : target_{.function = &function},
          call_([](Target target, Arguments... arguments) -> Return {
              return target.function(std::forward<Arguments>(arguments)...);
          }) {}

    Return operator()(Arguments... arguments) const {
        return call_(target_, std::forward<Arguments>(arguments)...);
    }

private:
    union Target {
        const void* object;
        Return (*function)(Arguments...);
    };

    Target target_;
    Return (*call_)(Target, Arguments...);
};

} // namespace cubist
