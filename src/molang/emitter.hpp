#pragma once

#include "base/text.hpp"
#include "molang/code.hpp"

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cubist::molang {

/// What compiling an expression gives: its value, with no instruction written, or else nothing, and
/// the instructions leave the value in the expression's register.
using Folded = std::optional<float>;
inline constexpr Folded computed = std::nullopt;

/// Writes instructions, folding constants as it goes. The operands of an operation at `target` were
/// compiled to `target`, `target + 1` and so on.
class Emitter {
public:
    /// The place of an instruction.
    using Mark = std::size_t;

    [[nodiscard]] Mark mark() const { return code_.instructions.size(); }

    /// The register after `target`. Fails if the frame is full.
    Register after(Register target);

    /// Its destination will be its target.
    void emit(Instruction instruction);
    /// Makes sure that the value is in its register.
    void place(Folded value, Register target);
    void place_all(std::span<const Folded> values, Register target);
    /// Takes back what was written since `start`, because it would never run.
    void discard(Mark start);

    Folded unary(Op op, Folded operand, Register target);
    Folded binary(Op op, Folded left, Folded right, Register target);
    Folded call(std::size_t builtin, std::span<const Folded> arguments, Register target);
    /// `array` must outlive the emitter.
    Folded element(const std::vector<float>& array, Folded index, Register target);

    /// A query with arguments is passed to the host.
    void load(const std::string& name, std::span<const Folded> arguments, Register target);
    void store(const std::string& name, Register source);
    /// Whether every way to this point ends with a `store`.
    [[nodiscard]] bool just_stored() const;
    /// If the value was just read from a name, lets it be `unset` instead of 0.
    void reveal_unset(Register operand);

    /// Writes a jump, which `land` later aims at the next instruction to be written.
    Mark jump(Op op, Register condition);
    void land(Mark jump);

    /// The turns wanted are in `counters`, and the turn, from 1, will be in the register after it.
    Mark begin_loop(Register counters);
    void end_loop(Mark start, Register counters);

    /// The result is in the first register.
    [[nodiscard]] Code finish() &&;

private:
    /// The last instruction, if every way to this point takes its value from there.
    Instruction* last_result(Register operand);
    /// Multiplies or adds inside the last instruction, where that changes no rounding.
    bool fuse(Op op, float constant, bool constant_is_left, Register target);
    void scale(Register operand, float factor);
    void shift(Register operand, float amount);
    std::uint32_t name_index(const std::string& name);
    std::uint32_t temp_index(const std::string& name);
    void check_frame() const;

    Code code_;
    StringMap<std::uint32_t> names_;
    StringMap<std::uint32_t> temps_;
    std::map<const std::vector<float>*, std::uint32_t> arrays_;
    /// The breaks and continues of the loops that are open, in order.
    std::vector<Mark> pending_;
    std::size_t registers_ = 1;
    Mark last_landing_ = 0;
};

/// Whether a canonical name, or what follows its last arrow, begins with `scope`.
[[nodiscard]] bool in_scope(std::string_view name, std::string_view scope);

} // namespace cubist::molang
