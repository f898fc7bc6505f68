#include "model/names.hpp"

#include "base/failure.hpp"

#include <fmt/core.h>

namespace cubist {

BoneIndex bone_named(const Skeleton& skeleton, std::string_view name) {
    const std::optional<BoneIndex> bone = skeleton.find_bone(name);
    if (!bone) {
        fail(fmt::format(R"(no bone is named "{}")", name));
    }
    return *bone;
}

std::string UniqueNames::take(std::string_view wanted) {
    const auto [first, is_new] = uses_.emplace(wanted, 1);
    std::string name(wanted);
    for (bool is_free = is_new; !is_free; is_free = uses_.emplace(name, 1).second) {
        name = fmt::format("{}.{}", wanted, ++first->second);
    }
    return name;
}

} // namespace cubist
