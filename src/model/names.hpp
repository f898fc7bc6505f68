#pragma once

#include "cubist/model/skeleton.hpp"

#include <map>
#include <string>
#include <string_view>

namespace cubist {

/// `Skeleton::find_bone`, but it throws a `Failure` if there is none.
BoneIndex bone_named(const Skeleton& skeleton, std::string_view name);

/// Makes names distinct, for formats whose clips refer to bones by something other than a name.
class UniqueNames {
public:
    /// `wanted` the first time, then `wanted.2`, `wanted.3` and so on.
    [[nodiscard]] std::string take(std::string_view wanted);

private:
    std::map<std::string, std::size_t, std::less<>> uses_;
};

} // namespace cubist
