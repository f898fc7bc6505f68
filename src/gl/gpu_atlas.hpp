#pragma once

#include "cubist/texture/atlas.hpp"
#include "gl/api.hpp"

#include <memory>
#include <unordered_map>

namespace cubist::gl {

/// An atlas on the GPU: its pages as the layers of one array texture, and an array texture of one
/// layer for each large image. A sprite goes up when it is first drawn.
class GpuAtlas {
public:
    GpuAtlas(const Api& api, std::shared_ptr<Atlas> atlas);

    [[nodiscard]] const std::shared_ptr<Atlas>& source() const { return atlas_; }

    /// The texture's sprite, ready to be drawn. Null for a texture without pixels. Throws a
    /// `Failure` if the driver cannot hold it.
    const Sprite* make_resident(const Texture& texture);

    /// The texture of a sprite that stands alone, or with null that of the pages.
    void bind(const Sprite* alone) const;

private:
    void upload_alone(const Sprite& sprite);
    void upload_cells(const Sprite& sprite) const;
    void grow_pages(int page_count);

    const Api* api_;
    std::shared_ptr<Atlas> atlas_;
    TextureObject pages_;
    int layer_count_ = 0;
    /// The object is empty for a sprite that lies on the pages.
    std::unordered_map<const Sprite*, TextureObject> resident_;
};

} // namespace cubist::gl
