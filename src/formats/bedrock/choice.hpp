#pragma once

#include "base/text.hpp"
#include "cubist/base/function_ref.hpp"
#include "formats/bedrock/entity_file.hpp"

#include <span>
#include <string>
#include <vector>

namespace cubist::bedrock {

/// A render controller's arrays by name, each a list of names such as `texture.red`, in lower case.
using Arrays = StringMap<std::vector<std::string>>;

[[nodiscard]] Arrays read_arrays(Json arrays, const LoadContext& context);

/// What a render controller can pick from.
struct Offer {
    /// `geometry.`, `texture.` or `material.`.
    std::string_view prefix;
    const ShortNames& entries;
    const Arrays& arrays;
};

/// A render controller's expression that picks one of an entity's geometries, textures or
/// materials.
class Choice {
public:
    /// An absent expression picks `default`.
    Choice(Json expression, const Offer& offer, LoadContext& context);

    /// The entity's entries that it could pick, each once.
    [[nodiscard]] std::span<const Json> options() const { return options_; }

    /// Gives the value of the option that it picks, or of the first where it picks what is not
    /// there.
    [[nodiscard]] molang::Program compile(FunctionRef<float(std::size_t option)> value_of) const;

private:
    /// The name's place in `options_`.
    std::size_t admit(const std::string& name, const Offer& offer);

    Json expression_;
    LoadContext& context_;
    std::vector<Json> options_;
    StringMap<std::size_t> names_;
    StringMap<std::vector<std::size_t>> arrays_;
    std::vector<std::string> lacking_;
};

} // namespace cubist::bedrock
