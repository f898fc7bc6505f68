#include "base/failure.hpp"
#include "cubist/molang/program.hpp"
#include "molang/arithmetic.hpp"
#include "molang/builtins.hpp"
#include "molang/emitter.hpp"
#include "molang/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

namespace cubist::molang {
namespace {

struct Operator {
    std::string_view symbol;
    /// The highest binds tightest.
    int precedence;
    Op op;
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
                                                    {"/", 5, Op::divide}});

/// A one-pass parser. Each rule takes the register that its value belongs in.
class Compiler {
public:
    Compiler(std::string_view source, const Limits& limits, const Definitions& definitions,
             Emitter& out)
        : in_(source), limits_(limits), definitions_(definitions), out_(out) {}

    Folded program() {
        const Folded value = statements(0);
        if (!in_.at_end()) {
            in_.fail_expecting("an operator or ';'");
        }
        return value;
    }

private:
    /// Their value is the last one's, unless that is an assignment.
    Folded statements(Register target) {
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

    /// Every rule that can recur without bound passes through here.
    Folded nested(Folded (Compiler::*rule)(Register), Register target) {
        if (++depth_ > limits_.nesting) {
            check_limit(depth_, limits_.nesting, "levels of Molang", "nesting");
        }
        const Folded value = (this->*rule)(target);
        --depth_;
        return value;
    }

    Folded expression(Register target) { return nested(&Compiler::coalescing, target); }

    Folded coalescing(Register target) {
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

    Folded conditional(Register target) {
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

    Folded branch(Register target, bool reachable) {
        const Emitter::Mark start = out_.mark();
        const Folded value = nested(&Compiler::conditional, target);
        if (!reachable) {
            out_.discard(start);
        }
        return value;
    }

    Folded binary(Register target, int least_precedence) {
        Folded left = unary(target);
        while (true) {
            const auto* const next =
                std::ranges::find_if(operators, [&](const Operator& candidate) {
                    return candidate.precedence >= least_precedence && in_.accept(candidate.symbol);
                });
            if (next == operators.end()) {
                return left;
            }
            if (next->op == Op::jump_if_zero || next->op == Op::jump_unless_zero) {
                left = short_circuit(*next, left, target);
            } else {
                const Folded right = binary(out_.after(target), next->precedence + 1);
                left = out_.binary(next->op, left, right, target);
            }
        }
    }

    Folded short_circuit(const Operator& logic, Folded left, Register target) {
        if (!left) {
            const Emitter::Mark skip = out_.jump(logic.op, target);
            out_.place(binary(target, logic.precedence + 1), target);
            out_.land(skip);
            return out_.unary(Op::truth, computed, target);
        }
        const Emitter::Mark start = out_.mark();
        const Folded right = binary(target, logic.precedence + 1);
        const bool left_decides = (*left == 0) == (logic.op == Op::jump_if_zero);
        if (left_decides) {
            out_.discard(start);
        }
        return out_.unary(Op::truth, left_decides ? left : right, target);
    }

    Folded unary(Register target) {
        if (in_.accept("!")) {
            return out_.unary(Op::negate_truth, nested(&Compiler::unary, target), target);
        }
        if (in_.accept("-")) {
            return out_.binary(Op::multiply, nested(&Compiler::unary, target), -1.0F, target);
        }
        return in_.accept("+") ? nested(&Compiler::unary, target) : primary(target);
    }

    Folded primary(Register target) {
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

    Folded closed_by(std::string_view symbol, Folded value) {
        in_.expect(symbol);
        return value;
    }

    Folded named(const std::string& name, std::size_t column, Register target) {
        if (name.starts_with("math.")) {
            return math(name, column, target);
        }
        if (name == "true" || name == "false") {
            return truth_of(name == "true");
        }
        if (name == "loop" || name == "for_each") {
            return name == "loop" ? loop(target) : for_each(target);
        }
        if (name == "this") {
            out_.emit({.op = Op::self, .target = target});
        } else if (name == "return") {
            out_.place(in_.at(";") ? 0.0F : expression(target), target);
            out_.emit({.op = Op::finish, .target = target});
        } else if (name == "break" || name == "continue") {
            if (open_loops_ == 0) {
                fail_at_column(column, name + " stands outside a loop");
            }
            out_.emit({.op = name == "break" ? Op::pending_break : Op::pending_continue});
        } else {
            return reference(name, column, target);
        }
        return computed;
    }

    Folded math(const std::string& name, std::size_t column, Register target) {
        const std::string_view function = std::string_view(name).substr(5);
        const std::vector<Folded> given = arguments(target);
        const auto require = [&](std::size_t arity) {
            if (given.size() != arity) {
                fail_at_column(column, fmt::format("{} takes {} argument{} but has {}", name, arity,
                                                   arity == 1 ? "" : "s", given.size()));
            }
        };
        if (function == "pi") {
            require(0);
            return std::numbers::pi_v<float>;
        }
        if (function == "sin" || function == "cos") {
            require(1);
            return out_.unary(function == "sin" ? Op::sine : Op::cosine, given[0], target);
        }
        const auto builtin = std::ranges::find(builtins(), function, &Builtin::name);
        if (builtin == builtins().end()) {
            fail_at_column(column, "unknown function " + name);
        }
        require(builtin->arity);
        return out_.call(builtin - builtins().begin(), given, target);
    }

    /// None, if no parenthesis follows.
    std::vector<Folded> arguments(Register target) {
        std::vector<Folded> values;
        if (in_.accept("(") && !in_.accept(")")) {
            values.push_back(expression(target));
            while (in_.accept(",")) {
                target = out_.after(target);
                values.push_back(expression(target));
            }
            in_.expect(")");
        }
        return values;
    }

    Folded reference(std::string name, std::size_t column, Register target) {
        if (const auto known = definitions_.constants.find(name);
            known != definitions_.constants.end()) {
            return known->second;
        }
        if (in_.accept("[")) {
            return element(name, closed_by("]", expression(target)), target);
        }
        std::vector<Folded> given = query_arguments(name, column, target);
        // `entity->name` is a name of its own, and a query there is passed the entity first.
        for (std::size_t arrows = 1; in_.accept("->"); ++arrows) {
            check_limit(arrows, limits_.nesting, "arrows", "nesting");
            out_.load(name, given, target);
            name += "->" + required_name();
            given = query_arguments(name, column, out_.after(target));
            given.insert(given.begin(), computed);
        }
        if (in_.accept("=")) {
            require_writable(name, column);
            out_.place(expression(target), target);
            out_.store(name, target);
        } else {
            out_.load(name, given, target);
        }
        return computed;
    }

    std::vector<Folded> query_arguments(const std::string& name, std::size_t column,
                                        Register target) {
        if (in_.at("(") && !in_scope(name, "query.")) {
            fail_at_column(column, "unknown function " + name);
        }
        return arguments(target);
    }

    std::string required_name() {
        auto name = in_.accept_name();
        if (!name) {
            in_.fail_expecting("a name");
        }
        return std::move(*name);
    }

    static void require_writable(const std::string& name, std::size_t column) {
        if (!in_scope(name, "variable.") && !in_scope(name, "temp.")) {
            fail_at_column(column, fmt::format("{} is not a variable or temp, but is set", name));
        }
    }

    /// Null for an array that is unknown or empty.
    [[nodiscard]] const std::vector<float>* find_array(std::string_view name) const {
        const auto entry = definitions_.arrays.find(name);
        return entry == definitions_.arrays.end() || entry->second.empty() ? nullptr
                                                                           : &entry->second;
    }

    Folded element(std::string_view name, Folded index, Register target) {
        if (const auto* array = find_array(name)) {
            return out_.element(*array, index, target);
        }
        out_.place(0.0F, target);
        return computed;
    }

    Folded loop(Register target) {
        in_.expect("(");
        out_.place(expression(target), target);
        return loop_body(out_.begin_loop(target), target);
    }

    /// Anything but an array's name counts its own elements, which are 0, 1, 2 and so on.
    Folded for_each(Register target) {
        in_.expect("(");
        const std::size_t column = in_.column();
        const std::string variable = required_name();
        require_writable(variable, column);
        in_.expect(",");
        Lexer past_name = in_;
        const auto* array = find_array(past_name.accept_name().value_or(""));
        if (array != nullptr) {
            in_ = past_name;
        }
        out_.place(array != nullptr ? static_cast<float>(array->size()) : expression(target),
                   target);

        const Emitter::Mark start = out_.begin_loop(target);
        const Register turn = out_.after(target);
        const Register item = out_.after(turn);
        out_.emit({.op = Op::temp, .target = item, .index = turn, .offset = -1});
        if (array != nullptr) {
            out_.element(*array, computed, item);
        }
        out_.store(variable, item);
        return loop_body(start, target);
    }

    Folded loop_body(Emitter::Mark start, Register counters) {
        in_.expect(",");
        ++open_loops_;
        expression(out_.after(out_.after(counters)));
        --open_loops_;
        in_.expect(")");
        out_.end_loop(start, counters);
        out_.place(0.0F, counters);
        return computed;
    }

    Lexer in_;
    const Limits& limits_;
    const Definitions& definitions_;
    Emitter& out_;
    std::size_t depth_ = 0;
    std::size_t open_loops_ = 0;
};

} // namespace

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
