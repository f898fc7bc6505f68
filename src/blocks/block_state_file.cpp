#include "blocks/block_state_file.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "loading/counted_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace cubist::blocks {
namespace {

using Kind = StateCondition::Kind;

class BlockStateReader {
public:
    explicit BlockStateReader(LoadContext& context) : context_(context) {}

    BlockStateFile read(Json root) && {
        if (!root["variants"] && !root["multipart"]) {
            root.fail(R"(expected "variants" or "multipart")");
        }
        if (root["forge_marker"]) {
            root["forge_marker"].fail("Forge's block state format of 1.12 is not supported");
        }
        for (const Json variant : counted(root["variants"].members())) {
            file_.variants.push_back({read_key(variant), read_choices(variant)});
        }
        for (const Json part : counted(root["multipart"].items())) {
            file_.multipart.push_back(
                {read_when(part.members()["when"]), read_choices(part["apply"])});
        }
        return std::move(file_);
    }

private:
    static constexpr std::size_t steps_an_entry = 40;

    Json counted(Json list) {
        file_.size += list.size();
        return counted_list(context_, list, steps_an_entry);
    }

    std::vector<std::string_view> counted_pieces(std::string_view text, char separator) {
        const std::size_t count = 1 + std::ranges::count(text, separator);
        file_.size += count;
        or_throw(context_.spend(steps_an_entry * count));
        return split(text, separator);
    }

    /// Until 1.13 the name was counted from `block/`.
    [[nodiscard]] java::ModelReference read_model(Json id) const {
        java::ModelReference model = java::ModelReference::read(id, context_.key());
        const std::string_view name = model.file.path().substr(model.file.path().find('/') + 1);
        if (!name.starts_with("block/") && !context_.packs().contains(model.file)) {
            Key older(model.file.name_space(), "models/block/" + std::string(name));
            if (context_.packs().contains(older)) {
                model.file = std::move(older);
            }
        }
        return model;
    }

    [[nodiscard]] Variant read_variant(Json json) const {
        const int weight = json.members()["weight"].integer(1);
        if (weight < 1) {
            json["weight"].fail("expected a number from 1 up");
        }
        return {read_model(json["model"]),
                {java::read_quarter_turns(json["x"]), java::read_quarter_turns(json["y"]),
                 java::read_quarter_turns(json["z"])},
                json["uvlock"].boolean(false),
                weight};
    }

    std::vector<Variant> read_choices(Json json) {
        if (!json.is_array()) {
            return {read_variant(json)};
        }
        if (json.size() == 0) {
            json.fail("expected at least one model");
        }
        std::vector<Variant> choices;
        for (const Json choice : counted(json)) {
            choices.push_back(read_variant(choice));
        }
        return choices;
    }

    StateCondition test(Kind kind, std::string_view property, std::string_view value) {
        or_throw(context_.spend(property.size() / 4));
        StateCondition condition{.kind = kind,
                                 .property = std::string(trimmed(property)),
                                 .value = std::string(trimmed(value))};
        if (named_.emplace(condition.property, condition.value).second) {
            file_.values[condition.property].push_back(condition.value);
        }
        return condition;
    }

    StateCondition read_key(Json variant) {
        StateCondition condition;
        for (const std::string_view pair : counted_pieces(variant.name(), ',')) {
            const std::size_t equals = pair.find('=');
            if (equals != std::string_view::npos) {
                condition.children.push_back(
                    test(Kind::is, pair.substr(0, equals), pair.substr(equals + 1)));
            } else if (!pair.empty() && pair != "normal") {
                variant.fail("expected a key such as facing=north,half=top");
            }
        }
        return condition;
    }

    StateCondition read_when(Json json) {
        StateCondition condition;
        for (const Json member : counted(json.members())) {
            const bool is_list = member.name() == "OR" || member.name() == "AND";
            condition.children.push_back(is_list ? read_list(member) : read_terms(member));
        }
        return condition;
    }

    StateCondition read_list(Json json) {
        StateCondition condition{.kind = json.name() == "OR" ? Kind::any : Kind::all};
        for (const Json item : counted(json.items())) {
            condition.children.push_back(read_when(item));
        }
        return condition;
    }

    StateCondition read_terms(Json json) {
        StateCondition condition{.kind = Kind::any};
        const std::string text = json.text();
        for (const std::string_view term : counted_pieces(text, '|')) {
            condition.children.push_back(term.starts_with('!')
                                             ? test(Kind::is_not, json.name(), term.substr(1))
                                             : test(Kind::is, json.name(), term));
        }
        return condition;
    }

