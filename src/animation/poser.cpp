#include "animation/poser.hpp"

#include <algorithm>

namespace cubist {
namespace {

template <class Value>
void grow(std::vector<Value>& values, std::size_t size) {
    values.resize(std::max(values.size(), size));
}

/// Takes a bone's pose back out of its matrix and its parent's.
BonePose bone_from(const Affine& matrix, const Affine* parent) {
    const Affine local = parent != nullptr ? parent->inverse() * matrix : matrix;
    return {
        .position = local.translation(), .orientation = local.rotation(), .scale = local.scale()};
}

/// How far morphs reach beyond what the model's boxes allow for.
float overreach(const MeshReach& reach, std::span<const float> weights) {
    float distance = 0;
    for (std::size_t morph = 0; morph < weights.size(); ++morph) {
        distance += std::max({0.0F, -weights[morph], weights[morph] - 1}) * reach.by_morph[morph];
    }
    return distance;
}

} // namespace

void Poser::reserve(const BoundModel& model) {
    const ChannelLayout& layout = model.layout();
    grow(channels_, layout.size());
    grow(mixing_room_, channels_.size());
    grow(matrices_, model.model->skeleton.palette_size());
    grow(bones_, layout.bones);
    grow(rotations_, layout.bones);
}

Palettes Poser::prepare(const BoundModel& model, std::span<const PoseJob> jobs) {
    reserve(model);
    std::ranges::transform(jobs, palettes_.begin(), &PoseJob::palette);
    return std::span(palettes_).first(jobs.size());
}

void Poser::animate(const BoundModel& model, std::span<const PoseJob> jobs, Palettes palettes) {
    fill_channels(model.targets.rest(), channels_.data());
    const MixingRoom room{Channels(mixing_room_.data(), 0), Channels(mixing_room_.data(), 1),
                          Channels(mixing_room_.data(), 2)};
    for (std::size_t lane = 0; lane < jobs.size(); ++lane) {
        // More than this would push the channels out of the cache.
        constexpr std::size_t most_matrices = 16;
        prefetch(jobs[lane].palette, std::min(model.parents.size(), most_matrices));
        jobs[lane].animator->evaluate(model, jobs[lane].host, Channels(channels_.data(), lane),
                                      room, rotations_);
    }
    compose_bones(model.parents, channels_.data(), matrices_.data(), palettes);
}

void Poser::read_bones(const BoundModel& model, std::size_t lane) {
    for (std::size_t bone = 0; bone < model.parents.size(); ++bone) {
        bones_[bone] = Channels(channels_.data(), lane).bone(bone);
    }
}

void Poser::solve_rig(const BoundModel& model, const PoseJob& job, RigPhase phase) {
    const std::size_t count = model.parents.size();
    model.rig.solve(phase, {std::span(bones_).first(count),
                            {job.palette, count},
                            job.animator->appearance()->ik_switches});
}

void Poser::finish(const BoundModel& model, std::span<const PoseJob> jobs, Palettes palettes) {
    compose_joints(model.model->skeleton, matrices_.data(), palettes);
    std::array<PoseExtent*, pose_lanes> extents{};
    std::ranges::transform(jobs, extents.begin(), &PoseJob::extent);
    measure_poses(model.reach.by_matrix, model.reach.unskinned, matrices_.data(),
                  std::span(extents).first(jobs.size()));
    for (const PoseJob& job : jobs) {
        const Appearance* appearance = job.animator->appearance();
        job.extent->has_appearance = appearance != nullptr;
        if (appearance != nullptr) {
            const float margin = overreach(model.reach, appearance->morph_weights);
            job.extent->bounds = {job.extent->bounds.min - margin, job.extent->bounds.max + margin};
        }
    }
}

void Poser::pose(const BoundModel& model, std::span<const PoseJob> jobs) {
    const Palettes palettes = prepare(model, jobs);
    animate(model, jobs, palettes);
    const bool has_rig = !model.model->rig.empty();
    for (std::size_t lane = 0; lane < jobs.size(); ++lane) {
        const PoseJob& job = jobs[lane];
        if (has_rig || job.bones != nullptr) {
            read_bones(model, lane);
        }
        if (has_rig) {
            solve_rig(model, job, RigPhase::before_physics);
            solve_rig(model, job, RigPhase::after_physics);
        }
        if (job.bones != nullptr) {
            std::copy_n(bones_.begin(), model.parents.size(), job.bones);
        }
    }
    if (has_rig) {
        gather_bones(model.parents.size(), palettes, matrices_.data());
    }
    finish(model, jobs, palettes);
}

void Poser::pose_until_physics(const BoundModel& model, std::span<const PoseJob> jobs) {
    animate(model, jobs, prepare(model, jobs));
    for (std::size_t lane = 0; !model.model->rig.empty() && lane < jobs.size(); ++lane) {
        read_bones(model, lane);
        solve_rig(model, jobs[lane], RigPhase::before_physics);
    }
}

void Poser::pose_after_physics(const BoundModel& model, std::span<const PoseJob> jobs) {
    const Palettes palettes = prepare(model, jobs);
    for (const PoseJob& job : model.has_steps_after_physics ? jobs : jobs.first(0)) {
        for (std::size_t bone = 0; bone < model.parents.size(); ++bone) {
            const BoneIndex parent = model.parents[bone];
            bones_[bone] =
                bone_from(job.palette[bone], parent == no_bone ? nullptr : job.palette + parent);
        }
        solve_rig(model, job, RigPhase::after_physics);
    }
    gather_bones(model.parents.size(), palettes, matrices_.data());
    finish(model, jobs, palettes);
}

} // namespace cubist
