#include "base/failure.hpp"
#include "bench/bench.hpp"
#include "bench/figure.hpp"
#include "bench/plain_character.hpp"
#include "cubist/animation/clip_sampler.hpp"
#include "cubist/animation/skinning.hpp"
#include "cubist/physics/world.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace cubist::bench {
namespace {

constexpr float frame_seconds = 1.0F / 60;
constexpr int timed_frames = 60;
constexpr int timed_rounds = 5;

/// The root nods to and fro about Z, once a second.
float nod_angle(double seconds) {
    return static_cast<float>(1 - 2 * std::abs(2 * (seconds - std::floor(seconds)) - 1)) * 0.3F;
}

/// A root with strands of bones around it, each link 0.1 long. A strand has one bone more than
/// links.
Model creature_with_strands(int strands, int links) {
    Model model;
    std::vector<Bone>& bones = model.skeleton.bones;
    bones = {{"root"}};
    for (int strand = 0; strand < strands; ++strand) {
        const float angle =
            glm::two_pi<float>() * static_cast<float>(strand) / static_cast<float>(strands);
        for (int link = 0; link <= links; ++link) {
            bones.push_back({"strand" + std::to_string(bones.size()),
                             static_cast<BoneIndex>(link == 0 ? 0 : bones.size() - 1),
                             {link == 0 ? glm::vec3(std::cos(angle), 4, std::sin(angle)) * 0.25F
                                        : glm::vec3(0, -0.1F, 0)}});
        }
    }
    Track nod{.target = "root", .channel = Channel::angles};
    for (const float time : {0.0F, 0.5F, 1.0F}) {
        nod.keys.push_back({.time = time, .value = {{0, 0, nod_angle(time), 0}}});
    }
    model.animations.clips = {std::make_shared<const Clip>(Clip{"nod", 1, LoopMode::loop, {nod}})};
    return model;
}

/// About as large as a real character: 28,000 vertices, and 64 capsules around a trunk.
ModelPtr generated_character() {
    constexpr int links = 4;
    Model model = creature_with_strands(16, links);
    const std::vector<Affine> rest = model.skeleton.rest_palette();
    const auto bone_count = static_cast<BoneIndex>(rest.size());
    model.bodies = {{.bone = 0,
                     .shape = BodyShape::capsule,
                     .size = {0.2F, 0.6F, 0},
                     .position = {0, 0.7F, 0}}};
    for (BoneIndex bone = 0; bone < bone_count; ++bone) {
        const glm::vec3 pivot = rest[bone].translation();
        model.skeleton.joints.push_back({bone, rest[bone].inverse()});
        for (int i = 0; i < 350; ++i) {
            const float share = i % 2 == 0 ? 1 : 0.7F;
            model.mesh.vertices.push_back(
                {pivot + glm::vec3(0.01F, static_cast<float>(i) / -3500, 0)});
            model.mesh.weights.push_back(
                {glm::u16vec4(bone, std::max(bone - 1, 0), 0, 0) + bone_count,
                 {share, 1 - share, 0, 0}});
        }
        if (bone % (links + 1) != 0) {
            const auto body = static_cast<std::uint32_t>(model.bodies.size());
            model.bodies.push_back({.bone = bone,
                                    .mode = BodyMode::drives_bone,
                                    .shape = BodyShape::capsule,
                                    .size = {0.02F, 0.06F, 0},
                                    .position = pivot - glm::vec3(0, 0.05F, 0),
                                    .linear_damping = 0.9F,
                                    .angular_damping = 0.9F,
                                    .group = 1,
                                    .collides_with = 1});
            model.constraints.push_back({.body_a = bone % (links + 1) == 1 ? 0 : body - 1,
                                         .body_b = body,
                                         .position = pivot,
                                         .turn_min = {-0.5F, -0.05F, -0.5F},
                                         .turn_max = {0.5F, 0.05F, 0.5F},
                                         .turn_stiffness = glm::vec3(0.2F)});
        }
    }
    return or_throw(freeze(std::move(model)));
}

template <class Frame>
double milliseconds_a_frame(Frame frame) {
    int number = 0;
    return best_milliseconds(timed_rounds,
                             [&] {
                                 for (int i = 0; i < timed_frames; ++i) {
                                     frame(++number);
                                 }
                             }) /
           timed_frames;
}

double mean_height(std::span<const Vertex> vertices) {
    double sum = 0;
    for (const Vertex& vertex : vertices) {
        sum += vertex.position.y;
    }
    return sum / static_cast<double>(vertices.size());
}

/// Where cubist's vertices are skinned. The renderer does it on the GPU, which is not timed.
enum class Skinning : std::uint8_t { on_cpu, on_gpu };

/// Both sides use one thread. The peer skins on the CPU, and its sampling and IK are not timed.
void character_row(const Run& run, const std::string& name, const ModelPtr& model,
                   Skinning skinning) {
    const std::shared_ptr<const Clip> clip = model->animations.clips.at(0);
    Library library({.executor = make_thread_pool(1)});
    Scene scene(library);
    scene.set_stage(std::make_shared<physics::World>());
    const Instance instance = or_throw(scene.create_instance(model));
    or_throw(scene.play(instance, clip));
    scene.advance(0);
    std::vector<Vertex> ours(model->mesh.vertices.size());
    const double our_time = milliseconds_a_frame([&](int) {
        or_throw(scene.advance(frame_seconds));
        if (skinning == Skinning::on_cpu) {
            skin_vertices(*model, *scene.pose(instance), ours);
        }
    });
    skin_vertices(*model, *scene.pose(instance), ours);

    ClipSampler sampler(model, clip);
    std::vector<Pose> poses;
    for (int frame = 0; frame <= timed_frames * timed_rounds; ++frame) {
        poses.push_back(sampler.at(frame * double{frame_seconds}).value());
    }
    PlainCharacter plain(*model, poses[0]);
    std::vector<Vertex> theirs(ours.size());
    const double peer_time = milliseconds_a_frame(
        [&](int frame) { plain.frame(poses.at(frame), frame_seconds, theirs); });

    require_agreement(mean_height(ours), mean_height(theirs), 0.01, name);
    run.report({name, our_time, peer_time, "plain Bullet, scalar skinning", "ms"});
}

void character_rows(const Run& run) {
    character_row(run, "character frame, skinned on the CPU", generated_character(),
                  Skinning::on_cpu);
    if (run.data()) {
        const std::filesystem::path folder = *run.data() / "cases/pmx/gene/input";
        Library library({.keep_pixels = false});
        const ModelPtr gene = or_throw(library.load(
            {or_throw(library.add_file(folder / "Gene_light.pmx")),
             {.animations = {or_throw(library.add_file(folder / "motion/16_thinking.vmd"))}}}));
        character_row(run, "gene frame, skinned on the CPU", gene, Skinning::on_cpu);
        character_row(run, "gene frame, skinning left to the GPU", gene, Skinning::on_gpu);
    }
}

/// Spring bones as they are usually written: each step turns each bone in the world, by 4x4
/// matrices.
class PlainSprings {
public:
    explicit PlainSprings(const Skeleton& skeleton)
        : bones_(&skeleton.bones), worlds_(skeleton.bones.size()), tails_(skeleton.bones.size()) {}

