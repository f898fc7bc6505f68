#include "cubist/molang/function.hpp"

#include "molang/arithmetic.hpp"
#include "molang/builtins.hpp"
#include "molang/code.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace cubist::molang {
namespace {

float set_or(float value, float fallback) { return std::isnan(value) ? fallback : value; }

float stored(const Context& context, Slot slot) {
    return slot < context.slots.size() ? context.slots[slot] : unset;
}

void store(Context& context, Slot slot, float value) {
    if (slot < context.slots.size()) {
        context.slots[slot] = value;
    }
}

float ask_host(const Context& context, Slot slot, std::span<const float> arguments) {
    return context.host != nullptr ? context.host->query(slot, arguments) : unset;
}

float stored_or_asked(const Context& context, Slot slot) {
    const float value = stored(context, slot);
    return std::isnan(value) ? ask_host(context, slot, {}) : value;
}

float asked_or_stored(const Context& context, Slot slot, std::span<float> arguments) {
    std::ranges::transform(arguments, arguments.begin(), finite_or_zero);
    return set_or(ask_host(context, slot, arguments), stored(context, slot));
}

float call_builtin(const Builtin& builtin, const float* arguments, Context& context) {
    return finite_or_zero(builtin.pure != nullptr ? builtin.pure(arguments)
                                                  : builtin.random(arguments, context));
}

std::uint32_t jump_length(const Instruction& jump, bool taken) { return taken ? jump.index : 0; }

/// `counters` holds the turns wanted and the turns begun.
bool begin_turn(float* counters) { return ++counters[1] <= std::min(counters[0], max_turns); }

/// Nothing where the instructions are needed: to ask the host, or for an extreme number.
std::optional<float> by_shortcut(const Shortcut& shortcut, const Slot* slots,
                                 const Context& context) {
    float value = stored(context, slots[shortcut.name]);
    if (std::isnan(value)) [[unlikely]] {
        if (shortcut.is_query && context.host != nullptr) {
            return std::nullopt;
        }
        value = 0;
    }
    value = shortcut.line_at(value);
    if (shortcut.kind != Shortcut::Kind::line) {
        if (!is_small_angle(value)) {
            return std::nullopt;
        }
        value = shortcut.wave_at(value);
        if (shortcut.kind == Shortcut::Kind::wave) {
            return value;
        }
        value =
            shortcut.product(value * shortcut.factor(stored(context, slots[shortcut.factor_name])));
    }
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

// Each operator has a case of its own, so that `operate` shrinks to one machine instruction there.
[[gnu::noinline]] float run(const Code& code, const Slot* slots, Context& context) {
    std::array<float, frame_size> frame;
    std::fill_n(frame.rbegin(), code.temps, unset);

    for (const Instruction* step = code.instructions.data();; ++step) {
        float* const r = &frame[step->target];
        float result = 0;
        switch (step->op) {
        case Op::constant:
            result = step->value;
            break;
        case Op::self:
            result = context.self;
            break;
        case Op::temp:
            result = set_or(frame[step->index], step->value);
            break;
        case Op::variable:
            result = set_or(stored(context, slots[step->index]), step->value);
            break;
        case Op::query:
            result = set_or(stored_or_asked(context, slots[step->index]), step->value);
            break;
        case Op::ask:
            result =
                set_or(asked_or_stored(context, slots[step->index], {r, step->count}), step->value);
            break;
        case Op::element:
            result = element_at(code.arrays[step->index], *r);
            break;
        case Op::negate_truth:
            result = operate(Op::negate_truth, r);
            break;
        case Op::truth:
            result = operate(Op::truth, r);
            break;
        case Op::sine:
            result = operate(Op::sine, r);
            break;
        case Op::cosine:
            result = operate(Op::cosine, r);
            break;
        case Op::add:
            result = operate(Op::add, r);
            break;
        case Op::subtract:
            result = operate(Op::subtract, r);
            break;
        case Op::multiply:
            result = operate(Op::multiply, r);
            break;
        case Op::divide:
            result = operate(Op::divide, r);
            break;
        case Op::less:
            result = operate(Op::less, r);
            break;
        case Op::less_equal:
            result = operate(Op::less_equal, r);
            break;
        case Op::greater:
            result = operate(Op::greater, r);
            break;
        case Op::greater_equal:
            result = operate(Op::greater_equal, r);
            break;
        case Op::equal:
            result = operate(Op::equal, r);
            break;
        case Op::not_equal:
            result = operate(Op::not_equal, r);
            break;
        case Op::call:
            result = call_builtin(builtins()[step->index], r, context);
            break;
        case Op::adjust:
            result = *r;
            break;
        case Op::store_temp:
            frame[step->index] = *r = finite_or_zero(*r);
            continue;
        case Op::store_variable:
            store(context, slots[step->index], *r = finite_or_zero(*r));
            continue;
        case Op::jump:
            step += step->index;
            continue;
        case Op::jump_if_zero:
            step += jump_length(*step, *r == 0);
            continue;
        case Op::jump_unless_zero:
            step += jump_length(*step, *r != 0);
            continue;
        case Op::jump_if_set:
            step += jump_length(*step, !std::isnan(*r));
            continue;
        case Op::repeat:
            context.steps_left -= step->index;
            if (context.steps_left < 0) {
                return 0;
            }
            step -= jump_length(*step, begin_turn(r));
            continue;
        case Op::finish:
        case Op::pending_break:
        case Op::pending_continue:
            return finite_or_zero(*r);
        }
        frame[step->destination] = step->adjustment(result);
    }
}

} // namespace

Function::Function(Program program, Symbols& symbols) : program_(std::move(program)) {
    if (program_.code_) {
        slots_.reserve(program_.code_->names.size());
        for (const std::string& name : program_.code_->names) {
            slots_.push_back(symbols.slot(name));
        }
    }
}

float Function::operator()(Context& context) const {
    if (!program_.code_) {
        return finite_or_zero(program_.constant_);
    }
    const Code& code = *program_.code_;
    if (code.shortcut.kind != Shortcut::Kind::none) {
        if (const auto value = by_shortcut(code.shortcut, slots_.data(), context)) {
            return *value;
        }
    }
    return run(code, slots_.data(), context);
}

} // namespace cubist::molang
