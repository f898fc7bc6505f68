#include "state/subject.hpp"

#include "cubist/animation/clip_sampler.hpp"
#include "cubist/animation/skinning.hpp"
#include "state/molang_inputs.hpp"
#include "state/shared.hpp"

#include <algorithm>

namespace viewer {

Subject::Subject(cubist::Scene& scene, const cubist::Backend& backend, cubist::ModelRequest request)
    : backend_(backend), request_(std::move(request)), cast_{scene} {
    refresh();
}

Subject::~Subject() {
    remove_instances();
    cast_.scene.library().unload(request_);
}

void Subject::refresh() {
    cubist::Library& library = cast_.scene.library();
    const cubist::Result<void> loaded = library.load(request_).and_then([this](const auto&) {
        return needs_instances_ ? make_instances() : cubist::Result<void>();
    });
    problems_ = library.diagnostics(request_);
    if (!loaded) {
        problems_.insert(problems_.begin(), loaded.error());
    }

    // A new instance's scripts initialise its variables, and the user's values come after.
    cast_.scene.advance(0);
    if (const cubist::ModelPtr shown = cast_.scene.model_of(cast_.lead()); shown != cast_.model) {
        take(shown);
    }
    timeline_.replay();
    tweaks_.apply();

    const std::shared_ptr<const cubist::LoadSession> session = library.session();
    const cubist::Pipeline* pipeline = session->router().resolve(request_.key);
    contents_.format = pipeline != nullptr ? pipeline->name : "";
    if (request_.key.path().starts_with("blockstates/")) {
        contents_.states =
            cubist::blocks::state_values(*session, request_.key).value_or(contents_.states);
    }
}

cubist::Result<void> Subject::make_instances() {
    return place_crowd(cast_.scene, request_, crowd_size_)
        .and_then([this](cubist::cli::Crowd crowd) {
            remove_instances();
            cast_.instances = std::move(crowd.instances);
            crowd_bounds_ = crowd.bounds;
            needs_instances_ = false;
            return cast_.scene.add_to_renderer(cast_.instances, backend_);
        });
}

void Subject::take(const cubist::ModelPtr& model) {
    if (selected_bone_) {
        selected_bone_ =
            model->skeleton.find_bone(cast_.model->skeleton.bones[*selected_bone_].name);
    }
    cast_.model = model;
    problems_when_loaded_ = problems_;
    contents_.playable = playable_names(*model);
    contents_.variables = molang_inputs(*model);
    contents_.rest = cubist::posed_bounds(*model, cubist::ClipSampler(model).at(0).value().view());
}

void Subject::remove_instances() {
    for (const cubist::Instance instance : cast_.instances) {
        cast_.scene.remove_instance(instance);
    }
}

void Subject::set_options(cubist::ModelOptions options) {
    if (options == request_.options) {
        return;
    }
    cast_.scene.library().unload(request_);
    request_.options = std::move(options);
    needs_instances_ = true;
    refresh();
}

void Subject::reset_variables() {
    tweaks_.forget_variables();
    needs_instances_ = true;
    refresh();
}

void Subject::play_next() {
    const std::vector<std::string>& names = contents_.playable;
    if (names.empty()) {
        return;
    }
    const auto& layers = timeline_.layers();
    const auto playing = layers.empty() ? names.end() : std::ranges::find(names, layers[0].name);
    timeline_.play({names.end() - playing > 1 ? *(playing + 1) : names.front()});
}

std::size_t Subject::largest_crowd() const {
    constexpr std::size_t most_indices = 90'000'000;
    const std::size_t indices = cast_.model ? cast_.model->mesh.indices.size() : 0;
    return std::clamp<std::size_t>(most_indices / (indices + 1), 1, 10'000);
}

void Subject::set_crowd_size(std::size_t size) {
    crowd_size_ = std::clamp<std::size_t>(size, 1, largest_crowd());
    needs_instances_ = true;
    refresh();
}

cubist::Bounds Subject::bounds() const {
    const cubist::Result<cubist::PoseView> pose = cast_.scene.pose(cast_.lead());
    return pose && cast_.instances.size() == 1 ? cubist::posed_bounds(*cast_.model, *pose)
                                               : crowd_bounds_;
}

bool Subject::is_animated() const {
    if (!cast_.model) {
        return false;
    }
    const auto flips = [](const cubist::Texture& texture) {
        return !texture.flipbook.frames.empty();
    };
    const cubist::Behavior& behavior = cast_.model->behavior;
    return !timeline_.layers().empty() || !behavior.cues.empty() || !behavior.on_update.empty() ||
           !behavior.visibility.empty() || !behavior.textures.empty() ||
           std::ranges::any_of(cast_.model->textures, flips);
}

} // namespace viewer
