#include "molang/emitter.hpp"

#include "base/failure.hpp"
#include "cubist/molang/function.hpp"
#include "molang/arithmetic.hpp"
#include "molang/builtins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace cubist::molang {
namespace {

bool is_temp(std::string_view name) {
    return name.starts_with("temp.") && name.find('>') == std::string_view::npos;
}

bool is_unadjusted(const Instruction& instruction) {
    return instruction.adjustment.scale == 1 && instruction.adjustment.offset == 0;
}

bool has_exact_reciprocal(float value) {
    int exponent = 0;
    return std::abs(std::frexp(value, &exponent)) == 0.5F && std::abs(exponent) < 64;
}

} // namespace

bool in_scope(std::string_view name, std::string_view scope) {
    return name.substr(name.rfind('>') + 1).starts_with(scope);
}

Register Emitter::after(Register target) {
    registers_ = std::max(registers_, std::size_t{target} + 2);
    check_frame();
    return static_cast<Register>(target + 1);
}

void Emitter::check_frame() const {
    if (registers_ + temps_.size() > frame_size) {
        fail(fmt::format("more than {} temps and operands are needed at once", frame_size));
    }
}

void Emitter::emit(Instruction instruction) {
    instruction.destination = instruction.target;
    if (instruction.op == Op::pending_break || instruction.op == Op::pending_continue) {
        pending_.push_back(mark());
    }
    code_.instructions.push_back(instruction);
}

void Emitter::place(Folded value, Register target) {
    if (value) {
        emit({.op = Op::constant, .target = target, .value = *value});
    }
}

void Emitter::place_all(std::span<const Folded> values, Register target) {
    for (const Folded& value : values) {
        place(value, target++);
    }
}

void Emitter::discard(Mark start) {
    code_.instructions.resize(start);
    pending_.erase(std::ranges::lower_bound(pending_, start), pending_.end());
    last_landing_ = std::min(last_landing_, start);
}

Folded Emitter::unary(Op op, Folded operand, Register target) {
    if (operand) {
        const std::array operands{*operand, 0.0F};
        return operate(op, operands.data());
    }
    emit({.op = op, .target = target});
    return computed;
}

Folded Emitter::binary(Op op, Folded left, Folded right, Register target) {
    if (left && right) {
        const std::array operands{*left, *right};
        return operate(op, operands.data());
    }
    if ((left || right) && fuse(op, left ? *left : *right, left.has_value(), target)) {
        return computed;
    }
    place_all(std::array{left, right}, target);
    emit({.op = op, .target = target});
    return computed;
}

bool Emitter::fuse(Op op, float constant, bool constant_is_left, Register target) {
    const Register operand = constant_is_left ? after(target) : target;
    if (op == Op::multiply) {
        scale(operand, constant);
    } else if (op == Op::divide && !constant_is_left && has_exact_reciprocal(constant)) {
        scale(operand, 1 / constant);
    } else if (op == Op::subtract && constant_is_left) {
        scale(operand, -1);
        shift(operand, constant);
    } else if (op == Op::subtract || op == Op::add) {
        shift(operand, op == Op::add ? constant : -constant);
    } else {
        return false;
    }
    code_.instructions.back().destination = target;
    return true;
}

void Emitter::scale(Register operand, float factor) {
    const Instruction* last = last_result(operand);
    if (last == nullptr || (!is_unadjusted(*last) && std::abs(factor) != 1)) {
        emit({.op = Op::adjust, .target = operand});
    }
    Adjustment& adjustment = code_.instructions.back().adjustment;
    adjustment.scale *= factor;
    if (adjustment.offset != 0) {
        adjustment.offset *= factor;
    }
}

void Emitter::shift(Register operand, float amount) {
    const Instruction* last = last_result(operand);
    if (last == nullptr || last->adjustment.offset != 0) {
        emit({.op = Op::adjust, .target = operand});
    }
    code_.instructions.back().adjustment.offset = amount;
}

Instruction* Emitter::last_result(Register operand) {
    if (last_landing_ == mark()) {
        return nullptr;
    }
    Instruction& last = code_.instructions.back();
    return last.op <= Op::adjust && last.destination == operand ? &last : nullptr;
}

