#include "cubist/writers/obj.hpp"

#include "base/failure.hpp"
#include "cubist/animation/skinning.hpp"
#include "writers/obj_materials.hpp"

#include <fmt/compile.h>

#include <numeric>
#include <utility>

namespace cubist {
namespace {

/// Some of a part's triangles, and the vertices that they are the first to use.
struct Block {
    std::uint32_t material = 0;
    bool starts_part = false;
    std::vector<std::uint32_t> vertices;
    /// As OBJ numbers them.
    std::vector<std::size_t> corners;
};

class ObjWriter {
public:
    ObjWriter(const Model& model, const PoseView& pose, std::string_view name)
        : pose_(pose), mesh_(posed_mesh(model, pose)), name_(name), library_(mesh_, pose, name) {}

    [[nodiscard]] FileMap files(Executor& executor) const {
        FileMap files = library_.files(executor);
        files.emplace(name_ + ".obj", geometry(executor));
        return files;
    }

private:
    [[nodiscard]] std::span<const std::uint32_t> indices_of(const MeshPart& part) const {
        return std::span(mesh_.indices).subspan(part.first_index, part.index_count);
    }

    void write_vertex(std::uint32_t index, const Material& material, const MtlPicture* picture,
                      fmt::memory_buffer& text) const {
        const fmt::appender out(text);
        const auto& [position, normal, uv] = mesh_.vertices[index];
        fmt::format_to(out, FMT_COMPILE("v {} {} {}"), position.x, position.y, position.z);
        if (!mesh_.colors.empty()) {
            const glm::vec3 color = srgb_color(glm::vec3(mesh_.colors[index]) / 255.0F, material);
            fmt::format_to(out, " {:.4} {:.4} {:.4}", color.r, color.g, color.b);
        }
        const glm::vec2 mapped = picture != nullptr ? picture->map(uv) : uv;
        fmt::format_to(out, FMT_COMPILE("\nvt {} {}\nvn {} {} {}\n"), mapped.x, 1 - mapped.y,
                       normal.x, normal.y, normal.z);
    }

    [[nodiscard]] Bytes text_of(const Block& block) const {
        fmt::memory_buffer text;
        const MtlPicture* picture = library_.picture_of(pose_.materials[block.material].texture);
        for (const std::uint32_t vertex : block.vertices) {
            write_vertex(vertex, pose_.materials[block.material], picture, text);
        }
        const fmt::appender out(text);
        if (block.starts_part) {
            fmt::format_to(out, "usemtl {}\n", library_.material_name(block.material));
        }
        const std::vector<std::size_t>& corners = block.corners;
        for (std::size_t at = 0; at < corners.size(); at += 3) {
            fmt::format_to(out, FMT_COMPILE("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n"), corners[at],
                           corners[at + 1], corners[at + 2]);
        }
        return fmt::to_string(text);
    }

    /// Each part has its own copy of the vertices that it uses.
    [[nodiscard]] std::vector<Block> blocks() const {
        constexpr std::size_t most_corners = 30'000;
        std::vector<Block> blocks;
        std::vector<std::size_t> numbers(mesh_.vertices.size());
        std::size_t written = 0;
        for (const MeshPart& part : mesh_.parts) {
            const std::size_t written_before = written;
            blocks.push_back({part.material, true});
            for (const std::uint32_t index : indices_of(part)) {
                if (blocks.back().corners.size() == most_corners) {
                    blocks.push_back({part.material});
                }
                if (numbers[index] <= written_before) {
                    numbers[index] = ++written;
                    blocks.back().vertices.push_back(index);
                }
                blocks.back().corners.push_back(numbers[index]);
            }
        }
        return blocks;
    }

    [[nodiscard]] Bytes geometry(Executor& executor) const {
        std::vector<Block> pending = blocks();
        std::vector<Bytes> texts(pending.size());
        parallel_for(executor, pending.size(),
                     [&](std::size_t i) { texts[i] = text_of(std::exchange(pending[i], {})); });
        Bytes text = fmt::format("mtllib {}\n", library_.file_name());
        text.reserve(std::transform_reduce(texts.begin(), texts.end(), text.size(), std::plus(),
                                           [](const Bytes& piece) { return piece.size(); }));
        for (Bytes& piece : texts) {
            text += piece;
            Bytes().swap(piece);
        }
        return text;
    }

    const PoseView& pose_;
    FlatMesh mesh_;
    std::string name_;
    MtlWriter library_;
};

} // namespace

Result<FileMap> write_obj(const ModelPtr& model, const PoseView& pose, std::string_view name,
                          Executor& executor) {
    return guarded([&] {
        if (!model || !pose.fits(*model)) {
            fail("the pose is not one of this model; ClipSampler(model).at(0) gives its rest pose");
        }
        return ObjWriter(*model, pose, name).files(executor);
    });
}

} // namespace cubist
