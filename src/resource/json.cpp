#include "resource/json.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "resource/json_tree.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <span>

namespace cubist {
namespace {

/// Marks an array's missing item, whose place is the array's own. It is empty, but not null.
constexpr std::string_view no_name = std::string_view("/").substr(1);

std::optional<double> number_in(const JsonNode& node) {
    if (node.type == JsonType::number) {
        return node.number;
    }
    return node.type == JsonType::string ? parse_number({node.text, node.size}) : std::nullopt;
}

bool fits_float(double value) { return std::abs(value) <= std::numeric_limits<float>::max(); }

} // namespace

bool Json::is_null() const { return is_present() && node_->type == JsonType::null; }
bool Json::is_bool() const { return is_present() && node_->type == JsonType::boolean; }
bool Json::is_number() const { return is_present() && node_->type == JsonType::number; }
bool Json::is_string() const { return is_present() && node_->type == JsonType::string; }
bool Json::is_array() const { return is_present() && node_->type == JsonType::array; }
bool Json::is_object() const { return is_present() && node_->type == JsonType::object; }

Json Json::operator[](std::string_view name) const {
    if (!is_present()) {
        return *this;
    }
    if (is_object()) {
        for (const JsonNode& member :
             std::span(tree_->nodes).subspan(node_->first_child, node_->size)) {
            if (member.name == name) {
                return {tree_, &member};
            }
        }
    }
    return {tree_, node_, name.empty() ? no_name : name};
}

Json Json::at(std::size_t index) const {
    if (index < size()) {
        return {tree_, &tree_->nodes[node_->first_child + index]};
    }
    return is_present() ? Json(tree_, node_, no_name) : *this;
}

std::size_t Json::size() const { return is_array() || is_object() ? node_->size : 0; }

std::string_view Json::name() const { return is_present() ? node_->name : missing_; }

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
    const std::optional<double> value = is_present() ? number_in(*node_) : std::nullopt;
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
    return {node_->text, node_->size};
}

template <glm::length_t Size>
glm::vec<Size, float> Json::numbers() const {
    glm::vec<Size, float> result{};
    for (glm::length_t i = 0; i < Size; ++i) {
        const std::optional<double> value = is_array() && node_->size == Size
                                                ? number_in(tree_->nodes[node_->first_child + i])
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
    std::string pointer = missing_.empty() ? "" : fmt::format("/{}", missing_);
    for (const JsonNode* node = node_; node != nullptr && node != tree_->nodes.data();) {
        const JsonNode& parent = tree_->nodes[node->parent];
        if (parent.type == JsonType::object) {
            pointer.insert(0, node->name);
        } else {
            pointer.insert(0, std::to_string(node - &tree_->nodes[parent.first_child]));
        }
        pointer.insert(0, 1, '/');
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

} // namespace cubist