Folded Emitter::call(std::size_t builtin, std::span<const Folded> arguments, Register target) {
    const auto pure = builtins()[builtin].pure;
    if (pure != nullptr && std::ranges::find(arguments, computed) == arguments.end()) {
        std::vector<float> values;
        for (const Folded& argument : arguments) {
            values.push_back(*argument);
        }
        return finite_or_zero(pure(values.data()));
    }
    place_all(arguments, target);
    emit({.op = Op::call, .target = target, .index = static_cast<std::uint32_t>(builtin)});
    return computed;
}

Folded Emitter::element(const std::vector<float>& array, Folded index, Register target) {
    if (index) {
        return element_at(array, *index);
    }
    const auto [entry, added] =
        arrays_.try_emplace(&array, static_cast<std::uint32_t>(arrays_.size()));
    if (added) {
        code_.arrays.push_back(array);
    }
    emit({.op = Op::element, .target = target, .index = entry->second});
    return computed;
}

void Emitter::load(const std::string& name, std::span<const Folded> arguments, Register target) {
    if (is_temp(name)) {
        emit({.op = Op::temp, .target = target, .index = temp_index(name)});
    } else if (!in_scope(name, "query.")) {
        emit({.op = Op::variable, .target = target, .index = name_index(name)});
    } else {
        place_all(arguments, target);
        emit({.op = arguments.empty() ? Op::query : Op::ask,
              .count = static_cast<std::uint16_t>(arguments.size()),
              .target = target,
              .index = name_index(name)});
    }
}

void Emitter::store(const std::string& name, Register source) {
    if (is_temp(name)) {
        emit({.op = Op::store_temp, .target = source, .index = temp_index(name)});
    } else {
        emit({.op = Op::store_variable, .target = source, .index = name_index(name)});
    }
}

bool Emitter::just_stored() const {
    return last_landing_ != mark() && (code_.instructions.back().op == Op::store_temp ||
                                       code_.instructions.back().op == Op::store_variable);
}

void Emitter::reveal_unset(Register operand) {
    Instruction* last = last_result(operand);
    if (last != nullptr && last->op >= Op::temp && last->op <= Op::ask && is_unadjusted(*last)) {
        last->value = unset;
    }
}

std::uint32_t Emitter::name_index(const std::string& name) {
    const auto [entry, added] = names_.try_emplace(name, static_cast<std::uint32_t>(names_.size()));
    if (added) {
        code_.names.push_back(name);
    }
    return entry->second;
}

std::uint32_t Emitter::temp_index(const std::string& name) {
    const auto next = static_cast<std::uint32_t>(frame_size - 1 - temps_.size());
    const std::uint32_t index = temps_.try_emplace(name, next).first->second;
    check_frame();
    return index;
}

Emitter::Mark Emitter::jump(Op op, Register condition) {
    emit({.op = op, .target = condition});
    return mark() - 1;
}

void Emitter::land(Mark jump) {
    last_landing_ = mark();
    code_.instructions[jump].index = static_cast<std::uint32_t>(mark() - jump - 1);
}

Emitter::Mark Emitter::begin_loop(Register counters) {
    place(0.0F, after(counters));
    return jump(Op::pending_continue, counters);
}

void Emitter::end_loop(Mark start, Register counters) {
    const auto own = std::ranges::lower_bound(pending_, start);
    const auto land_pending = [&](Op pending) {
        for (const Mark at : std::span(own, pending_.end())) {
            if (code_.instructions[at].op == pending) {
                code_.instructions[at].op = Op::jump;
                land(at);
            }
        }
    };
    land_pending(Op::pending_continue);
    emit({.op = Op::repeat,
          .target = counters,
          .index = static_cast<std::uint32_t>(mark() - start)});
    land_pending(Op::pending_break);
    pending_.erase(own, pending_.end());
}

Code Emitter::finish() && {
    emit({.op = Op::finish});
    code_.temps = temps_.size();
    code_.shortcut = shortcut_for(code_.instructions);
    code_.instructions.shrink_to_fit();
    return std::move(code_);
}

} // namespace cubist::molang
