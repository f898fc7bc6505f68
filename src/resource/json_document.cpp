#include "base/failure.hpp"
#include "resource/json.hpp"
#include "resource/json_syntax.hpp"
#include "resource/json_tree.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <unordered_map>

namespace cubist {
namespace {

namespace dom = simdjson::dom;

/// Recursion is bounded by the parser's depth limit.
class TreeBuilder {
public:
    explicit TreeBuilder(std::vector<JsonNode>& nodes) : nodes_(nodes) {}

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
            node.text = text.data();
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

    std::uint32_t add_children(std::uint32_t parent, JsonType type, std::size_t count) {
        if (count > most_children || nodes_.size() + count > parent_mask) {
            fail("too many JSON values");
        }
        const auto first = static_cast<std::uint32_t>(nodes_.size());
        nodes_.resize(first + count, JsonNode{.parent = parent & parent_mask});
        nodes_[parent].type = type;
        nodes_[parent].first_child = first;
        nodes_[parent].size = static_cast<std::uint32_t>(count);
        return first;
    }

    void fill_array(std::uint32_t index, dom::array array) {
        std::uint32_t child = add_children(index, JsonType::array, array.size());
        for (const dom::element item : array) {
            fill(child++, item);
        }
    }

    /// A repeated name keeps its first place and its last value, as in JavaScript.
    void fill_object(std::uint32_t index, dom::object object) {
        const std::uint32_t first = add_children(index, JsonType::object, object.size());
        const bool is_large = object.size() > 24;
        std::unordered_map<std::string_view, std::uint32_t> places;
        std::uint32_t end = first;
        for (const dom::key_value_pair member : object) {
            std::uint32_t child = is_large ? places.emplace(member.key, end).first->second : first;
            while (child < end && nodes_[child].name != member.key) {
                ++child;
            }
            end = std::max(end, child + 1);
            nodes_[child].name = member.key;
            fill(child, member.value);
        }
        nodes_[index].size = end - first;
    }

    std::vector<JsonNode>& nodes_;
};

void parse_into(JsonTree& tree, Bytes text, const Limits& limits) {
    auto document = std::make_shared<dom::document>();
    // Setting a parser up takes longer than a small file does, so each thread keeps one for those.
    constexpr std::size_t small_file = 32'768;
    thread_local dom::parser kept_parser;
    dom::parser own_parser;
    dom::parser& parser = text.size() <= small_file ? kept_parser : own_parser;
    if ((parser.capacity() <= text.size() || parser.max_depth() != limits.nesting + 1) &&
        parser.allocate(std::max(text.size(), small_file), limits.nesting + 1) !=
            simdjson::SUCCESS) {
        throw std::bad_alloc();
    }

    dom::element root;
    simdjson::error_code code = parser.parse_into_document(*document, text).get(root);
    if (code != simdjson::SUCCESS) {
        const Bytes as_written = text;
        blank_extensions(text);
        code = parser.parse_into_document(*document, text).get(root);
        if (code == simdjson::DEPTH_ERROR) {
            fail(fmt::format("values nest deeper than {} (Limits::nesting)", limits.nesting));
        }
        if (code != simdjson::SUCCESS) {
            Diagnostic problem = find_syntax_error(text, as_written);
            if (problem.message.empty()) {
                problem.message = fmt::format("not valid JSON: {}", simdjson::error_message(code));
            }
            throw Failure(std::move(problem));
        }
    }

    // The tape's first word holds its length. A value takes two words, but for the rare literals.
    tree.nodes.reserve((document->tape[0] & simdjson::internal::JSON_VALUE_MASK) / 2 + 1);
    tree.nodes.emplace_back();
    TreeBuilder(tree.nodes).fill(0, root);
    tree.strings = std::move(document);
}

} // namespace

JsonDocument::JsonDocument(File file, const Limits& limits) {
    auto tree = std::make_shared<JsonTree>(JsonTree{std::move(file.key), std::move(file.pack)});
    Result<void> parsed = guarded([&] { parse_into(*tree, std::move(file.bytes), limits); });
    if (!parsed) {
        parsed.error().file = tree->key;
        parsed.error().pack = tree->pack;
        throw Failure(std::move(parsed.error()));
    }
    tree_ = std::move(tree);
}

Json JsonDocument::root() const { return {tree_.get(), tree_->nodes.data()}; }

} // namespace cubist
