#pragma once

#include "cubist/molang/program.hpp"
#include "molang/emitter.hpp"
#include "molang/lexer.hpp"

namespace cubist::molang {

/// A one-pass parser. Each rule takes the register that its value belongs in.
class Compiler {
public:
    Compiler(std::string_view source, const Limits& limits, const Definitions& definitions,
             Emitter& out)
        : in_(source), limits_(limits), definitions_(definitions), out_(out) {}

    Folded program();

private:
    /// Their value is the last one's, unless that is an assignment.
    Folded statements(Register target);
    /// Every rule that can recur without bound passes through here.
    Folded nested(Folded (Compiler::*rule)(Register), Register target);
    Folded expression(Register target);
    Folded coalescing(Register target);
    Folded conditional(Register target);
    Folded branch(Register target, bool reachable);
    Folded binary(Register target, int least_precedence);
    Folded short_circuit(Op jump, int precedence, Folded left, Register target);
    Folded unary(Register target);
    Folded primary(Register target);
    Folded closed_by(std::string_view symbol, Folded value);

    // What begins with a name is in compiler_names.cpp.
    Folded named(const std::string& name, std::size_t column, Register target);
    Folded math(const std::string& name, std::size_t column, Register target);
    /// None, if no parenthesis follows.
    std::vector<Folded> arguments(Register target);
    Folded reference(std::string name, std::size_t column, Register target);
    std::vector<Folded> query_arguments(const std::string& name, std::size_t column,
                                        Register target);
    std::string required_name();
    /// Null for an array that is unknown or empty.
    [[nodiscard]] const std::vector<float>* find_array(std::string_view name) const;
    Folded element(std::string_view name, Folded index, Register target);
    Folded loop(Register target);
    /// Anything but an array's name counts its own elements, which are 0, 1, 2 and so on.
    Folded for_each(Register target);
    Folded loop_body(Emitter::Mark start, Register counters);

    Lexer in_;
    const Limits& limits_;
    const Definitions& definitions_;
    Emitter& out_;
    std::size_t depth_ = 0;
    std::size_t open_loops_ = 0;
};

} // namespace cubist::molang
