#include "formats/gltf/document.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>

namespace cubist::gltf {

std::string Place::str(std::string_view member) const {
    std::string pointer = fmt::format("/{}/{}", section, index);
    if (!list.empty()) {
        pointer += fmt::format("/{}/{}", list, item);
    }
    return member.empty() ? pointer : fmt::format("{}/{}", pointer, member);
}

void Place::fail(std::string_view member, std::string message) const {
    fail_at(str(member), std::move(message));
}

void Place::locate_failure(FunctionRef<void()> work) const {
    Result<void> result = guarded(work);
    if (!result && result.error().place.empty()) {
        result.error().place = str();
    }
    or_throw(std::move(result));
}

std::size_t Place::checked(int reference, std::size_t size, std::string_view member) const {
    if (reference < 0) {
        fail(member, "expected an index");
    }
    if (static_cast<std::size_t>(reference) >= size) {
        fail(member, fmt::format("index {} is out of range: there are {}", reference, size));
    }
    return reference;
}

void Place::expect_size(const std::vector<double>& numbers, std::size_t size,
                        std::string_view member) const {
    if (!numbers.empty() && numbers.size() != size) {
        fail(member, fmt::format("expected {} numbers", size));
    }
}

Extension::Extension(const tinygltf::ExtensionMap& extensions, std::string_view name,
                     const Place& place, std::string_view owner)
    : place_(place) {
    for (const auto& [key, value] : extensions) {
        if (key == name) {
            value_ = &value;
            path_ = fmt::format("{}{}extensions/{}", owner, owner.empty() ? "" : "/", name);
        }
    }
}

Extension Extension::operator[](std::string_view name) const {
    Extension member = *this;
    if (value_ != nullptr) {
        const std::string key(name);
        member.value_ = value_->Has(key) ? &value_->Get(key) : nullptr;
        member.path_ += "/" + key;
    }
    return member;
}

int Extension::whole() const {
    if (value_ == nullptr || !value_->IsInt() || value_->GetNumberAsInt() < 0) {
        fail("expected a whole number that is not negative");
    }
    return value_->GetNumberAsInt();
}

float Extension::number(float fallback) const {
    if (value_ != nullptr && !value_->IsNumber()) {
        fail("expected a number");
    }
    return value_ != nullptr ? static_cast<float>(value_->GetNumberAsDouble()) : fallback;
}

bool Extension::flag(bool fallback) const {
    if (value_ != nullptr && !value_->IsBool()) {
        fail("expected true or false");
    }
    return value_ != nullptr ? value_->Get<bool>() : fallback;
}

std::string_view Extension::text(std::string_view fallback) const {
    if (value_ != nullptr && !value_->IsString()) {
        fail("expected a string");
    }
    return value_ != nullptr ? value_->Get<std::string>() : fallback;
}

std::vector<double> Extension::numbers() const {
    std::vector<double> list;
    if (value_ == nullptr) {
        return list;
    }
    if (!value_->IsArray()) {
        fail("expected a list of numbers");
    }
    for (const tinygltf::Value& item : value_->Get<tinygltf::Value::Array>()) {
        if (!item.IsNumber()) {
            fail("expected a list of numbers");
        }
        list.push_back(item.GetNumberAsDouble());
    }
    return list;
}

} // namespace cubist::gltf
