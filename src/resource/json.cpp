#include "resource/json.hpp"

#include "base/failure.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

namespace cubist {
namespace {

std::optional<double> number_in(const JsonTree& tree, const JsonNode& node) {
    if (node.type == JsonType::number) {
        return node.number;
    }
    return node.type == JsonType::string ? parse_number(tree.text_of(node)) : std::nullopt;
}

bool fits_float(double value) { return std::abs(value) <= std::numeric_limits<float>::max(); }

// Loaders keep the places of many values, so none may grow with the file.
constexpr std::size_t longest_step = 160;
constexpr std::size_t most_steps = 32;

void prepend_step(std::string& pointer, std::string_view step) {
    if (step.size() > longest_step) {
        pointer.insert(0, "...");
    }
    pointer.insert(0, step.substr(0, longest_step)).insert(0, 1, '/');
}

} // namespace

std::size_t JsonTree::slot_of(std::uint32_t table, std::string_view name) const {
    const std::uint32_t mask = slots[table - 1];
    std::size_t slot = hash_bytes(name) & mask;
    while (slots[table + slot] != 0 && name_of(nodes[slots[table + slot]]) != name) {
        slot = (slot + 1) & mask;
    }
    return table + slot;
}

Json Json::items() const {
    if (*this && !is_array()) {
        fail("expected an array");
    }
    return *this;
}

Json Json::members() const {
    if (*this && !is_object()) {
        fail("expected an object");
    }
    return *this;
}

double Json::precise_number() const {
    const std::optional<double> value = is_present() ? number_in(*tree_, *node_) : std::nullopt;
    if (!value) {
        fail("expected a number");
    }
    return *value;
}

float Json::number() const {
    const double value = precise_number();
    if (!fits_float(value)) {
        fail("the number is too large");
    }
    return static_cast<float>(value);
}

int Json::integer() const {
    const double value = precise_number();
    if (std::abs(value) > std::numeric_limits<int>::max()) {
        fail("the number is too large");
    }
    return static_cast<int>(value);
}

bool Json::boolean() const {
    if (is_bool() || is_number()) {
        return node_->number != 0;
    }
    const std::string word = is_string() ? lowercase(string()) : std::string();
    if (word != "true" && word != "false") {
        fail("expected true or false");
    }
    return word == "true";
}

std::string_view Json::string() const {
    if (!is_string()) {
        fail("expected a string");
    }
    return tree_->text_of(*node_);
}

template <glm::length_t Size>
glm::vec<Size, float> Json::numbers() const {
    glm::vec<Size, float> result{};
    for (glm::length_t i = 0; i < Size; ++i) {
        const std::optional<double> value =
            is_array() && node_->size == Size
                ? number_in(*tree_, tree_->nodes[node_->content.first + i])
                : std::nullopt;
        if (!value || !fits_float(*value)) {
            fail(fmt::format("expected {} numbers", Size));
        }
        result[i] = static_cast<float>(*value);
    }
    return result;
}

glm::vec2 Json::vec2() const { return numbers<2>(); }
glm::vec3 Json::vec3() const { return numbers<3>(); }
glm::vec4 Json::vec4() const { return numbers<4>(); }

std::string Json::text() const {
    if (is_bool()) {
        return boolean() ? "true" : "false";
    }
    return is_number() ? fmt::format("{}", node_->number) : std::string(string());
}

std::string Json::place() const {
    std::string pointer;
    if (!missing_.empty()) {
        prepend_step(pointer, missing_);
    }
    std::size_t steps = 0;
    for (const JsonNode* node = node_; node != nullptr && node != tree_->nodes.data();) {
        if (++steps > most_steps) {
            return "..." + pointer;
        }
        const JsonNode& parent = tree_->nodes[node->parent];
        if (parent.type == JsonType::object) {
            prepend_step(pointer, tree_->name_of(*node));
        } else {
            prepend_step(pointer, std::to_string(node - &tree_->nodes[parent.content.first]));
        }
        node = &parent;
    }
    return pointer;
}

Diagnostic Json::diagnostic(Severity severity, std::string message) const {
    if (tree_ == nullptr) {
        return {.severity = severity, .message = std::move(message)};
    }
    return {severity, tree_->key, tree_->pack, place(), std::move(message)};
}

void Json::fail(std::string message) const {
    throw Failure(diagnostic(Severity::error, std::move(message)));
}

void Json::check_limit(std::size_t amount, std::size_t limit, std::string_view what,
                       std::string_view limit_name) const {
    const Result<void> fits =
        guarded([&] { cubist::check_limit(amount, limit, what, limit_name); });
    if (!fits) {
        fail(fits.error().message);
    }
}

} // namespace cubist
