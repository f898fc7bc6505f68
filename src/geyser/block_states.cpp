#include "geyser/block_states.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "blocks/tints.hpp"
#include "geyser/block_properties.hpp"
#include "geyser/names.hpp"
#include "geyser/repeats.hpp"

namespace cubist::geyser {
namespace {

using blocks::BlockStateFile;
using blocks::StateCase;
using blocks::Variant;
using Cases = std::vector<const StateCase*>;

/// Nothing if the file has only variants and none is for that state.
std::optional<Cases> cases_for(const BlockStateFile& file, const Properties& state) {
    const auto holds = [&state](const StateCase& entry) { return entry.when.holds(state); };
    if (const auto found = std::ranges::find_if(file.variants, holds);
        found != file.variants.end()) {
        return Cases{&*found};
    }
    Cases parts;
    for (const StateCase& part : file.multipart) {
        if (holds(part)) {
            parts.push_back(&part);
        }
    }
    return file.multipart.empty() ? std::nullopt : std::optional(parts);
}

const Variant& likeliest(const StateCase& entry) {
    return *std::ranges::max_element(entry.choices, {}, &Variant::weight);
}

std::string identity_of(const Cases& cases) {
    std::string text;
    for (const StateCase* entry : cases) {
        const Variant& variant = likeliest(*entry);
        const glm::ivec3 turns = variant.quarter_turns;
        text += fmt::format("{} {} {} {} {}\n", turns.x, turns.y, turns.z, variant.uv_lock,
                            variant.model.file.str());
    }
    return text;
}

std::string spelled(const Properties& state) {
    std::string text;
    for (const auto& [name, value] : state) {
        text += fmt::format("{}{}={}", text.empty() ? "" : ",", name, value);
    }
    return text;
}

class BlockFinder {
public:
    BlockFinder(Inputs& inputs, const Changes& changes, const Key& file)
        : inputs_(inputs), changes_(changes), file_(file), block_(java::id_of(file)),
          reader_(inputs.decoded, file) {}

    /// Throws a `Failure` for a file that cannot be read, or does not fit the block.
    std::vector<BlockLook> find() && {
        const BlockStateFile own = blocks::read_block_state_file(reader_.context());
        const bool is_replaced = inputs_.pack.contains(file_);
        if (!is_replaced && !names_restyled(own.variants) && !names_restyled(own.multipart)) {
            return {};
        }
        if (!is_block()) {
            inputs_.notes.left_out.add({file_}, "Geyser maps only the game's own blocks");
            return {};
        }
        if (is_climbable()) {
            inputs_.notes.left_out.add({file_},
                                       "Bedrock players could not climb it as a custom block");
            return {};
        }
        const PropertyValues properties = properties_of(block_.path());
        check_properties(own, properties);
        if (inputs_.game.contains(file_)) {
            games_ = is_replaced
                         ? blocks::read_block_state_file(Reader(inputs_.original, file_).context())
                         : own;
        }
        for (const Properties& state : all_states(properties)) {
            or_throw(reader_.context().spend((own.size + (games_ ? games_->size : 0)) / 8));
            const std::optional<Cases> cases = cases_for(own, state);
            if (!cases) {
                inputs_.notes.approximated.add(
                    {file_}, "the states that it has no variant for keep Bedrock's look");
                continue;
            }
            or_throw(reader_.context().spend(32 * cases->size()));
            if (!is_ordinary(*cases, state) && !stays_drawn_in_code(*cases, state)) {
                add(*cases, state);
            }
        }
        repeats_.check(inputs_);
        return std::move(looks_);
    }

private:
    [[nodiscard]] bool is_block() const {
        return block_.name_space() == "minecraft" && is_identifier(block_) &&
               !block_.path().ends_with("item_frame") &&
               (inputs_.beneath.empty() || inputs_.game.contains(file_));
    }

    [[nodiscard]] bool is_climbable() const {
        const std::string_view name = block_.path();
        return name == "ladder" || name == "scaffolding" || name == "vine" ||
               name.find("_vines") != std::string_view::npos;
    }

    static bool has_no_elements(const Cases& cases, Reader& reader) {
        return std::ranges::all_of(cases, [&reader](const StateCase* entry) {
            return value_or(
                [&] {
                    const java::UnbakedPtr model = reader.model(likeliest(*entry).model);
                    return !model->elements || model->elements->empty();
                },
                false);
        });
    }

