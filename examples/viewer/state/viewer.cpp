#include "state/viewer.hpp"

#include "animation/ticks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace viewer {

Viewer::Viewer(const cubist::Backend& backend)
    : backend_(backend), workspace_(make_workspace({})) {}

bool Viewer::update(double seconds) {
    const bool has_reloaded = workspace_->poll();
    const double step = seconds * settings_.speed;
    simulation_.attach(workspace_->scene(), settings_.physics);
    if (subject_) {
        if (has_reloaded) {
            subject_->refresh();
        }
        subject_->timeline().set_paused(settings_.paused);
        // Hair settles and can be dragged while the clips stand still.
        workspace_->scene().advance(!settings_.paused || simulation_.is_awake() ? step : 0);
        subject_->timeline().follow();
    } else if (showcase_) {
        if (has_reloaded) {
            showcase_->refresh();
        }
        showcase_->move(settings_.paused ? 0 : step);
        workspace_->scene().advance(settings_.paused ? 0 : step);
    }
    if (needs_framing_) {
        apply_framing();
    }
    return has_reloaded;
}

void Viewer::run_for(double seconds) {
    cubist::pass_in_ticks(seconds, [this](double tick) { update(tick); });
    frame();
    update(0);
}

void Viewer::apply_framing() {
    framed_ = showcase_ ? Showcase::bounds() : cubist::Bounds{};
    if (subject_) {
        if (!subject_->cast().model) {
            return; // It is framed once it loads.
        }
        framed_ = subject_->bounds();
    }
    orbit_.frame(framed_, aspect_);
    if (subject_) {
        orbit_.zoom(-1); // Room for its clips to move in.
    }
    needs_framing_ = false;
}

bool Viewer::is_moving() const {
    const bool is_animated = subject_ ? subject_->is_animated() : showcase_ != nullptr;
    return (is_animated && !settings_.paused) || (subject_ && simulation_.is_awake()) ||
           workspace_->is_reloading();
}

std::vector<cubist::Diagnostic> Viewer::problems() const {
    std::vector<cubist::Diagnostic> all;
    std::set<cubist::Diagnostic> seen;
    const auto add = [&](const std::vector<cubist::Diagnostic>& more) {
        std::ranges::copy_if(more, std::back_inserter(all),
                             [&seen](const auto& problem) { return seen.insert(problem).second; });
    };
    if (subject_) {
        add(subject_->problems());
    } else if (showcase_) {
        add(showcase_->problems());
    }
    add(simulation_.world().diagnostics());
    add(workspace_->problems());
    return all;
}

std::optional<cubist::Diagnostic> Viewer::error() const {
    const std::vector<cubist::Diagnostic> shown = subject_ ? subject_->problems() : problems();
    const auto found =
        std::ranges::find(shown, cubist::Severity::error, &cubist::Diagnostic::severity);
    return found == shown.end() ? std::nullopt : std::optional(*found);
}

} // namespace viewer
