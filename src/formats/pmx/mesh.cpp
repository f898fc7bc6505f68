#include "base/failure.hpp"
#include "formats/pmx/sections.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cubist::pmx {
namespace {

enum class SkinKind : std::uint8_t { bdef1, bdef2, bdef4, sdef, qdef };

/// Gives the weights that count a sum of 1. If none counts, the first bone takes all.
void normalize_weights(SkinWeights& skin) {
    for (int slot = 0; slot < 4; ++slot) {
        const bool counts = skin.matrices[slot] != no_bone;
        skin.weights[slot] = counts ? glm::clamp(skin.weights[slot], 0.0F, 1e6F) : 0;
    }
    const float sum = glm::dot(skin.weights, glm::vec4(1));
    skin.weights = sum > 1e-12F ? skin.weights / sum : glm::vec4(1, 0, 0, 0);
}

SkinWeights read_weights(PmxReader& reader, SkinKind kind) {
    const auto bone = [&reader] {
        return static_cast<BoneIndex>(reader.reference(IndexKind::bone, no_bone).value_or(no_bone));
    };
    SkinWeights skin{.matrices = glm::u16vec4(bone())};
    if (kind == SkinKind::bdef1) {
        return skin;
    }
    skin.matrices[1] = bone();
    if (kind == SkinKind::bdef2 || kind == SkinKind::sdef) {
        const float first = reader.number();
        skin.weights = {first, 1 - first, 0, 0};
    } else {
        skin.matrices[2] = bone();
        skin.matrices[3] = bone();
        skin.weights = reader.numbers<4>();
    }
    normalize_weights(skin);
    return skin;
}

SkinBlend read_sdef(PmxReader& reader, glm::vec4 weights) {
    const glm::vec3 center = reader.position();
    const glm::vec3 first = reader.position();
    const glm::vec3 second = reader.position();
    const glm::vec3 mean = weights.x * first + weights.y * second;
    return {SkinMethod::spherical, center, center + (first - mean) / 2.0F,
            center + (second - mean) / 2.0F};
}

template <class Stored>
void copy_reversed(std::string_view bytes, std::vector<std::uint32_t>& indices) {
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        std::array<Stored, 3> corners{};
        std::memcpy(corners.data(), bytes.data() + first * sizeof(Stored), sizeof(corners));
        indices[first] = corners[0];
        indices[first + 1] = corners[2];
        indices[first + 2] = corners[1];
    }
}

/// Hands out a joint for each bone of the file, when it is first asked for.
class JointMaker {
public:
    JointMaker(LoadContext& context, Draft& draft)
        : context_(context), skeleton_(draft.model.skeleton), places_(draft.bone_places),
          rest_(skeleton_.rest_palette()), joints_(places_.size() + 1, no_bone) {}

    /// Bones that do not exist share one that never moves.
    std::uint16_t joint_of(BoneIndex file_bone) {
        std::uint16_t& joint = joints_[std::min<std::size_t>(file_bone, places_.size())];
        if (joint == no_bone) [[unlikely]] {
            joint = static_cast<std::uint16_t>(skeleton_.joints.size());
            skeleton_.joints.push_back(make_joint(file_bone));
        }
        return joint;
    }

private:
    SkinJoint make_joint(BoneIndex file_bone) {
        if (file_bone < places_.size()) {
            const BoneIndex bone = places_[file_bone];
            return {bone, Affine::compose(-rest_[bone].translation())};
        }
        if (file_bone != no_bone) {
            context_.warn({}, fmt::format("vertices follow bone {}, which does not exist, and "
                                          "stay still",
                                          file_bone));
        }
        skeleton_.bones.emplace_back();
        return {static_cast<BoneIndex>(skeleton_.bones.size() - 1), {}};
    }

    LoadContext& context_;
    Skeleton& skeleton_;
    const std::vector<BoneIndex>& places_;
    std::vector<Affine> rest_;
    std::vector<std::uint16_t> joints_;
};

} // namespace

void read_vertices(PmxReader& reader, Draft& draft) {
    reader.begin("vertices");
    const std::size_t count = reader.count(38 + 16 * reader.extra_uvs());
    check_limit(count, reader.context().limits().vertices, "vertices", "vertices");
    FlatMesh& mesh = draft.model.mesh;
    mesh.vertices.reserve(count);
    mesh.weights.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        mesh.vertices.push_back(
            {reader.position(), normalize_or(reader.direction(), {0, 1, 0}), reader.numbers<2>()});
        if (reader.extra_uvs() > 0) {
            draft.extra_uvs.push_back(reader.numbers<4>());
            reader.take(16 * (reader.extra_uvs() - 1));
        }
        const SkinKind kind = reader.choice(SkinKind::qdef, "kind of skinning");
        mesh.weights.push_back(read_weights(reader, kind));
        if (kind >= SkinKind::sdef) {
            mesh.blends.resize(count);
            mesh.blends[i] = kind == SkinKind::sdef ? read_sdef(reader, mesh.weights[i].weights)
                                                    : SkinBlend{SkinMethod::dual_quaternion};
        }
        if (const float outline_scale = reader.number(); outline_scale != 1) {
            mesh.outline_scales.resize(count, 1);
            mesh.outline_scales[i] = outline_scale;
        }
    }
}

void read_triangles(PmxReader& reader, FlatMesh& mesh) {
    reader.begin("triangles");
    const std::size_t width = reader.width(IndexKind::vertex);
    const std::size_t count = reader.count(width);
    if (count % 3 != 0) {
        reader.fail(fmt::format("{} vertex indices do not make whole triangles", count));
    }
    check_limit(count / 3, reader.context().limits().triangles, "triangles", "triangles");
    mesh.indices.resize(count);
    const std::string_view bytes = reader.take(count * width);
    if (width == 1) {
        copy_reversed<std::uint8_t>(bytes, mesh.indices);
    } else if (width == 2) {
        copy_reversed<std::uint16_t>(bytes, mesh.indices);
    } else {
        copy_reversed<std::uint32_t>(bytes, mesh.indices);
    }
    if (count > 0 && std::ranges::max(mesh.indices) >= mesh.vertices.size()) {
        reader.fail(fmt::format("a triangle names vertex {}, but there are only {}",
                                std::ranges::max(mesh.indices), mesh.vertices.size()));
    }
}

void bind_skin(LoadContext& context, Draft& draft) {
    FlatMesh& mesh = draft.model.mesh;
    JointMaker maker(context, draft);
    bool is_rigid = mesh.blends.empty();
    for (SkinWeights& skin : mesh.weights) {
        for (int slot = 0; slot < 4; ++slot) {
            skin.matrices[slot] = skin.weights[slot] > 0 ? maker.joint_of(skin.matrices[slot]) : 0;
        }
        is_rigid = is_rigid && skin.weights.x == 1;
    }

    const Skeleton& skeleton = draft.model.skeleton;
    check_limit(skeleton.palette_size(), std::min<std::size_t>(context.limits().bones, no_bone),
                "bones and joints", "bones");
    for (SkinWeights& skin : mesh.weights) {
        skin.matrices += static_cast<PaletteIndex>(skeleton.bones.size());
    }
    if (is_rigid) {
        mesh.bones.resize(mesh.weights.size());
        std::ranges::transform(mesh.weights, mesh.bones.begin(),
                               [](const SkinWeights& skin) { return skin.matrices.x; });
        mesh.weights = std::vector<SkinWeights>();
    }
}

} // namespace cubist::pmx