    /// Such as a chest or a banner, whose model gives only its particles.
    [[nodiscard]] bool stays_drawn_in_code(const Cases& cases, const Properties& state) {
        if (!games_ || !has_no_elements(cases, reader_)) {
            return false;
        }
        Reader game(inputs_.original, file_);
        return has_no_elements(cases_for(*games_, state).value_or(Cases()), game);
    }

    [[nodiscard]] bool names_restyled(const std::vector<StateCase>& cases) const {
        return std::ranges::any_of(cases, [this](const StateCase& entry) {
            return changes_.restyled().contains(likeliest(entry).model.file);
        });
    }

    /// One unknown state would make Geyser refuse the whole block.
    void check_properties(const BlockStateFile& own, const PropertyValues& properties) const {
        for (const auto& [name, values] : own.values) {
            const auto known = properties.find(name);
            if (known == properties.end()) {
                fail(fmt::format("{} has no property \"{}\"", block_.str(), name));
            }
            for (const std::string& value : values) {
                if (std::ranges::count(known->second, value) == 0) {
                    inputs_.notes.left_out.add(
                        {file_}, fmt::format("the block has no state with {}={}", name, value));
                }
            }
        }
    }

    /// Without the jar, the game's models for a block are known by their names.
    [[nodiscard]] bool is_ordinary(const Cases& cases, const Properties& state) const {
        const auto is_games = [this](const StateCase* entry) {
            const Key& model = likeliest(*entry).model.file;
            return changes_.keeps_shape(model) &&
                   (games_ || model.stem().starts_with(block_.path()));
        };
        if (!std::ranges::all_of(cases, is_games)) {
            return false;
        }
        return games_
                   ? identity_of(cases) == identity_of(cases_for(*games_, state).value_or(Cases()))
                   : !cases.empty();
    }

    void add(const Cases& cases, const Properties& state) {
        const Rgba tint = blocks::usual_block_tint(reader_.context(), {block_, state});
        const auto [entry, is_new] =
            places_.try_emplace(identity_of(cases) + Skin{.tint = tint}.identity(), looks_.size());
        if (is_new) {
            BlockLook& look = looks_.emplace_back(BlockLook{.block = block_, .tint = tint});
            for (const StateCase* shown : cases) {
                look.variants.push_back(likeliest(*shown));
                repeats_.add(look.variants.back().model);
                if (shown->choices.size() > 1) {
                    inputs_.notes.approximated.add(
                        {file_}, "of its random models, the likeliest always shows");
                }
            }
        }
        looks_[entry->second].states.push_back(spelled(state));
    }

    Inputs& inputs_;
    const Changes& changes_;
    Key file_;
    Key block_;
    Reader reader_;
    std::optional<BlockStateFile> games_;
    std::vector<BlockLook> looks_;
    StringMap<std::size_t> places_;
    Repeats repeats_;
};

} // namespace

std::vector<BlockLook> gather_blocks(Inputs& inputs, const Changes& changes) {
    std::vector<Key> files = json_files(inputs.pack, "blockstates/", "");
    const auto changes_shape = [&changes](const Key& model) {
        return !model.path().starts_with("models/item/") && !changes.keeps_shape(model);
    };
    if (std::ranges::any_of(changes.restyled(), changes_shape)) {
        std::ranges::copy_if(json_files(inputs.game, "blockstates/"), std::back_inserter(files),
                             [&inputs](const Key& file) { return !inputs.pack.contains(file); });
    }
    std::vector<std::vector<BlockLook>> by_file(files.size());
    inputs.run("Gathering blocks", files.size(), [&](std::size_t index) {
        const Key& file = files[index];
        if (auto found = guarded([&] { return BlockFinder(inputs, changes, file).find(); })) {
            by_file[index] = std::move(*found);
        } else {
            inputs.notes.drop(file, std::move(found.error()));
        }
    });
    std::vector<BlockLook> looks;
    for (std::vector<BlockLook>& found : by_file) {
        std::ranges::move(found, std::back_inserter(looks));
    }
    return looks;
}

} // namespace cubist::geyser
