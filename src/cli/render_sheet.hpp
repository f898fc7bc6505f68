#pragma once

#include "cubist/texture/image.hpp"

#include <string>
#include <vector>

namespace cubist::cli {

/// Pictures of one size in a grid, each over its name, on a clear background.
class ContactSheet {
public:
    /// Throws a `Failure` if that many would make too large a picture.
    ContactSheet(glm::ivec2 picture_size, std::size_t most_pictures);

    void add(std::string_view name, Image picture);

    /// It needs at least one picture.
    [[nodiscard]] Image finish() const;

private:
    [[nodiscard]] glm::ivec2 grid_for(std::size_t count) const;

    glm::ivec2 cell_size_;
    std::vector<std::pair<std::string, Image>> pictures_;
};

} // namespace cubist::cli