    void step(const glm::mat4& root, float seconds) {
        const physics::Chain chain;
        worlds_[0] = root;
        for (std::size_t bone = 1; bone < bones_->size(); ++bone) {
            glm::mat4& world = worlds_[bone] =
                glm::translate(worlds_[(*bones_)[bone].parent], (*bones_)[bone].rest.position);
            if (bone + 1 == bones_->size() || (*bones_)[bone + 1].parent != bone) {
                continue;
            }
            const glm::vec3 head(world[3]);
            const glm::vec3 local = (*bones_)[bone + 1].rest.position;
            const glm::vec3 home = head + glm::mat3(root) * local;
            Tail& tail = tails_[bone];
            tail.position = has_started_ ? tail.position : home;
            tail.velocity +=
                seconds * (physics::Settings().gravity + chain.stiffness * (home - tail.position));
            tail.velocity /= 1 + seconds * (chain.damping + seconds * chain.stiffness);
            const glm::vec3 direction =
                glm::normalize(tail.position + seconds * tail.velocity - head);
            const glm::vec3 moved = head + direction * glm::length(local);
            tail = {moved, (moved - tail.position) / seconds};
            world *= glm::mat4_cast(
                glm::quat(glm::normalize(local), glm::inverse(glm::mat3(world)) * direction));
        }
        has_started_ = true;
    }

