#include "molang/compiler.hpp"

#include "base/failure.hpp"
#include "molang/arithmetic.hpp"
#include "molang/builtins.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace cubist::molang {
namespace {

struct Operator {
    std::string_view symbol;
    /// The highest binds tightest.
    int precedence;
    Op op;
    /// For GeckoLib's operators, which stand for functions.
    std::string_view builtin;
};

constexpr auto operators = std::to_array<Operator>({{"||", 0, Op::jump_unless_zero},
                                                    {"&&", 1, Op::jump_if_zero},
                                                    {"==", 2, Op::equal},
                                                    {"!=", 2, Op::not_equal},
                                                    {"<", 3, Op::less},
                                                    {"<=", 3, Op::less_equal},
                                                    {">", 3, Op::greater},
                                                    {">=", 3, Op::greater_equal},
                                                    {"+", 4, Op::add},
                                                    {"-", 4, Op::subtract},
                                                    {"*", 5, Op::multiply},
                                                    {"/", 5, Op::divide},
                                                    {"%", 5, Op::call, "mod"},
                                                    {"^", 6, Op::call, "pow"}});

} // namespace

Folded Compiler::program() {
    const Folded value = statements(0);
    if (!in_.at_end()) {
        in_.fail_expecting("an operator or ';'");
    }
    return value;
}

Folded Compiler::statements(Register target) {
    const Emitter::Mark start = out_.mark();
    Folded value = 0.0F;
    do {
        if (!in_.at_end() && !in_.at("}") && !in_.at(";")) {
            value = expression(target);
        }
    } while (in_.accept(";"));
    if (out_.mark() == start) {
        return value;
    }
    out_.place(!value && out_.just_stored() ? 0.0F : value, target);
    return computed;
}

Folded Compiler::nested(Folded (Compiler::*rule)(Register), Register target) {
    if (++depth_ > limits_.nesting) {
        check_limit(depth_, limits_.nesting, "levels of Molang", "nesting");
    }
    const Folded value = (this->*rule)(target);
    --depth_;
    return value;
}

Folded Compiler::expression(Register target) { return nested(&Compiler::coalescing, target); }

Folded Compiler::coalescing(Register target) {
    const Folded left = conditional(target);
    if (!in_.accept("??")) {
        return left;
    }
    if (left) {
        const Emitter::Mark unreachable = out_.mark();
        expression(target);
        out_.discard(unreachable);
        return left;
    }
    out_.reveal_unset(target);
    const Emitter::Mark skip = out_.jump(Op::jump_if_set, target);
    out_.place(expression(target), target);
    out_.land(skip);
    return computed;
}

Folded Compiler::conditional(Register target) {
    const Folded condition = binary(target, 0);
    if (!in_.accept("?")) {
        return condition;
    }
    if (condition) {
        const Folded first = branch(target, *condition != 0);
        const Folded second = in_.accept(":") ? branch(target, *condition == 0) : 0.0F;
        return *condition != 0 ? first : second;
    }
    Emitter::Mark skip = out_.jump(Op::jump_if_zero, target);
    out_.place(branch(target, true), target);
    if (in_.accept(":")) {
        const Emitter::Mark to_second = std::exchange(skip, out_.jump(Op::jump, target));
        out_.land(to_second);
        out_.place(branch(target, true), target);
    }
    out_.land(skip);
    return computed;
}

Folded Compiler::branch(Register target, bool reachable) {
    const Emitter::Mark start = out_.mark();
    const Folded value = nested(&Compiler::conditional, target);
    if (!reachable) {
        out_.discard(start);
    }
    return value;
}

Folded Compiler::binary(Register target, int least_precedence) {
    Folded left = unary(target);
    while (true) {
        const auto* const next = std::ranges::find_if(operators, [&](const Operator& candidate) {
            return candidate.precedence >= least_precedence && in_.accept(candidate.symbol);
        });
        if (next == operators.end()) {
            return left;
        }
        if (next->op == Op::jump_if_zero || next->op == Op::jump_unless_zero) {
            left = short_circuit(next->op, next->precedence, left, target);
        } else {
            const Folded right = binary(out_.after(target), next->precedence + 1);
            left = next->op == Op::call
                       ? out_.call(std::ranges::find(builtins(), next->builtin, &Builtin::name) -
                                       builtins().begin(),
                                   std::array{left, right}, target)
                       : out_.binary(next->op, left, right, target);
        }
    }
}

Folded Compiler::short_circuit(Op jump, int precedence, Folded left, Register target) {
    if (!left) {
        const Emitter::Mark skip = out_.jump(jump, target);
        out_.place(binary(target, precedence + 1), target);
        out_.land(skip);
        return out_.unary(Op::truth, computed, target);
    }
    const Emitter::Mark start = out_.mark();
    const Folded right = binary(target, precedence + 1);
    const bool left_decides = (*left == 0) == (jump == Op::jump_if_zero);
    if (left_decides) {
        out_.discard(start);
    }
    return out_.unary(Op::truth, left_decides ? left : right, target);
}

Folded Compiler::unary(Register target) {
    if (in_.accept("!")) {
        return out_.unary(Op::negate_truth, nested(&Compiler::unary, target), target);
    }
    if (in_.accept("-")) {
        return out_.binary(Op::multiply, nested(&Compiler::unary, target), -1.0F, target);
    }
    return in_.accept("+") ? nested(&Compiler::unary, target) : primary(target);
}

Folded Compiler::primary(Register target) {
    const std::size_t column = in_.column();
    if (const auto literal = in_.accept_literal()) {
        return literal;
    }
    if (auto name = in_.accept_name()) {
        return named(*name, column, target);
    }
    if (in_.accept("(")) {
        return closed_by(")", expression(target));
    }
    if (in_.accept("{")) {
        return closed_by("}", statements(target));
    }
    in_.fail_expecting("a value");
}

Folded Compiler::closed_by(std::string_view symbol, Folded value) {
    in_.expect(symbol);
    return value;
}

Result<Program> Program::compile(std::string_view source, const Limits& limits,
                                 const Definitions& definitions) {
    return guarded([&] {
        Emitter emitter;
        if (const Folded value = Compiler(source, limits, definitions, emitter).program()) {
            return Program(finite_or_zero(*value));
        }
        Program program;
        program.code_ = std::make_shared<const Code>(std::move(emitter).finish());
        return program;
    });
}

} // namespace cubist::molang
