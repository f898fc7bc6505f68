#include "base/failure.hpp"
#include "bench/bench.hpp"
#include "bench/plain_png.hpp"
#include "cubist/geyser/convert.hpp"
#include "support/fixtures.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace cubist::bench {
namespace {

namespace fs = std::filesystem;
using Tree = nlohmann::json;

/// A converter as one would first write it: an item at a time on one thread, with its parents and
/// textures read anew, JSON as a tree, and PNG by stb. It does less than cubist: it is told which
/// models to convert, and makes no icon of a 3D model, no poses, no mappings and no zip.
class PlainConverter {
public:
    explicit PlainConverter(const geyser::Options& options) {
        for (const fs::path& path : options.beneath) {
            packs_.push(or_throw(open_source(path)));
        }
        packs_.push(or_throw(open_source(options.pack)));
    }

    void convert(const Key& id, const fs::path& output) const {
        Tree model = resolved(id);
        std::map<std::string, glm::ivec3> places;
        const Image sheet = stacked(model["textures"], places);
        or_throw(write_file(fs::path(output).concat(".png"), plain_encode(sheet)));
        Tree cubes;
        for (const Tree& element : model["elements"]) {
            cubes.push_back(cube_of(element, places));
        }
        if (!cubes.empty()) {
            or_throw(write_file(fs::path(output).concat(".json"), cubes.dump()));
        }
    }

private:
    [[nodiscard]] Tree resolved(const Key& id) const {
        const Result<File> file = packs_.read(Key::located(id.str(), "models/", ".json"));
        const Tree own = file ? Tree::parse(file->bytes) : Tree::object();
        Tree model =
            own.contains("parent") ? resolved(own["parent"].get<std::string>()) : Tree::object();
        model.merge_patch(own);
        return model;
    }

    /// The first frames, one above the other. A place is a row, a width and a height.
    Image stacked(const Tree& textures, std::map<std::string, glm::ivec3>& places) const {
        std::vector<Image> images;
        glm::ivec2 size(1, 0);
        for (const auto& [name, sprite] : textures.items()) {
            const Result<File> file =
                packs_.read(Key::located(sprite.get<std::string>(), "textures/", ".png"));
            const PlainImage image = file ? plain_decode(file->bytes) : PlainImage();
            if (image.first_pixel && name != "particle") {
                const glm::ivec2 frame(image.size.x, std::min(image.size.x, image.size.y));
                const auto pixels = image.pixels().first(frame.x * frame.y);
                images.push_back({frame, {pixels.begin(), pixels.end()}});
                places["#" + name] = {size.y, frame};
                size = {std::max(size.x, frame.x), size.y + frame.y};
            }
        }
        Image sheet = Image::filled(glm::max(size, 1), {});
        int row = 0;
        for (const Image& image : images) {
            for (int y = 0; y < image.size.y; ++y) {
                std::copy_n(&image.at(0, y), image.size.x, &sheet.at(0, row++));
            }
        }
        return sheet;
    }

    static Tree cube_of(const Tree& element, std::map<std::string, glm::ivec3>& places) {
        const std::array<double, 3> from = element["from"];
        const std::array<double, 3> to = element["to"];
        Tree cube{{"origin", {8 - to[0], from[1], from[2] - 8}},
                  {"size", {to[0] - from[0], to[1] - from[1], to[2] - from[2]}},
                  {"rotation", element.value("rotation", Tree())}};
        for (const auto& [side, face] : element["faces"].items()) {
            const auto uv = face.value("uv", std::array<double, 4>{0, 0, 16, 16});
            const glm::dvec3 place = places[face["texture"]];
            cube["uv"][side] = {
                {"uv", {uv[0] * place.y / 16, place.x + uv[1] * place.z / 16}},
                {"uv_size", {(uv[2] - uv[0]) * place.y / 16, (uv[3] - uv[1]) * place.z / 16}}};
        }
        return cube;
    }

    PackStack packs_;
};

void compare_conversion(const Run& run, const std::string& name, geyser::Options options) {
    const test::TempFolder folder;
    options.output = folder / "cubist";
    geyser::Report report;
    const double ours = best_milliseconds(5, [&] { report = or_throw(geyser::convert(options)); });

    std::size_t converted = 0;
    const double plain = best_milliseconds(2, [&] {
        const PlainConverter converter(options);
        converted = 0;
        for (const auto& [identifier, item] : report.items) {
            converter.convert(item.model.value_or(fmt::format("item/{}", item.item.path())),
                              folder / "plain" / std::to_string(converted++));
        }
    });
    run.report({fmt::format("convert {} ({} items), icons included", name, converted), ours, plain,
                "plain one-thread converter, no 3D icons", "ms"});
}

/// Every third model has 60 elements and three of 40 shared textures. The rest are flat.
FileMap generated_pack() {
    FileMap files;
    Tree overrides;
    for (int index = 0; index < 600; ++index) {
        Tree model{{"parent", "item/generated"}};
        model["textures"]["layer0"] = fmt::format("demo:{}", index);
        if (index % 3 == 0) {
            model = {{"parent", "block/block"}};
            for (int cube = 0; cube < 60; ++cube) {
                const std::string variable = std::to_string(cube % 3);
                model["textures"][variable] = fmt::format("demo:{}", (index + cube % 3) % 40);
                const glm::ivec3 from(cube % 4 * 4, cube / 16 * 4, (cube / 4 + index) % 13);
                Tree element{{"from", {from.x, from.y, from.z}},
                             {"to", {from.x + 3, from.y + 3, from.z + 3}}};
                for (const char* side : {"down", "up", "north", "south", "west", "east"}) {
                    element["faces"][side] = {{"uv", {0, cube % 8, index % 15 + 1, 16}},
                                              {"texture", "#" + variable}};
                }
                model["elements"].push_back(element);
            }
        }
        Image image = test::coordinate_image({32, 32});
        image.pixels[index] = test::white;
        files[fmt::format("assets/demo/textures/{}.png", index)] = test::png(image);
        files[fmt::format("assets/demo/models/{}.json", index)] = model.dump();
        overrides.push_back({{"predicate", {{"custom_model_data", index + 1}}},
                             {"model", fmt::format("demo:{}", index)}});
    }
    files["assets/minecraft/models/item/paper.json"] = Tree{{"overrides", overrides}}.dump();
    return files;
}

void convert_packs(const Run& run) {
    const test::TempFolder generated(FileMap{{"pack.zip", test::zip(generated_pack())}});
    compare_conversion(run, "a generated pack", {.pack = generated / "pack.zip"});
    if (run.data()) {
        for (const char* name : {"toro", "gm4"}) {
            compare_conversion(run, name,
                               {.pack = *run.data() / "packs" / name / "input.zip",
                                .beneath = {*run.data() / "cases/java/_vanilla.zip"}});
        }
    }
}

const Registration conversion_benchmark("convert", convert_packs);

} // namespace
} // namespace cubist::bench
