#include "formats/gltf/json_stream.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace cubist::gltf {
namespace {

using nlohmann::json;

/// What the plain values under a member must be.
enum class Expected : std::uint8_t {
    /// Members have expectations of their own.
    by_member,
    anything,
    /// They are never read, so they are not kept.
    nothing,
    whole,
    number,
    flag,
    text
};

Expected expected_of(std::string_view member) {
    static const StringMap<Expected> table = [] {
        StringMap<Expected> members;
        const auto add = [&members](Expected expected, std::string_view names) {
            for (const std::string_view name : split(names, ' ')) {
                members.emplace(name, expected);
            }
        };
        add(Expected::anything, "extensions extras");
        add(Expected::nothing, "min max cameras");
        add(Expected::whole, "attributes buffer bufferView byteLength byteOffset byteStride "
                             "children componentType count index indices input "
                             "inverseBindMatrices joints magFilter material mesh mode node nodes "
                             "output sampler scene skin source targets texCoord wrapS wrapT");
        add(Expected::number, "alphaCutoff baseColorFactor emissiveFactor matrix metallicFactor "
                              "rotation roughnessFactor scale strength translation weights");
        add(Expected::flag, "doubleSided normalized");
        add(Expected::text, "alphaMode extensionsRequired interpolation path type uri");
        return members;
    }();
    const auto found = table.find(member);
    return found == table.end() ? Expected::by_member : found->second;
}

bool is_whole(double number) {
    return number >= 0 && number <= std::numeric_limits<int>::max() && std::floor(number) == number;
}

/// nlohmann's SAX interface.
class ObjectStream {
public:
    ObjectStream(std::string_view text, const Limits& limits, Budget& budget, ObjectSink sink)
        : text_(text), limits_(limits), budget_(budget), sink_(sink) {}

    [[nodiscard]] json take_root() { return std::move(root_); }

    bool null() { return next_item(); }
    bool boolean(bool value) { return plain(value); }
    bool number_integer(json::number_integer_t value) { return number(static_cast<double>(value)); }
    bool number_unsigned(json::number_unsigned_t value) {
        return number(static_cast<double>(value));
    }
    bool number_float(double value, const std::string&) { return number(value); }
    static bool binary(json::binary_t&) { return false; }

    bool string(std::string& value) {
        if (expected() == Expected::whole || expected() == Expected::number) {
            if (const auto parsed = parse_number(value)) {
                return number(*parsed);
            }
        }
        return plain(std::move(value));
    }

    bool start_object(std::size_t) { return open(json::value_t::object); }
    bool start_array(std::size_t) { return open(json::value_t::array); }
    bool end_array() { return close(); }

    bool end_object() {
        if (levels_.size() == 3 && levels_[1].value->is_array() &&
            levels_[1].expected != Expected::nothing) {
            sink_(levels_[0].member, levels_[1].items, *levels_[2].value);
            levels_[1].value->get_ref<json::array_t&>().pop_back();
        }
        return close();
    }

    bool key(std::string& name) {
        Level& level = levels_.back();
        level.member = name;
        if (level.members_differ) {
            level.expected = expected_of(name);
        }
        // The root's own extensions and extras, and the rest of any extras, can be large.
        if (levels_.size() == 1 && level.expected == Expected::anything) {
            level.expected = Expected::nothing;
        } else if (level.is_extras) {
            level.expected =
                name == "loop" || name == "targetNames" ? Expected::anything : Expected::nothing;
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const json::exception& error) const {
        const std::string_view before = text_.substr(0, position - 1);
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash == std::string_view::npos ? cause.find(' ') + 1 : dash + 3);
        fail_at(fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                            before.size() - before.rfind('\n')),
                fmt::format("not valid JSON: {:.120}", cause));
    }

private:
    /// An object or array that is being read.
    struct Level {
        json* value = nullptr;
        /// Of the member or item that comes next.
        Expected expected = Expected::by_member;
        bool members_differ = false;
        bool is_extras = false;
        std::string member;
        std::size_t items = 0;
    };

    [[nodiscard]] Expected expected() const {
        return levels_.empty() ? Expected::by_member : levels_.back().expected;
    }

