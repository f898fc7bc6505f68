#pragma once

#include "animation/channels.hpp"

#include <map>
#include <string>
#include <vector>

namespace cubist {

/// Finds the channels of a model that a track drives.
class TargetIndex {
public:
    explicit TargetIndex(const Model& model);

    [[nodiscard]] const ChannelLayout& layout() const { return layout_; }

    /// Each channel's value when nothing plays.
    [[nodiscard]] const std::vector<glm::vec4>& rest() const { return rest_; }

    [[nodiscard]] std::vector<std::size_t> channels_of(const Track& track) const;

private:
    struct Entry {
        std::string_view name;
        std::size_t index = 0;
    };
    /// By name in lower case.
    using Names = std::multimap<std::string, Entry, std::less<>>;

    [[nodiscard]] static std::vector<std::size_t> matches(const Names& names, const Track& track);

    ChannelLayout layout_;
    std::vector<glm::vec4> rest_;
    Names bones_;
    Names morphs_;
    Names switches_;
};

} // namespace cubist
