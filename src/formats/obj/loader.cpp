#include "formats/obj/loader.hpp"

#include "base/failure.hpp"
#include "formats/obj/materials.hpp"
#include "formats/obj/mesher.hpp"
#include "formats/obj/reading.hpp"
#include "model/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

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
        std::unordered_map<std::string_view, int> uses;
        for (const auto& [names, group] : groups_) {
            ++uses[names.second];
        }
        UniqueNames unique;
        for (const auto& [names, group] : groups_) {
            const auto& [object, name] = names;
            const bool is_shared = uses[name] > 1 && object != name && !object.empty();
            skeleton.bones[group].name =
                unique.take(is_shared ? fmt::format("{:.100}/{}", object, name) : name);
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
        } else if (setting.kind == Setting::Kind::object) {
            object_ = setting.value;
            object_line_ = {run_.chunk, setting.line};
        } else if (setting.kind == Setting::Kind::group) {
            group_ = setting.value;
            group_line_ = {run_.chunk, setting.line};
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
            const std::string_view name = group_line_ > object_line_ ? group_ : object_;
            run_.group = groups_.try_emplace({object_, name}, groups_.size()).first->second;
            runs_.push_back(run_);
            run_.first = face;
        }
    }

    Materials& materials_;
    Run run_;
    std::vector<Run> runs_;
    /// Until a face has used it.
    std::optional<std::string_view> material_ = "";
    std::string material_place_;
    /// The later of the two names the faces. Each was set in a chunk, at a line.
    std::string_view object_;
    std::string_view group_;
    std::pair<std::size_t, std::size_t> object_line_;
    std::pair<std::size_t, std::size_t> group_line_;
    /// By object and name.
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> groups_;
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
    if (std::ranges::all_of(model.materials, &Material::is_invisible)) {
        context.warn({}, "nothing shows, because every material has the opacity `d 0`");
    }
    return model;
}

} // namespace cubist::obj
