#include "base/failure.hpp"
#include "base/text.hpp"
#include "formats/pmx/sections.hpp"
#include "loading/steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

namespace cubist::pmx {
namespace {

constexpr unsigned two_sided_flag = 0x01;
constexpr unsigned outline_flag = 0x10;
constexpr unsigned vertex_color_flag = 0x20;
constexpr unsigned points_or_lines_flags = 0xC0;
constexpr std::uint8_t shared_ramp_count = 10;

std::optional<TextureIndex> read_texture_reference(PmxReader& reader, const Draft& draft) {
    const auto index = reader.reference(IndexKind::texture, draft.texture_paths.size());
    return index && !draft.texture_paths[*index].empty() ? index : std::nullopt;
}

void read_maps(PmxReader& reader, const Draft& draft, Material& material) {
    Toon& toon = material.toon;
    material.texture = read_texture_reference(reader, draft);
    toon.sphere = read_texture_reference(reader, draft);
    toon.sphere_mode = reader.choice(SphereMode::second_texture, "sphere mode");
    if (toon.sphere_mode == SphereMode::off) {
        toon.sphere.reset();
    }
    if (reader.byte() == 0) {
        toon.ramp = read_texture_reference(reader, draft);
    } else if (const std::uint8_t ramp = reader.byte(); ramp < shared_ramp_count) {
        toon.shared_ramp = ramp;
    }
}

MeshPart read_part(PmxReader& reader, const FlatMesh& mesh, std::size_t first_index) {
    const auto count = reader.read<std::uint32_t>();
    if (count % 3 != 0 || count > mesh.indices.size() - first_index) {
        reader.fail(fmt::format("a material takes {} vertex indices, which are not whole triangles "
                                "among the {} that are left",
                                count, mesh.indices.size() - first_index));
    }
    return {static_cast<std::uint32_t>(first_index), count};
}

/// The first extra UV is a colour for some materials, and the UV of a second texture for others.
void use_extra_uvs(Draft& draft, const MeshPart& part, bool as_colors) {
    FlatMesh& mesh = draft.model.mesh;
    if (as_colors) {
        mesh.colors.resize(mesh.vertices.size(), Rgba(255));
        for (const auto vertex :
             std::span(mesh.indices).subspan(part.first_index, part.index_count)) {
            mesh.colors[vertex] =
                glm::round(glm::clamp(draft.extra_uvs[vertex], 0.0F, 1.0F) * 255.0F);
        }
    }
    const SphereMode mode = draft.model.materials[part.material].toon.sphere_mode;
    if (mode == SphereMode::second_texture && mesh.second_uvs.empty()) {
        for (const glm::vec4& uv : draft.extra_uvs) {
            mesh.second_uvs.emplace_back(uv);
        }
    }
}

/// Returns how many vertex indices the material takes.
std::size_t read_material(PmxReader& reader, Draft& draft, std::size_t first_index) {
    Material& material = draft.model.materials.emplace_back();
    ToonColors& colors = material.toon.colors;
    material.name = reader.name();
    material.shading = Shading::toon;
    material.color = reader.numbers<4>();
    colors.specular = reader.numbers<3>();
    colors.shininess = reader.number();
    colors.ambient = reader.numbers<3>();
    const unsigned flags = reader.byte() & (reader.is_version_2_1() ? 0xFFU : 0x1FU);
    material.two_sided = (flags & two_sided_flag) != 0;
    material.toon.has_outline = (flags & outline_flag) != 0;
    if ((flags & points_or_lines_flags) != 0) {
        reader.warn("points and lines are drawn as triangles", material.name);
    }
    colors.outline_color = reader.numbers<4>();
    colors.outline_width = reader.number();
    read_maps(reader, draft, material);
    reader.skip_text();

    MeshPart part = read_part(reader, draft.model.mesh, first_index);
    part.material = static_cast<std::uint32_t>(draft.model.materials.size() - 1);
    if (part.index_count > 0) {
        draft.model.mesh.parts.push_back(part);
    }
    if (!draft.extra_uvs.empty()) {
        use_extra_uvs(draft, part, (flags & vertex_color_flag) != 0);
    }
    return part.index_count;
}

/// `toon01.bmp` to `toon10.bmp` come with MMD, so a model may name one that it does not hold.
std::optional<std::uint8_t> shared_ramp_named(std::string_view file_name) {
    for (std::uint8_t ramp = 0; ramp < shared_ramp_count; ++ramp) {
        if (equal_ignoring_case(file_name, fmt::format("toon{:02}.bmp", ramp + 1))) {
            return ramp;
        }
    }
    return std::nullopt;
}

/// The images that materials use, on their way into the model's textures.
class TextureTable {
public:
    TextureTable(LoadContext& context, Draft& draft)
        : context_(context), textures_(draft.model.textures) {
        for (const Material& material : draft.model.materials) {
            for (const auto& path : {material.texture, material.toon.sphere, material.toon.ramp}) {
                if (path) {
                    keys_.try_emplace(*path, context.key().sibling(draft.texture_paths[*path]));
                }
            }
        }
        or_throw(context.spend(keys_.size() * lookup_steps));
        for (const auto& [path, key] : keys_) {
            images_.try_emplace(key);
        }
        std::vector<decltype(images_)::value_type*> pending;
        pending.reserve(images_.size());
        for (auto& entry : images_) {
            pending.push_back(&entry);
        }
        parallel_for(context.executor(), pending.size(), [&](std::size_t i) {
            pending[i]->second = context.read_texture(pending[i]->first);
        });
    }

