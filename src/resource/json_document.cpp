#include "base/failure.hpp"
#include "resource/json.hpp"
#include "resource/json_syntax.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <bit>
#include <cstring>

namespace cubist {
namespace {

namespace dom = simdjson::dom;

/// Writes the strings over the file's text, which is at least as long and no longer needed.
/// Recursion is bounded by the parser's depth limit.
class TreeBuilder {
public:
    explicit TreeBuilder(JsonTree& tree) : tree_(tree), nodes_(tree.nodes) {}

    void fill(std::uint32_t index, dom::element element) {
        JsonNode& node = nodes_[index];
        switch (element.type()) {
        case dom::element_type::ARRAY:
            fill_array(index, element.get_array().value_unsafe());
            break;
        case dom::element_type::OBJECT:
            fill_object(index, element.get_object().value_unsafe());
            break;
        case dom::element_type::STRING: {
            const std::string_view text = element.get_string().value_unsafe();
            node.type = JsonType::string;
            node.content = {keep(text), 0};
            node.size = static_cast<std::uint32_t>(text.size());
            break;
        }
        case dom::element_type::BOOL:
            node.type = JsonType::boolean;
            node.number = element.get_bool().value_unsafe() ? 1 : 0;
            break;
        case dom::element_type::NULL_VALUE:
            node.type = JsonType::null;
            break;
        default:
            node.type = JsonType::number;
            node.number = element.get_double().value_unsafe();
        }
    }

private:
    /// The parser's count of children stops here.
    static constexpr std::size_t most_children = 0xFFFFFE;
    static constexpr std::uint32_t parent_mask = (1U << 29U) - 1;
    static constexpr std::size_t most_unhashed_members = 24;

    std::uint32_t keep(std::string_view text) {
        std::memcpy(tree_.strings.data() + kept_, text.data(), text.size());
        return std::exchange(kept_, kept_ + static_cast<std::uint32_t>(text.size()));
    }

    std::uint32_t add_children(std::uint32_t parent, JsonType type, std::size_t count) {
        if (count > most_children || nodes_.size() + count > parent_mask) {
            fail("too many JSON values");
        }
        const auto first = static_cast<std::uint32_t>(nodes_.size());
        for (std::size_t child = 0; child < count; ++child) {
            nodes_.emplace_back().parent = parent & parent_mask;
        }
        nodes_[parent].type = type;
        nodes_[parent].content = {first, 0};
        return first;
    }

    std::uint32_t add_table(std::size_t members) {
        const std::size_t size = std::bit_ceil(members + members / 2);
        tree_.slots.push_back(static_cast<std::uint32_t>(size - 1));
        tree_.slots.resize(tree_.slots.size() + size);
        return static_cast<std::uint32_t>(tree_.slots.size() - size);
    }

    void fill_array(std::uint32_t index, dom::array array) {
        std::uint32_t child = add_children(index, JsonType::array, array.size());
        nodes_[index].size = static_cast<std::uint32_t>(array.size());
        for (const dom::element item : array) {
            fill(child++, item);
        }
    }

    std::uint32_t add_member(JsonNode& object, std::string_view name) {
        const std::uint32_t child = object.content.first + object.size++;
        nodes_[child].name_start = keep(name);
        nodes_[child].name_size = static_cast<std::uint32_t>(name.size());
        if (object.content.table != 0) {
            tree_.slots[tree_.slot_of(object.content.table, name)] = child;
        }
        return child;
    }

    /// A repeated name keeps its first place and its last value, as in JavaScript.
    void fill_object(std::uint32_t index, dom::object object) {
        add_children(index, JsonType::object, object.size());
        nodes_[index].size = 0;
        if (object.size() > most_unhashed_members) {
            nodes_[index].content.table = add_table(object.size());
        }
        for (const dom::key_value_pair member : object) {
            const std::uint32_t earlier = tree_.find_member(nodes_[index], member.key);
            fill(earlier != 0 ? earlier : add_member(nodes_[index], member.key), member.value);
        }
    }

    JsonTree& tree_;
    std::vector<JsonNode>& nodes_;
    std::uint32_t kept_ = 0;
};

/// Setting a parser up takes longer than a file of this size does, so each thread keeps one.
constexpr std::size_t small_file = 32'768;

simdjson::error_code parse_strictly(const Bytes& text, const Limits& limits,
                                    dom::document& document) {
    // A value and its comma take two bytes.
    if (text.size() / 2 >= limits.json_values) {
        check_limit(count_json_values(text), limits.json_values, "JSON values", "json_values");
    }
    thread_local dom::parser kept_parser;
    dom::parser own_parser;
    dom::parser& parser = text.size() <= small_file ? kept_parser : own_parser;
    simdjson::error_code code = simdjson::SUCCESS;
    if (parser.capacity() <= text.size() || parser.max_depth() != limits.nesting + 1) {
        code = parser.allocate(std::max(text.size(), small_file), limits.nesting + 1);
    }
    if (code == simdjson::SUCCESS) {
        code = parser.parse_into_document(document, text).error();
    }
    if (code == simdjson::MEMALLOC) {
        throw std::bad_alloc();
    }
    return code;
}

void parse_leniently(Bytes& text, const Limits& limits, dom::document& document) {
    // Finding the place of an error takes several times the file's size.
    constexpr std::size_t largest_searched = std::size_t{16} << 20U;
    const bool is_searched = text.size() <= largest_searched;
    const Bytes as_written = is_searched ? text : Bytes();
    blank_extensions(text);
    const simdjson::error_code code = parse_strictly(text, limits, document);
    if (code == simdjson::DEPTH_ERROR) {
        fail(fmt::format("values nest deeper than {} (Limits::nesting)", limits.nesting));
    }
    if (code != simdjson::SUCCESS) {
        Diagnostic problem = is_searched ? find_syntax_error(text, as_written) : Diagnostic();
        if (problem.message.empty()) {
            problem.message = fmt::format("not valid JSON: {}", simdjson::error_message(code));
        }
        throw Failure(std::move(problem));
    }
}

/// The tree's `strings` hold the file's text.
void parse_into(JsonTree& tree, const Limits& limits) {
    thread_local dom::document kept_document;
    dom::document own_document;
    dom::document& document = tree.strings.size() <= small_file ? kept_document : own_document;
    if (parse_strictly(tree.strings, limits, document) != simdjson::SUCCESS) {
        parse_leniently(tree.strings, limits, document);
    }
    // The tape's first word holds its length. A value takes two words, but for the rare literals.
    tree.nodes.reserve((document.tape[0] & simdjson::internal::JSON_VALUE_MASK) / 2 + 1);
    tree.nodes.emplace_back();
    TreeBuilder(tree).fill(0, document.root());
}

} // namespace

JsonDocument::JsonDocument(File file, const Limits& limits) {
    auto tree = std::make_shared<JsonTree>(
        JsonTree{std::move(file.key), std::move(file.pack), std::move(file.bytes)});
    Result<void> parsed = guarded([&] { parse_into(*tree, limits); });
    if (!parsed) {
        parsed.error().file = tree->key;
        parsed.error().pack = tree->pack;
        throw Failure(std::move(parsed.error()));
    }
    tree_ = std::move(tree);
}

} // namespace cubist
