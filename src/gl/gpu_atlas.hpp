#pragma once

#include "cubist/texture/atlas.hpp"
#include "gl/api.hpp"

#include <memory>
#include <unordered_map>
#include <unordered_set>

namespace cubist::gl {

/// An image that is ready to be drawn.
struct GpuSprite {
    const Sprite* near = nullptr;
    /// The same at an eighth of the size. A page's own mip levels end there, and this one's carry
    /// on. Null for an image that stands alone.
    const Sprite* far = nullptr;
    int last_level = 0;
    /// Only for an image that stands alone.
    TextureObject texture;
};

/// An atlas on the GPU: its pages as the layers of one array texture, and an array texture of one
/// layer for each large image. A sprite goes up when it is first drawn.
class GpuAtlas {
public:
    /// The mip level at which `GpuSprite::far` takes over.
    static constexpr int far_level = Atlas::mip_levels - 1;

    GpuAtlas(const Api& api, std::shared_ptr<Atlas> atlas);

    [[nodiscard]] const std::shared_ptr<Atlas>& source() const { return atlas_; }

    /// Null for a texture without pixels. Throws a `Failure` if the driver cannot hold it.
    const GpuSprite* make_resident(const Texture& texture);

    /// Binds a `GpuSprite::texture` to one of the image units, or with 0 the pages.
    void bind(std::size_t image_unit, GLuint alone) const;

    /// Since it was made.
    [[nodiscard]] std::size_t uploaded_bytes() const { return uploaded_bytes_; }

private:
    GpuSprite upload_alone(const Sprite& sprite);
    GpuSprite upload_paged(const Sprite& sprite);
    void put_on_pages(const Sprite& sprite);
    void upload_cells(const Sprite& sprite);
    void upload_levels(const Image& image, ColorSpace space, Sprite::Cell place, int levels);
    void grow_pages(int page_count);

    const Api* api_;
    std::shared_ptr<Atlas> atlas_;
    TextureObject pages_;
    int layer_count_ = 0;
    std::unordered_map<const Sprite*, GpuSprite> resident_;
    std::unordered_set<const Sprite*> on_pages_;
    std::size_t uploaded_bytes_ = 0;
};

} // namespace cubist::gl