    /// A missing colour texture is a placeholder. A material does without its other images.
    void resolve(Material& material) {
        Toon& toon = material.toon;
        const std::string place = fmt::format("material \"{}\"", material.name);
        if (material.texture) {
            material.texture = add(*material.texture, Wrap::repeat, place);
        }
        if (toon.ramp && !image(*toon.ramp)) {
            toon.shared_ramp = shared_ramp_named(keys_.at(*toon.ramp).file_name());
        }
        toon.ramp = toon.shared_ramp ? std::nullopt : add_if_present(toon.ramp, Wrap::clamp, place);
        toon.sphere = add_if_present(toon.sphere, Wrap::repeat, place);
        if (!toon.sphere) {
            toon.sphere_mode = SphereMode::off;
        }
    }

private:
    const Result<Texture>& image(TextureIndex path) const { return images_.at(keys_.at(path)); }

    TextureIndex add(TextureIndex path, Wrap wrap, const std::string& place) {
        const auto [entry, is_new] =
            added_.try_emplace({keys_.at(path), wrap}, static_cast<TextureIndex>(textures_.size()));
        if (is_new) {
            textures_.push_back(context_.or_placeholder(copy_of(image(path)), place));
            textures_.back().sampler = {wrap, wrap, Filter::linear};
        }
        return entry->second;
    }

    std::optional<TextureIndex> add_if_present(std::optional<TextureIndex> path, Wrap wrap,
                                               const std::string& place) {
        if (path && !image(*path)) {
            if (missing_.insert(*path).second) {
                context_.warn(place,
                              "drawn without one of its maps: " + image(*path).error().str());
            }
            return std::nullopt;
        }
        return path ? std::optional(add(*path, wrap, place)) : std::nullopt;
    }

    LoadContext& context_;
    std::vector<Texture>& textures_;
    std::map<TextureIndex, Key> keys_;
    std::map<Key, Result<Texture>> images_;
    std::map<std::pair<Key, Wrap>, TextureIndex> added_;
    /// Each is a warning only once.
    std::set<TextureIndex> missing_;
};

/// MMD blends everything. Here a material is blended only if it can show a partial alpha.
void choose_alpha_modes(Model& model) {
    bool all_fade =
        std::ranges::any_of(model.mesh.colors, [](Rgba color) { return color.a < 255; });
    for (const Morph& morph : model.morphs) {
        for (const MaterialOffset& offset : morph.materials) {
            if (offset.color.a == (offset.multiplies ? 1.0F : 0.0F)) {
                continue;
            }
            if (offset.material) {
                model.materials[*offset.material].alpha_mode = AlphaMode::blend;
            } else {
                all_fade = true;
            }
        }
    }
    for (Material& material : model.materials) {
        if (all_fade || material.color.a < 1) {
            material.alpha_mode = AlphaMode::blend;
        } else if (material.texture) {
            const Coverage coverage = model.textures[*material.texture].coverage;
            material.alpha_mode = std::max(material.alpha_mode, alpha_mode_for(coverage));
        }
    }
}

} // namespace

void read_materials(PmxReader& reader, Draft& draft) {
    reader.begin("textures");
    for (std::size_t count = reader.limited_count(4); count > 0; --count) {
        // Each material that uses a path looks it up.
        constexpr std::size_t longest_path = 1024;
        if (draft.texture_paths.emplace_back(trimmed(reader.text())).size() > longest_path) {
            reader.warn("a path of over 1024 bytes is ignored");
            draft.texture_paths.back().clear();
        }
    }
    reader.begin("materials");
    std::size_t indices = 0;
    for (std::size_t count = reader.limited_count(86); count > 0; --count) {
        indices += read_material(reader, draft, indices);
    }
    if (indices < draft.model.mesh.indices.size()) {
        reader.warn("triangles that no material takes are left out");
        draft.model.mesh.indices.resize(indices);
    }
}

void load_textures(LoadContext& context, Draft& draft) {
    TextureTable table(context, draft);
    for (Material& material : draft.model.materials) {
        table.resolve(material);
    }
    choose_alpha_modes(draft.model);
}

} // namespace cubist::pmx
