#pragma once

#include "cubist/base/math.hpp"
#include "cubist/resource/pack_stack.hpp"
#include "resource/json_tree.hpp"

#include <cstdint>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>

namespace cubist {

/// A view of one value that knows its own path. A getter that meets the wrong type throws a
/// `Failure` with file, pack and place.
///
/// Looking up what is not there gives an absent value, which can be looked into further. Getters
/// with a fallback return it for absent and null values.
class Json {
public:
    class Iterator;

    /// An absent value that belongs to no document.
    Json() = default;

    /// Present, and not null.
    explicit operator bool() const { return is_present() && !is_null(); }

    [[nodiscard]] bool is_present() const { return node_ != nullptr && missing_.data() == nullptr; }
    [[nodiscard]] bool is_null() const { return is(JsonType::null); }
    [[nodiscard]] bool is_bool() const { return is(JsonType::boolean); }
    [[nodiscard]] bool is_number() const { return is(JsonType::number); }
    [[nodiscard]] bool is_string() const { return is(JsonType::string); }
    [[nodiscard]] bool is_array() const { return is(JsonType::array); }
    [[nodiscard]] bool is_object() const { return is(JsonType::object); }

    /// A member. Of equal names the last counts. Anything but an object has no
    /// members. An absent result refers to `name` for its messages.
    [[nodiscard]] Json operator[](std::string_view name) const;
    [[nodiscard]] Json at(std::size_t index) const;

    /// How many items or members there are; 0 for any other value.
    [[nodiscard]] std::size_t size() const { return is_array() || is_object() ? node_->size : 0; }

    /// The name under which this value is a member.
    [[nodiscard]] std::string_view name() const {
        return is_present() ? tree_->name_of(*node_) : missing_;
    }

    /// These check the type, allow absent and null, and return the value to be iterated:
    /// `for (const Json face : element["faces"].members())`.
    [[nodiscard]] Json items() const;
    [[nodiscard]] Json members() const;
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] Iterator end() const;

    // Numbers are finite. Old tools save numbers and booleans as strings, which are read too.
    [[nodiscard]] double precise_number() const;
    [[nodiscard]] float number() const;
    [[nodiscard]] float number(float fallback) const { return *this ? number() : fallback; }
    /// Drops any fraction.
    [[nodiscard]] int integer() const;
    [[nodiscard]] int integer(int fallback) const { return *this ? integer() : fallback; }
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] bool boolean(bool fallback) const { return *this ? boolean() : fallback; }
    [[nodiscard]] std::string_view string() const;
    [[nodiscard]] std::string_view string(std::string_view fallback) const {
        return *this ? string() : fallback;
    }
    [[nodiscard]] glm::vec2 vec2() const;
    [[nodiscard]] glm::vec2 vec2(glm::vec2 fallback) const { return *this ? vec2() : fallback; }
    [[nodiscard]] glm::vec3 vec3() const;
    [[nodiscard]] glm::vec3 vec3(glm::vec3 fallback) const { return *this ? vec3() : fallback; }
    [[nodiscard]] glm::vec4 vec4() const;
    [[nodiscard]] glm::vec4 vec4(glm::vec4 fallback) const { return *this ? vec4() : fallback; }

    /// A string, number or boolean as text.
    [[nodiscard]] std::string text() const;

    /// A JSON pointer: `/elements/3/to`. Very long names and paths are cut short with `...`.
    [[nodiscard]] std::string place() const;

    [[nodiscard]] Diagnostic diagnostic(Severity severity, std::string message) const;
    [[nodiscard]] Diagnostic warning(std::string message) const {
        return diagnostic(Severity::warning, std::move(message));
    }
    [[noreturn]] void fail(std::string message) const;
    /// As the function of that name in failure.hpp, with this value's place.
    void check_limit(std::size_t amount, std::size_t limit, std::string_view what,
                     std::string_view limit_name) const;

private:
    friend class JsonDocument;

    Json(const JsonTree* tree, const JsonNode* node, std::string_view missing = {})
        : tree_(tree), node_(node), missing_(missing) {}

    /// Marks an array's missing item, whose place is the array's own. It is empty, but not null.
    static constexpr std::string_view no_name = std::string_view("/").substr(1);

    [[nodiscard]] bool is(JsonType type) const { return is_present() && node_->type == type; }

    template <glm::length_t Size>
    [[nodiscard]] glm::vec<Size, float> numbers() const;

    const JsonTree* tree_ = nullptr;
    /// For an absent value, the nearest ancestor that exists.
    const JsonNode* node_ = nullptr;
    std::string_view missing_;
};

class Json::Iterator {
public:
    using value_type = Json;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(Json parent, std::size_t index) : parent_(parent), index_(index) {}

    Json operator*() const { return parent_.at(index_); }
    Iterator& operator++() {
        ++index_;
        return *this;
    }
    Iterator operator++(int) { return {parent_, index_++}; }
    bool operator==(const Iterator& other) const { return index_ == other.index_; }

private:
    Json parent_;
    std::size_t index_ = 0;
};

inline Json Json::operator[](std::string_view name) const {
    if (const std::uint32_t member = is_object() ? tree_->find_member(*node_, name) : 0) {
        return {tree_, &tree_->nodes[member]};
    }
    return is_present() ? Json(tree_, node_, name.empty() ? no_name : name) : *this;
}

inline Json Json::at(std::size_t index) const {
    if (index < size()) {
        return {tree_, &tree_->nodes[node_->content.first + index]};
    }
    return is_present() ? Json(tree_, node_, no_name) : *this;
}

inline Json::Iterator Json::begin() const { return {*this, 0}; }
inline Json::Iterator Json::end() const { return {*this, size()}; }

/// A parsed file. Copies share it, views live as long as any copy, and threads may share both.
class JsonDocument {
public:
    /// Allows a BOM, comments and trailing commas. Throws a `Failure` with line and column.
    JsonDocument(File file, const Limits& limits);

    [[nodiscard]] Json root() const { return {tree_.get(), tree_->nodes.data()}; }
    [[nodiscard]] std::size_t value_count() const { return tree_->nodes.size(); }

private:
    std::shared_ptr<const JsonTree> tree_;
};

} // namespace cubist
