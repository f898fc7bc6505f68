#include "blocks/json_text.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace cubist::blocks {
namespace {

nlohmann::json copy_of(Json value) {
    if (value.is_object()) {
        auto object = nlohmann::json::object();
        for (const Json member : value) {
            object[std::string(member.name())] = copy_of(member);
        }
        return object;
    }
    if (value.is_array()) {
        auto array = nlohmann::json::array();
        for (const Json item : value) {
            array.push_back(copy_of(item));
        }
        return array;
    }
    if (value.is_number()) {
        const double number = value.precise_number();
        const bool is_whole = std::abs(number) < 1e15 && number == std::trunc(number);
        return is_whole ? nlohmann::json(static_cast<std::int64_t>(number))
                        : nlohmann::json(number);
    }
    if (value.is_bool()) {
        return value.boolean();
    }
    return value ? nlohmann::json(value.string()) : nlohmann::json();
}

} // namespace

std::string json_text(Json value) {
    return copy_of(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace cubist::blocks
