#include "ui/bones_panel.hpp"

#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace viewer {
namespace {

void draw_bone_facts(const cubist::Affine& bone) {
    const auto triple = [](glm::vec3 value, int digits) {
        // Adding 0 turns -0 into 0.
        const float unit = std::pow(10.0F, static_cast<float>(digits));
        value = glm::round(value * unit) / unit + 0.0F;
        return fmt::format("{1:.{0}f}, {2:.{0}f}, {3:.{0}f}", digits, value.x, value.y, value.z);
    };
    ImGui::Separator();
    fact("Position", triple(bone.translation(), 2));
    tip("In model space");
    fact("Rotation", triple(glm::degrees(glm::eulerAngles(bone.rotation())), 0));
    fact("Scale", triple(bone.scale(), 2));
}

} // namespace

void BonesPanel::draw(Subject& subject) {
    const Cast& cast = subject.cast();
    if (!cast.model || cast.model->skeleton.bones.empty()) {
        text("This model has no bones.", dim_color);
        return;
    }
    if (std::exchange(model_, subject.request().key) != subject.request().key) {
        closed_.clear();
    }
    const std::vector<BoneRow> rows = bone_rows(cast.model->skeleton, closed_);
    const std::optional<cubist::BoneIndex> selected = subject.selected_bone();

    ImGui::BeginChild("tree", {0, selected ? -em(5) : 0});
    if (std::exchange(revealed_, selected) != selected && selected) {
        reveal_row(std::ranges::find(rows, *selected, &BoneRow::bone) - rows.begin());
    }
    visible_rows(rows.size(), [&](std::size_t index) { draw_row(subject, rows[index]); });
    ImGui::EndChild();
    if (selected) {
        draw_bone_facts(cast.scene.pose(cast.lead())->palette[*selected]);
    }
}

void BonesPanel::draw_row(Subject& subject, const BoneRow& entry) {
    const Cast& cast = subject.cast();
    const std::string& name = cast.model->skeleton.bones[entry.bone].name;
    const std::span<const std::uint8_t> hidden = cast.scene.pose(cast.lead())->hidden_bones;

    // A bone is hidden by its name, which only the first of that name answers to.
    ImGui::BeginDisabled(cast.model->skeleton.find_bone(name) != entry.bone);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    bool is_visible = hidden.empty() || hidden[entry.bone] == 0;
    if (ImGui::Checkbox("##visible", &is_visible)) {
        subject.tweaks().set_bone_visible(name, is_visible);
    }
    ImGui::PopStyleVar();
    ImGui::EndDisabled();

    ImGui::SameLine(em(1.3F + 0.6F * static_cast<float>(std::min(entry.depth, 14))));
    const bool is_closed = closed_.contains(entry.bone);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (ImGui::InvisibleButton("##fold", {em(1), em(1)}) && closed_.erase(entry.bone) == 0) {
        closed_.insert(entry.bone);
    }
    if (entry.has_children) {
        draw_fitted(corner, em(2), is_closed ? "▸" : "▾", dim_color);
    }
    ImGui::SameLine(0, 0);
    const bool is_selected = subject.selected_bone() == entry.bone;
    if (row(name, is_selected, name.empty() ? "unnamed" : "")) {
        subject.select_bone(is_selected ? std::nullopt : std::optional(entry.bone));
    }
}

} // namespace viewer
