#include "molang/shortcut.hpp"

#include "molang/builtins.hpp"

namespace cubist::molang {
namespace {

/// Two of these in a row cannot make a sine overflow.
bool is_modest(Adjustment adjustment) {
    return std::abs(adjustment.scale) + std::abs(adjustment.offset) < 1e18F;
}

} // namespace

Shortcut shortcut_for(std::span<const Instruction> program) {
    const Instruction* last = program.data();
    if (last->op != Op::query && last->op != Op::variable) {
        return {};
    }
    // Moves on if the next instruction is of that kind, and takes the last one's result.
    const auto next_is = [&last](Op op) {
        const bool follows = last[1].op == op && last[1].target == last->destination;
        last += follows ? 1 : 0;
        return follows;
    };

    Shortcut shortcut{.kind = Shortcut::Kind::line, .name = last->index, .input = last->adjustment};
    if (next_is(Op::adjust)) {
        shortcut.argument = last->adjustment;
    }
    if (next_is(Op::sine) || next_is(Op::cosine)) {
        shortcut.kind = Shortcut::Kind::wave;
        shortcut.phase = last->op == Op::sine ? Phase::sine : Phase::cosine;
        shortcut.amplitude = last->adjustment;
        if (last[1].op == Op::call && builtins()[last[1].index].name == "abs" &&
            next_is(Op::call)) {
            shortcut.kept_bits >>= 1U;
            shortcut.output = last->adjustment;
        } else if (next_is(Op::adjust)) {
            shortcut.output = last->adjustment;
        }
    }
    const bool is_whole =
        next_is(Op::finish) && is_modest(shortcut.amplitude) && is_modest(shortcut.output);
    return is_whole ? shortcut : Shortcut();
}

} // namespace cubist::molang
