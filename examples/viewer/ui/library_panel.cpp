#include "ui/library_panel.hpp"

#include "state/search.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace viewer {
namespace {

cubist::Key shown_key(const Viewer& viewer) {
    return viewer.subject() != nullptr ? viewer.subject()->request().key : cubist::Key();
}

void draw_problems(const std::vector<cubist::Diagnostic>& problems) {
    constexpr std::size_t most_shown = 200;
    text(fmt::format("Problems ({})", grouped(problems.size())), accent_color);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - em(3.3F));
    if (ImGui::SmallButton("Copy")) {
        std::string lines;
        for (const cubist::Diagnostic& problem : problems) {
            lines += problem.str() + '\n';
        }
        ImGui::SetClipboardText(lines.c_str());
    }
    ImGui::BeginChild("problems");
    for (const auto& problem : std::span(problems).first(std::min(problems.size(), most_shown))) {
        ImGui::Separator();
        ImGui::BeginGroup();
        wrapped_text(problem.message,
                     problem.severity == cubist::Severity::error ? error_color : warning_color);
        wrapped_text(fmt::format("{} {}", problem.file.file_name(), problem.place), dim_color);
        ImGui::EndGroup();
        tip(problem.str());
    }
    if (problems.size() > most_shown) {
        wrapped_text("Copy gives the rest too.", dim_color);
    }
    ImGui::EndChild();
}

} // namespace

void LibraryPanel::draw(Viewer& viewer) {
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    const bool is_entered =
        text_field("Search models", query_,
                   ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    search(viewer);
    if (is_entered && !found_.empty()) {
        viewer.show(found_.front());
    }
    const std::size_t total = searched_models_->size();
    if (total == 0) {
        wrapped_text("Open a folder or a zip to list its models here.", dim_color);
    } else {
        text(fmt::format("{} of {}", grouped(found_.size()), grouped(total)), dim_color);
    }

    const std::vector<cubist::Diagnostic> problems = viewer.problems();
    const float share = problems.empty() ? 0 : 0.4F;
    ImGui::BeginChild("models", {0, -share * ImGui::GetContentRegionAvail().y});
    draw_models(viewer);
    ImGui::EndChild();
    if (!problems.empty()) {
        draw_problems(problems);
    }
}

void LibraryPanel::search(const Viewer& viewer) {
    if (searched_models_ == viewer.workspace().models() && searched_query_ == query_) {
        return;
    }
    searched_models_ = viewer.workspace().models();
    searched_query_ = query_;
    found_.clear();
    std::ranges::copy_if(*searched_models_, std::back_inserter(found_),
                         [this](const cubist::Key& key) { return matches(key.str(), query_); });
}

void LibraryPanel::draw_models(Viewer& viewer) {
    const cubist::Key shown = shown_key(viewer);
    if (std::exchange(revealed_, shown) != shown) {
        if (const auto place = std::ranges::find(found_, shown); place != found_.end()) {
            reveal_row(place - found_.begin());
        }
    }
    visible_rows(found_.size(), [&](std::size_t index) {
        const cubist::Key& key = found_[index];
        if (row(key.file_name(), key == shown, folder_of(key))) {
            viewer.show(key);
        }
    });
}

void LibraryPanel::step(Viewer& viewer, int direction) {
    search(viewer);
    const auto place = std::ranges::find(found_, shown_key(viewer));
    const std::ptrdiff_t next = place == found_.end() ? 0 : place - found_.begin() + direction;
    if (next >= 0 && next < std::ssize(found_)) {
        viewer.show(found_[next]);
    }
}

} // namespace viewer
