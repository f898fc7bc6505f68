#include "molang/arithmetic.hpp"
#include "molang/builtins.hpp"
#include "molang/compiler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

namespace cubist::molang {
namespace {

/// Each arrow makes a name that holds all that stands before it.
constexpr std::size_t max_arrows = 8;

void require_writable(const std::string& name, std::size_t column) {
    if (!in_scope(name, "variable.") && !in_scope(name, "temp.")) {
        fail_at_column(column, fmt::format("{} is not a variable or temp, but is set", name));
    }
}

} // namespace

Folded Compiler::named(const std::string& name, std::size_t column, Register target) {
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

Folded Compiler::math(const std::string& name, std::size_t column, Register target) {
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

std::vector<Folded> Compiler::arguments(Register target) {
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

Folded Compiler::reference(std::string name, std::size_t column, Register target) {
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
        if (arrows > max_arrows) {
            fail_at_column(column, fmt::format("more than {} arrows follow the name", max_arrows));
        }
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

std::vector<Folded> Compiler::query_arguments(const std::string& name, std::size_t column,
                                              Register target) {
    if (in_.at("(") && !in_scope(name, "query.")) {
        fail_at_column(column, "unknown function " + name);
    }
    return arguments(target);
}

std::string Compiler::required_name() {
    auto name = in_.accept_name();
    if (!name) {
        in_.fail_expecting("a name");
    }
    return std::move(*name);
}

const std::vector<float>* Compiler::find_array(std::string_view name) const {
    const auto entry = definitions_.arrays.find(name);
    return entry == definitions_.arrays.end() || entry->second.empty() ? nullptr : &entry->second;
}

Folded Compiler::element(std::string_view name, Folded index, Register target) {
    if (const auto* array = find_array(name)) {
        return out_.element(*array, index, target);
    }
    out_.place(0.0F, target);
    return computed;
}

Folded Compiler::loop(Register target) {
    in_.expect("(");
    out_.place(expression(target), target);
    return loop_body(out_.begin_loop(target), target);
}

Folded Compiler::for_each(Register target) {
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
    out_.place(array != nullptr ? static_cast<float>(array->size()) : expression(target), target);

    const Emitter::Mark start = out_.begin_loop(target);
    const Register turn = out_.after(target);
    const Register item = out_.after(turn);
    out_.emit({.op = Op::temp, .target = item, .index = turn, .adjustment = {.offset = -1}});
    if (array != nullptr) {
        out_.element(*array, computed, item);
    }
    out_.store(variable, item);
    return loop_body(start, target);
}

Folded Compiler::loop_body(Emitter::Mark start, Register counters) {
    in_.expect(",");
    ++open_loops_;
    expression(out_.after(out_.after(counters)));
    --open_loops_;
    in_.expect(")");
    out_.end_loop(start, counters);
    out_.place(0.0F, counters);
    return computed;
}

} // namespace cubist::molang
