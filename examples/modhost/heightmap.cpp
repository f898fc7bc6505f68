#include "heightmap.hpp"

#include <cubist/model/model_builder.hpp>

#include <string>

namespace modhost {

cubist::Result<cubist::Model> load_heightmap(cubist::LoadContext& context) {
    const cubist::Result<cubist::File> file = context.read();
    if (!file) {
        return cubist::Error(file.error());
    }
    if (file->bytes.size() > context.limits().vertices / 4) {
        return cubist::error("there are more tiles than the limit on vertices allows");
    }

    cubist::ModelBuilder builder;
    const auto turf = context.read_texture("cubist:textures/block/turf_top.png");
    const cubist::FaceStyle style{
        .material = builder.add_material(
            {.texture = builder.add_texture(context.or_placeholder(turf, {}))})};
    int x = 0;
    int z = 0;
    for (const char letter : file->bytes) {
        if (letter == '\n') {
            x = 0;
            ++z;
        } else if (letter >= '0' && letter <= '9') {
            const int y = letter - '0';
            builder.add_quad(
                {.positions = {{{x, y, z}, {x, y, z + 1}, {x + 1, y, z + 1}, {x + 1, y, z}}},
                 .uvs = {{{0, 0}, {0, 1}, {1, 1}, {1, 0}}}},
                style);
            ++x;
        } else if (letter != '\r') {
            // The library adds the file and its pack.
            return cubist::Error(cubist::Diagnostic{.place = "line " + std::to_string(z + 1),
                                                    .message = "expected a digit"});
        }
    }
    return std::move(builder).finish();
}

} // namespace modhost
