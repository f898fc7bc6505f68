#include "ui/open_dialog.hpp"

#include "ui/widgets.hpp"

#include <imgui_internal.h>

namespace viewer {

void OpenDialog::draw(Viewer& viewer) {
    if (std::exchange(is_wanted_, false)) {
        enter(folder_);
        wants_focus_ = true;
        ImGui::OpenPopup("Open");
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(42), screen.x), std::min(em(32), screen.y)});
    if (!ImGui::BeginPopupModal("Open", nullptr,
                                ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        return;
    }
    wrapped_text(folder_.string(), dim_color);
    bool opens = draw_entries();
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    opens |= text_field("A file, a folder or a zip; empty for this folder", typed_,
                        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    opens |= ImGui::Button("Open");
    ImGui::SameLine();
    if (ImGui::Button("Lay beneath")) {
        finish(viewer.lay_beneath(chosen()));
    }
    tip("Keep this pack, such as the game's jar, beneath whatever is open");
    ImGui::SameLine();
    if (ImGui::Button("Cancel") || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) {
        ImGui::CloseCurrentPopup();
    }
    if (opens) {
        finish(viewer.open(chosen()));
    }
    wrapped_text(error_, error_color);
    ImGui::EndPopup();
}

void OpenDialog::enter(const std::filesystem::path& folder) {
    std::error_code code;
    const std::filesystem::path real = std::filesystem::weakly_canonical(folder, code);
    folder_ = code ? folder : real;
    const cubist::Result<std::vector<FolderEntry>> listed = list_folder(folder_);
    error_ = listed ? "" : listed.error().str();
    entries_ = listed.value_or(std::vector<FolderEntry>());
    entries_.insert(entries_.begin(), {folder_ / "..", true});
    typed_.clear();
}

bool OpenDialog::draw_entries() {
    std::optional<FolderEntry> activated;
    ImGui::BeginChild("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing() - em(2.5F)}, true);
    visible_rows(entries_.size(), [&](std::size_t index) {
        const std::string name = entries_[index].path.filename().string();
        if (row(entries_[index].is_folder ? name + "/" : name, name == typed_)) {
            typed_ = name;
        }
        if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            activated = entries_[index];
            typed_ = name;
        }
    });
    if (activated && activated->is_folder) {
        enter(activated->path);
        ImGui::SetScrollY(0);
        // Letting go must not select the row that is now under the pointer.
        ImGui::ClearActiveID();
    }
    ImGui::EndChild();
    return activated && !activated->is_folder;
}

std::filesystem::path OpenDialog::chosen() const { return folder_ / typed_; }

void OpenDialog::finish(const cubist::Result<void>& outcome) {
    if (outcome) {
        folder_ = typed_.empty() ? folder_ : chosen().parent_path();
        ImGui::CloseCurrentPopup();
    } else {
        error_ = outcome.error().str();
        wants_focus_ = true;
    }
}

} // namespace viewer
