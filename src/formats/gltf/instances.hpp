#pragma once

#include "cubist/base/affine.hpp"
#include "formats/gltf/accessor.hpp"

namespace cubist::gltf {

/// A node's GPU instances.
class Instances {
public:
    Instances(const Document& document, const Buffers& buffers, std::size_t node);

    /// A node without instances is drawn once.
    [[nodiscard]] std::size_t size() const { return count_.value_or(1); }

    /// Nothing for a node without instances.
    [[nodiscard]] std::optional<Affine> at(std::size_t index) const;

private:
    std::optional<std::size_t> count_;
    Accessor translations_;
    Accessor rotations_;
    Accessor scales_;
};

} // namespace cubist::gltf