    LoadContext& context_;
    BlockStateFile file_;
    std::set<std::pair<std::string, std::string>> named_;
};

/// The game keeps its defaults in code. These are the values that most of them have.
bool is_resting(std::string_view value) {
    constexpr std::array<std::string_view, 11> values{"false", "none",   "0",     "north",
                                                      "y",     "bottom", "lower", "straight",
                                                      "left",  "floor",  "single"};
    return std::ranges::count(values, value) > 0;
}

/// Parts seldom name the value at which they do not show.
std::string resting_value(const std::vector<std::string>& named) {
    if (const auto found = std::ranges::find_if(named, is_resting); found != named.end()) {
        return *found;
    }
    if (named.front() == "true") {
        return "false";
    }
    return named.front() == "low" || named.front() == "tall" ? "none" : named.front();
}

/// How many of a key's tests `state` meets, then how few of the others are not at rest. Nothing if
/// the two disagree.
std::optional<std::pair<int, int>> fit_of(const StateCondition& key, const Properties& state) {
    std::pair<int, int> fit;
    for (const StateCondition& test : key.children) {
        const auto given = state.find(test.property);
        if (given == state.end()) {
            fit.second -= is_resting(test.value) ? 0 : 1;
        } else if (given->second == test.value) {
            ++fit.first;
        } else {
            return std::nullopt;
        }
    }
    return fit;
}

const StateCase* best_variant(const std::vector<StateCase>& variants, const Properties& state) {
    const StateCase* best = nullptr;
    std::optional<std::pair<int, int>> best_fit;
    for (const StateCase& variant : variants) {
        if (const auto fit = fit_of(variant.when, state); fit > best_fit) {
            best = &variant;
            best_fit = fit;
        }
    }
    return best;
}

/// Adds the values that the condition asks for, where the state has none.
void lean_towards(const StateCondition& condition, Properties& state) {
    if (condition.kind == Kind::is) {
        state.try_emplace(condition.property, condition.value);
    }
    for (const StateCondition& child : condition.children) {
        lean_towards(child, state);
    }
}

std::vector<const StateCase*> matching_parts(const BlockStateFile& file, Properties state) {
    for (const auto& [property, named] : file.values) {
        state.try_emplace(property, resting_value(named));
    }
    std::vector<const StateCase*> parts;
    for (const StateCase& part : file.multipart) {
        if (part.when.holds(state)) {
            parts.push_back(&part);
        }
    }
    return parts;
}

[[noreturn]] void fail_to_match(const BlockStateFile& file, const Properties& state) {
    std::vector<std::string> given;
    for (const auto& [property, value] : state) {
        if (const auto named = file.values.find(property); named != file.values.end()) {
            given.push_back(
                fmt::format("{}={} (of {})", property, value, fmt::join(named->second, ", ")));
        }
    }
    fail_at("/variants", given.empty() ? "expected at least one variant"
                                       : fmt::format("no variant for {}", fmt::join(given, ", ")));
}

} // namespace

bool StateCondition::holds(const Properties& state) const {
    const auto child_holds = [&state](const StateCondition& child) { return child.holds(state); };
    if (kind == Kind::all) {
        return std::ranges::all_of(children, child_holds);
    }
    if (kind == Kind::any) {
        return std::ranges::any_of(children, child_holds);
    }
    const auto given = state.find(property);
    return (given != state.end() && given->second == value) == (kind == Kind::is);
}

std::vector<const StateCase*> BlockStateFile::select(const Properties& state) const {
    if (const StateCase* variant = best_variant(variants, state)) {
        return {variant};
    }
    if (multipart.empty()) {
        fail_to_match(*this, state);
    }
    std::vector<const StateCase*> parts = matching_parts(*this, state);
    if (parts.empty()) {
        // A wall at rest would be nothing, so it gets its first part, the post.
        Properties leaning = state;
        lean_towards(multipart.front().when, leaning);
        parts = matching_parts(*this, std::move(leaning));
    }
    return parts;
}

Key block_state_file(const Key& block) {
    return {block.name_space(), fmt::format("blockstates/{}.json", block.path())};
}

BlockStateFile read_block_state_file(LoadContext& context) {
    const JsonDocument document = parse_counted(context, or_throw(context.read()));
    return BlockStateReader(context).read(document.root());
}

std::shared_ptr<const BlockStateFile> load_block_state_file(LoadContext& context, const Key& file) {
    return or_throw(context.shared<BlockStateFile>(
        file, [](LoadContext& own) { return Result<BlockStateFile>(read_block_state_file(own)); }));
}

Result<StateValues> state_values(const LoadSession& session, const Key& file) {
    LoadContext context(session, file);
    return guarded([&] { return load_block_state_file(context, file)->values; });
}

} // namespace cubist::blocks
