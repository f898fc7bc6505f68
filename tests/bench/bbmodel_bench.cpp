#include "base/failure.hpp"
#include "base/text.hpp"
#include "bench/bench.hpp"
#include "model/cube.hpp"
#include "support/fixtures.hpp"
#include "support/loading.hpp"
#include "support/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <stb_image.h>

namespace cubist::bench {
namespace {

/// A loader as one would first write it, with JSON as a tree and one thread. It does less than
/// cubist: it makes no skeleton or materials, compiles no Molang, and checks nothing.
class PlainProject {
public:
    using Node = nlohmann::json;

    explicit PlainProject(const Bytes& text) {
        Node root = Node::parse(text);
        for (const Node& texture : root["textures"]) {
            add_texture(texture["source"].get_ref<const std::string&>());
        }
        for (Node& element : root["elements"]) {
            element.contains("vertices") ? add_mesh(element) : add_cube(element);
        }
        for (Node& clip : root["animations"]) {
            for (Node& animator : clip["animators"]) {
                add_keys(animator["keyframes"]);
            }
        }
    }

    std::vector<glm::vec3> triangle_corners;
    std::vector<glm::vec4> keys;
    std::size_t pixels = 0;

private:
    static glm::vec3 point_of(const Node& point) {
        return {point[0].get<float>(), point[1].get<float>(), point[2].get<float>()};
    }

    static float number_of(const Node& value) {
        return static_cast<float>(
            value.is_string()   ? parse_number(value.get_ref<const std::string&>()).value_or(0)
            : value.is_number() ? value.get<double>()
                                : 0);
    }

    static bool is_removed(const Node& face) {
        return face.contains("texture") && face["texture"].is_null();
    }

    void add_texture(std::string_view uri) {
        const Bytes png = decode_base64(uri.substr(uri.find(',') + 1));
        glm::ivec2 size(0);
        stbi_image_free(stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                                              static_cast<int>(png.size()), &size.x, &size.y,
                                              nullptr, 4));
        pixels += static_cast<std::size_t>(size.x) * size.y;
    }

    void add_polygon(std::span<const glm::vec3> corners) {
        for (std::size_t last = 2; last < corners.size(); ++last) {
            triangle_corners.insert(triangle_corners.end(),
                                    {corners[0], corners[last - 1], corners[last]});
        }
    }

    void add_cube(Node& cube) {
        const float inflate = cube.value("inflate", 0.0F);
        for (const auto& [side, face] : cube["faces"].items()) {
            const Quad quad = cube_face(point_of(cube["from"]) - inflate,
                                        point_of(cube["to"]) + inflate, *direction_named(side), {});
            if (!is_removed(face) && quad.normal() != glm::vec3(0)) {
                add_polygon(quad.positions);
            }
        }
    }

    void add_mesh(Node& mesh) {
        for (const Node& face : mesh["faces"]) {
            std::vector<glm::vec3> corners;
            for (const Node& name : is_removed(face) ? Node::array() : face["vertices"]) {
                corners.push_back(point_of(mesh["vertices"][name.get_ref<const std::string&>()]));
            }
            add_polygon(corners);
        }
    }

    void add_keys(Node& list) {
        for (Node& key : list) {
            Node& point = key["data_points"][0];
            keys.emplace_back(number_of(point["x"]), number_of(point["y"]), number_of(point["z"]),
                              number_of(key["time"]));
        }
    }
};

/// 600 cubes in 60 groups, four textures, and 20 clips of 240 keys.
Bytes generated_project() {
    using test::listed;
    std::string faces;
    for (const Direction side : all_directions) {
        faces += fmt::format(R"({}"{}": {{"uv": [1.5, 2, 9.25, 14], "texture": 1}})",
                             faces.empty() ? "" : ",", name_of(side));
    }
    const std::string cube =
        R"({"name": "cube", "uuid": "cube-$", "type": "cube", "box_uv": false, "from": [-2.5, $, 1], "to": [3, %, 4.25],
        "origin": [0, $, 2], "rotation": [0, 22.5, 0], "faces": {)" +
        faces + "}}";
    const std::string key =
        R"({"channel": "rotation", "uuid": "key-$", "time": $, "color": -1, "interpolation": "linear",
        "data_points": [{"x": "-12.5", "y": "$", "z": "math.sin(q.anim_time * 90) * %"}]})";
    std::string groups;
    for (int group = 0; group < 60; ++group) {
        groups += fmt::format(R"({}{{"uuid": "group-{}", "name": "limb", "children": [{}]}})",
                              group == 0 ? "" : ",", group,
                              listed(fmt::format(R"("cube-{}$")", group), 10));
    }
    const std::string animators =
        listed(R"("group-$": {"keyframes": [)" + listed(key, 12) + "]}", 20);
    const std::string image = test::base64(test::png(test::coordinate_image({256, 256})));
    return fmt::format(
        R"({{"meta": {{"format_version": "4.10", "model_format": "free"}}, "elements": [{}], "outliner": [{}],
        "textures": [{}], "animations": [{}]}})",
        listed(cube, 600), groups,
        listed(R"({"name": "$.png", "source": "data:image/png;base64,)" + image + R"("})", 4),
        listed(R"({"name": "clip $", "length": 11, "animators": {)" + animators + "}}", 20));
}

void compare_projects(const Run& run, const std::string& name, const test::Files& projects) {
    const auto session = test::session_of(projects);
    double ours = 0;
    double plain = 0;
    for (const auto& project : projects) {
        ours += best_milliseconds(15, [&] { or_throw(session->load(project.first).model); });
        plain += best_milliseconds(5, [&] { PlainProject loaded(project.second); });

        const ModelPtr model = or_throw(session->load(project.first).model);
        const PlainProject loaded(project.second);
        double pixels = 0;
        for (const Texture& texture : model->textures) {
            pixels += static_cast<double>(texture.image->pixels.size());
        }
        require_agreement(pixels, static_cast<double>(loaded.pixels), 0, "the decoded pixels");
        require_agreement(static_cast<double>(model->mesh.indices.size()),
                          static_cast<double>(loaded.triangle_corners.size()), 0,
                          "the triangles' corners");
    }
    run.report({name, ours, plain, "nlohmann and stb_image", "ms"});
}

const Registration bbmodel_benchmark("bbmodel", [](const Run& run) {
    compare_projects(run, "loading a generated bbmodel",
                     {{"generated.bbmodel", generated_project()}});
    if (run.data()) {
        test::Files projects;
        for (const char* file :
             {"large-animations-plus/input/model.bbmodel", "large-hoshino-main/input/main.bbmodel",
              "large-senko-main/input/main.bbmodel"}) {
            projects[file] =
                or_throw(read_file(*run.data() / "cases/bbmodel" / file, Limits().file_bytes));
        }
        compare_projects(run, "loading three large published bbmodels", projects);
    }
});

} // namespace
} // namespace cubist::bench
