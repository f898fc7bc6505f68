#include "formats/obj/loader.hpp"

#include "base/failure.hpp"
#include "formats/obj/materials.hpp"
#include "formats/obj/mesher.hpp"
#include "formats/obj/reading.hpp"

namespace cubist::obj {
namespace {

/// Faces that follow one another under the same settings.
struct Run {
    std::size_t chunk = 0;
    std::size_t first = 0;
    std::size_t last = 0;
    FaceState state;
    /// A place among the names of the groups that have faces.
    std::size_t group = 0;
};

/// Follows the settings through the file.
class RunReader {
public:
    explicit RunReader(Materials& materials) : materials_(materials) {}

    std::vector<Run> read(std::span<const Chunk> chunks) {
        for (const Chunk& chunk : chunks) {
            run_.first = 0;
            for (const Setting& setting : chunk.settings) {
                end_run(setting.face);
                apply(setting, chunk);
            }
            end_run(chunk.faces.size());
            ++run_.chunk;
        }
        return std::move(runs_);
    }

    /// A single group needs no bone, and a model with too many does without.
    void make_bones_of_groups(std::span<Run> runs, Skeleton& skeleton, const Limits& limits) const {
        if (groups_.size() < 2 || groups_.size() > std::min<std::size_t>(limits.bones, no_bone)) {
            return;
        }
        skeleton.bones.resize(groups_.size());
        for (const auto& [name, group] : groups_) {
            skeleton.bones[group].name = name;
        }
        for (Run& run : runs) {
            run.state.bone = static_cast<BoneIndex>(run.group);
        }
    }

private:
    void apply(const Setting& setting, const Chunk& chunk) {
        if (setting.kind == Setting::Kind::material) {
            material_ = setting.value;
            material_place_ = chunk.place(setting.line);
        } else if (setting.kind == Setting::Kind::group) {
            group_ = setting.value;
        } else if (setting.kind == Setting::Kind::smoothing) {
            const bool is_off = setting.value == "0" || equal_ignoring_case(setting.value, "off");
            const auto next = static_cast<std::uint32_t>(smoothing_groups_.size() + 1);
            run_.state.smoothing =
                is_off ? 0 : smoothing_groups_.try_emplace(setting.value, next).first->second;
        }
    }

    void end_run(std::size_t face) {
        if (face > run_.first) {
            run_.last = face;
            if (const auto name = std::exchange(material_, std::nullopt)) {
                run_.state.material = materials_.use(*name, material_place_);
            }
            if (const auto name = std::exchange(group_, std::nullopt)) {
                run_.group = groups_.try_emplace(*name, groups_.size()).first->second;
            }
            runs_.push_back(run_);
            run_.first = face;
        }
    }

    Materials& materials_;
    Run run_;
    std::vector<Run> runs_;
    // Names that have been set, and that no face has used yet.
    std::optional<std::string_view> material_ = "";
    std::optional<std::string_view> group_ = "";
    std::string material_place_;
    std::unordered_map<std::string_view, std::size_t> groups_;
    StringMap<std::uint32_t> smoothing_groups_;
};

} // namespace

Model load(LoadContext& context) {
    std::vector<Chunk> chunks = read_chunks(context);

    Model model;
    Materials materials(model, context);
    for (const Chunk& chunk : chunks) {
        for (const Setting& setting : chunk.settings) {
            if (setting.kind == Setting::Kind::library) {
                materials.add_libraries(setting.value, chunk.place(setting.line));
            }
        }
    }
    RunReader reader(materials);
    std::vector<Run> runs = reader.read(chunks);
    if (runs.empty()) {
        fail("the file has no faces");
    }
    reader.make_bones_of_groups(runs, model.skeleton, context.limits());

    Mesher mesher(chunks, materials.uv_transforms(), context);
    for (const Run& run : runs) {
        mesher.add_faces(run.chunk, run.first, run.last, run.state);
    }
    model.mesh = std::move(mesher).finish();
    materials.load_textures();
    return model;
}

} // namespace cubist::obj
