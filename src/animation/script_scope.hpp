#pragma once

#include "cubist/model/clip.hpp"
#include "cubist/molang/function.hpp"

#include <array>
#include <memory>
#include <string_view>
#include <vector>

namespace cubist {

/// The queries that the runtime answers itself. They are the first slots of every model's symbols.
enum class Query : std::uint8_t {
    anim_time,
    life_time,
    delta_time,
    state_time,
    key_frame_lerp_time,
    all_animations_finished,
    any_animation_finished
};

[[nodiscard]] inline molang::Symbols runtime_symbols() {
    molang::Symbols symbols;
    for (const std::string_view name :
         {"q.anim_time", "q.life_time", "q.delta_time", "q.state_time", "q.key_frame_lerp_time",
          "q.all_animations_finished", "q.any_animation_finished"}) {
        symbols.slot(name);
    }
    return symbols;
}

struct FiredEvent {
    /// Shares ownership of its clip or controller.
    std::shared_ptr<const ClipEvent> event;
    std::string_view source;
    double seconds_ago = 0;
};

/// One instance's Molang state, while the instance is advanced or posed.
struct ScriptScope {
    molang::Context context;
    /// Where events go. Null while they are not wanted.
    std::vector<FiredEvent>* events = nullptr;

    void set(Query query, double value) const {
        context.slots[static_cast<std::size_t>(query)] = static_cast<float>(value);
    }

    [[nodiscard]] float get(Query query) const {
        return context.slots[static_cast<std::size_t>(query)];
    }

    float run(const molang::Function& function) { return function(context); }

    void run_all(const std::vector<molang::Function>& functions) {
        for (const molang::Function& function : functions) {
            run(function);
        }
    }
};

[[nodiscard]] inline std::vector<molang::Function>
link_all(const std::vector<molang::Program>& programs, molang::Symbols& symbols) {
    std::vector<molang::Function> functions;
    functions.reserve(programs.size());
    for (const molang::Program& program : programs) {
        functions.emplace_back(program, symbols);
    }
    return functions;
}

[[nodiscard]] inline std::vector<molang::Function> link_all(const std::vector<ClipEvent>& events,
                                                            molang::Symbols& symbols) {
    std::vector<molang::Function> functions;
    functions.reserve(events.size());
    for (const ClipEvent& event : events) {
        functions.emplace_back(event.script, symbols);
    }
    return functions;
}

/// A program that is nearly always a constant, which then costs no call.
class Formula {
public:
    Formula() = default;
    Formula(const molang::Program& program, molang::Symbols& symbols)
        : constant_(program.constant()), function_(program, symbols) {}

    [[nodiscard]] bool is_constant() const { return constant_.has_value(); }
    float operator()(ScriptScope& scope) const {
        return constant_ ? *constant_ : scope.run(function_);
    }

private:
    std::optional<float> constant_ = 1;
    molang::Function function_;
};

} // namespace cubist
