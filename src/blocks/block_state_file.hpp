#pragma once

#include "cubist/blocks/block_state.hpp"
#include "formats/java/unbaked_model.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace cubist::blocks {

/// A model as a block state places it.
struct Variant {
    java::ModelReference model;
    /// From 0 to 3 about each axis: clockwise, about the block's centre, in the order x, y, z.
    glm::ivec3 quarter_turns{0};
    bool uv_lock = false;
    int weight = 1;
};

/// A variant's key or a part's `when`. With no children, `all` always holds.
struct StateCondition {
    enum class Kind : std::uint8_t { all, any, is, is_not };

    Kind kind = Kind::all;
    /// For `all` and `any`.
    std::vector<StateCondition> children;
    /// For `is` and `is_not`.
    std::string property;
    std::string value;

    [[nodiscard]] bool holds(const Properties& state) const;
};

struct StateCase {
    StateCondition when;
    /// One of them shows, by weight. Never empty.
    std::vector<Variant> choices;
};

/// A file under `blockstates/`.
struct BlockStateFile {
    /// At most one applies. Each condition is an `all` of `is`.
    std::vector<StateCase> variants;
    /// Every one whose condition holds applies.
    std::vector<StateCase> multipart;
    /// The values that its conditions name, by property, in the file's order.
    StateValues values;
    /// How many conditions and models it has in all.
    std::size_t size = 0;

    /// The cases that show. Properties that `state` lacks take resting values. Throws a `Failure`
    /// if the file has only variants and none fits.
    [[nodiscard]] std::vector<const StateCase*> select(const Properties& state) const;
};

/// `ns:stone` is described by `ns:blockstates/stone.json`.
[[nodiscard]] Key block_state_file(const Key& block);

/// Reads the context's own file. Throws a `Failure`.
[[nodiscard]] BlockStateFile read_block_state_file(LoadContext& context);

/// The same for any file, once a session.
[[nodiscard]] std::shared_ptr<const BlockStateFile> load_block_state_file(LoadContext& context,
                                                                          const Key& file);

} // namespace cubist::blocks
