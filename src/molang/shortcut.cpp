#include "molang/shortcut.hpp"

#include "molang/builtins.hpp"

namespace cubist::molang {
namespace {

/// Two of these in a row cannot make a sine overflow.
bool is_modest(Adjustment adjustment) {
    return std::abs(adjustment.scale) + std::abs(adjustment.offset) < 1e18F;
}

bool reads_name(const Instruction& step) { return step.op == Op::query || step.op == Op::variable; }

} // namespace

Shortcut shortcut_for(std::span<const Instruction> program) {
    const Instruction* last = program.data();
    if (!reads_name(*last)) {
        return {};
    }
    // Moves on if the next instruction is of that kind, and takes the last one's result.
    const auto next_is = [&last](Op op) {
        const bool follows = last[1].op == op && last[1].target == last->destination;
        last += follows ? 1 : 0;
        return follows;
    };

    Shortcut shortcut{.kind = Shortcut::Kind::line,
                      .is_query = last->op == Op::query,
                      .name = last->index,
                      .input = last->adjustment};
    if (next_is(Op::adjust)) {
        shortcut.argument = last->adjustment;
    }
    if (next_is(Op::sine) || next_is(Op::cosine)) {
        shortcut.kind = Shortcut::Kind::wave;
        shortcut.phase = last->op == Op::sine ? Phase::sine : Phase::cosine;
        shortcut.amplitude = last->adjustment;
        if (last[1].op == Op::call && builtins()[last[1].index].name == "abs" &&
            next_is(Op::call)) {
            shortcut.mirror = -1;
            shortcut.output = last->adjustment;
        } else if (next_is(Op::adjust)) {
            shortcut.output = last->adjustment;
        }
        if (reads_name(last[1]) && last[1].destination == last->destination + 1 &&
            last[2].op == Op::multiply && last[2].target == last->destination) {
            shortcut.kind = Shortcut::Kind::scaled_wave;
            shortcut.factor_name = last[1].index;
            shortcut.factor = last[1].adjustment;
            shortcut.product = last[2].adjustment;
            last += 2;
        }
    }
    const bool is_whole =
        next_is(Op::finish) && is_modest(shortcut.amplitude) && is_modest(shortcut.output);
    return is_whole ? shortcut : Shortcut();
}

} // namespace cubist::molang
