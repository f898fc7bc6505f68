#include "pipeline/pack_budget.hpp"

#include <fmt/core.h>

#include <span>

namespace cubist {
namespace {

template <class... Lists>
std::size_t bytes_in(const Lists&... lists) {
    return (std::span(lists).size_bytes() + ...);
}

std::size_t unshared_bytes(const Model& model) {
    const FlatMesh& mesh = model.mesh;
    std::size_t bytes =
        sizeof(Model) + bytes_in(mesh.vertices, mesh.indices, mesh.bones, mesh.weights, mesh.blends,
                                 mesh.colors, mesh.second_uvs, model.materials, model.textures,
                                 model.skeleton.bones, model.skeleton.joints, model.morphs);
    for (const Morph& morph : model.morphs) {
        bytes += bytes_in(morph.vertices, morph.bones, morph.materials);
    }
    for (const Texture& texture : model.textures) {
        bytes += bytes_in(texture.flipbook.frames);
    }
    return bytes;
}

std::size_t clip_bytes(const Clip& clip) {
    std::size_t bytes = bytes_in(clip.tracks, clip.events);
    for (const Track& track : clip.tracks) {
        bytes += bytes_in(track.keys);
    }
    return bytes;
}

} // namespace

void PackBudget::charge(const std::string& pack, const Model& model) {
    const std::size_t own = unshared_bytes(model);
    const std::scoped_lock lock(mutex_);
    std::size_t& bytes = bytes_by_pack_[pack] += own;
    for (const Texture& texture : model.textures) {
        if (texture.image && charged_.insert(texture.image).second) {
            bytes += bytes_in(texture.image->pixels);
        }
    }
    for (const auto& clip : model.animations.clips) {
        if (charged_.insert(clip).second) {
            bytes += clip_bytes(*clip);
        }
    }
}

std::optional<Diagnostic> PackBudget::refusal(const std::string& pack) const {
    const std::scoped_lock lock(mutex_);
    const auto spent = bytes_by_pack_.find(pack);
    if (spent == bytes_by_pack_.end() || spent->second <= limit_) {
        return std::nullopt;
    }
    return Diagnostic{.pack = pack,
                      .message = fmt::format("its models pass the limit of {} bytes "
                                             "(Limits::pack_bytes), so the rest are left out",
                                             limit_)};
}

LoadOutcome PackBudget::load(const LoadSession& session, const ModelRequest& request) {
    const std::string pack = session.packs().pack_of(request.key);
    if (std::optional<Diagnostic> refused = refusal(pack)) {
        return {Error(std::move(*refused))};
    }
    LoadOutcome outcome = session.load(request);
    if (outcome.model) {
        charge(pack, **outcome.model);
    }
    return outcome;
}

} // namespace cubist