    [[nodiscard]] glm::vec3 last_bone() const { return worlds_.back()[3]; }

private:
    struct Tail {
        glm::vec3 position{0};
        glm::vec3 velocity{0};
    };

    const std::vector<Bone>* bones_;
    std::vector<glm::mat4> worlds_;
    std::vector<Tail> tails_;
    bool has_started_ = false;
};

/// Each instance has three chains of four links, nods, and walks along X.
void chain_row(const Run& run) {
    constexpr int links = 4;
    const ModelPtr model = or_throw(freeze(creature_with_strands(3, links)));
    std::vector<Transform> places(1000);
    const auto place_at = [](std::size_t index, double seconds) {
        return glm::dvec3(seconds, 0, static_cast<double>(index) / 10);
    };
    Library library;
    Scene scene(library);
    const auto world = std::make_shared<physics::World>();
    scene.set_stage(world);
    const std::vector<Instance> crowd = or_throw(scene.create_crowd(model, places));
    for (const Instance instance : crowd) {
        or_throw(scene.play(instance, "nod"));
        for (std::size_t first = 1; first < model->skeleton.bones.size(); first += links + 1) {
            physics::Chain chain;
            for (const Bone& bone : std::span(model->skeleton.bones).subspan(first, links)) {
                chain.bones.push_back(bone.name);
            }
            or_throw(world->add_chain(scene, instance, chain));
        }
    }
    const double ours = milliseconds_a_frame([&](int frame) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            places[i].position = place_at(i, frame * double{frame_seconds});
        }
        or_throw(scene.set_transforms(crowd, places));
        scene.advance(frame_seconds);
    });

    std::vector plain(places.size(), PlainSprings(model->skeleton));
    const double peer = milliseconds_a_frame([&](int frame) {
        for (std::size_t i = 0; i < plain.size(); ++i) {
            for (const double seconds :
                 {(frame - 0.5) * frame_seconds, frame * double{frame_seconds}}) {
                const glm::mat4 place =
                    glm::translate(glm::mat4(1), glm::vec3(place_at(i, seconds)));
                plain[i].step(glm::rotate(place, nod_angle(seconds), {0, 0, 1}), frame_seconds / 2);
            }
        }
    });

    const std::string name = "1,000 instances with swinging chains";
    const Placement tip =
        or_throw(scene.placement(crowd.back(), model->skeleton.bones.back().name));
    // cubist shows the moment between its last two steps, so it is up to a step behind.
    require_agreement(tip.position.x, plain.back().last_bone().x, 0.02, name);
    run.report({name, ours, peer, "scalar spring bones", "ms"});
}

/// Figures that fall side by side, in the slowest frame of their first second.
double slowest_ragdoll_frame(int size) {
    const ModelPtr model = make_figure({});
    Library library;
    Scene scene(library);
    const auto world = std::make_shared<physics::World>(physics::Settings{.ground = 0});
    scene.set_stage(world);
    for (int index = 0; index < size; ++index) {
        const Instance instance = or_throw(
            scene.create_instance(model, {.position = {3 * (index % 30), 1, 3 * (index / 30)}}));
        or_throw(world->go_limp(scene, instance));
    }
    double slowest = 0;
    for (int frame = 0; frame < timed_frames; ++frame) {
        slowest = std::max(slowest,
                           best_milliseconds(1, [&] { or_throw(scene.advance(frame_seconds)); }));
    }
    return slowest;
}

void ragdoll_row(const Run& run) {
    run.report_growth("the slowest frame of {} falling ragdolls", 200, slowest_ragdoll_frame);
}

const Registration ragdoll_benchmark("physics_ragdolls", ragdoll_row);
const Registration character_benchmark("physics_character", character_rows);
const Registration chain_benchmark("physics_chains", chain_row);

} // namespace
} // namespace cubist::bench