    [[noreturn]] void fail_here(std::string message) const {
        constexpr std::size_t longest_path = 12;
        std::string pointer;
        for (std::size_t i = 0; i < std::min(levels_.size(), longest_path); ++i) {
            const Level& level = levels_[i];
            pointer += "/" + (level.value->is_array() ? std::to_string(level.items) : level.member);
        }
        fail_at(std::move(pointer), std::move(message));
    }

    json& store(json&& value) {
        if (levels_.empty()) {
            if (!value.is_object()) {
                fail("not a glTF file: expected a JSON object");
            }
            return root_ = std::move(value);
        }
        const Level& level = levels_.back();
        if (level.expected == Expected::nothing) {
            return value.is_array() ? ignored_array_ : ignored_object_;
        }
        // tinygltf's structs, and its form of any value in an extension, take hundreds of bytes.
        constexpr std::size_t large = 384;
        constexpr std::size_t small = 32;
        budget_.spend(value.is_object() || level.expected == Expected::anything ? large : small);
        if (level.value->is_array()) {
            if (level.items >= limits_.list_entries) {
                fail_here(
                    fmt::format("a list passes the limit of {} entries (Limits::list_entries)",
                                limits_.list_entries));
            }
            return level.value->get_ref<json::array_t&>().emplace_back(std::move(value));
        }
        return level.value->get_ref<json::object_t&>()[level.member] = std::move(value);
    }

    bool next_item() {
        if (!levels_.empty()) {
            ++levels_.back().items;
        }
        return true;
    }

    bool number(double value) {
        if (expected() == Expected::number && std::abs(value) > std::numeric_limits<float>::max()) {
            fail_here("the number is too large");
        }
        // Blender writes this for a UV map that it cannot find.
        if (value == -1 && !levels_.empty() && levels_.back().member == "texCoord") {
            value = 0;
        }
        return is_whole(value) ? plain(static_cast<unsigned>(value)) : plain(value);
    }

    void require(bool condition, const char* message) const {
        if (!condition) {
            fail_here(message);
        }
    }

    bool plain(json value) {
        const Expected kind = expected();
        require(kind != Expected::whole || value.is_number_unsigned(),
                "expected a whole number that is not negative");
        require(kind != Expected::number || value.is_number(), "expected a number");
        require(kind != Expected::flag || value.is_boolean(), "expected true or false");
        require(kind != Expected::text || value.is_string(), "expected a string");
        store(std::move(value));
        return next_item();
    }

    /// Whether the object that opens next is a map, whose members are all of one kind.
    [[nodiscard]] bool opens_map() const {
        const Level& owner = levels_[levels_.size() - (levels_.back().value->is_array() ? 2 : 1)];
        return expected() == Expected::anything || expected() == Expected::nothing ||
               owner.member == "attributes" || owner.member == "targets";
    }

    bool open(json::value_t type) {
        if (levels_.size() >= limits_.nesting) {
            fail_here(fmt::format("values nest deeper than the limit of {} (Limits::nesting)",
                                  limits_.nesting));
        }
        const bool members_differ =
            type == json::value_t::object && (levels_.empty() || !opens_map());
        const bool is_extras = !levels_.empty() && levels_.back().members_differ &&
                               levels_.back().member == "extras" &&
                               expected() == Expected::anything;
        levels_.push_back({&store(type), expected(), members_differ, is_extras});
        return true;
    }

    bool close() {
        levels_.pop_back();
        return next_item();
    }

    std::string_view text_;
    const Limits& limits_;
    Budget& budget_;
    ObjectSink sink_;
    json root_;
    std::vector<Level> levels_;
    /// Stands for each object or array that is not kept.
    json ignored_object_ = json::object();
    json ignored_array_ = json::array();
};

} // namespace

json stream_json(std::string_view text, const Limits& limits, Budget& budget, ObjectSink sink) {
    ObjectStream stream(text, limits, budget, sink);
    json::sax_parse(text.data(), text.data() + text.size(), &stream, json::input_format_t::json,
                    /*strict=*/true, /*ignore_comments=*/true);
    return stream.take_root();
}

} // namespace cubist::gltf
