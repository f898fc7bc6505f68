#include "ui/model_panel.hpp"

#include "ui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace viewer {
namespace {

void draw_facts(const Subject& subject) {
    const cubist::ModelPtr& model = subject.cast().model;
    wrapped_text(subject.request().key.file_name());
    tip(subject.request().key.str());
    fact("Format", subject.contents().format);
    if (!model) {
        return;
    }
    fact("Triangles", grouped(model->mesh.indices.size() / 3));
    fact("Materials", grouped(model->materials.size()));
    if (const cubist::Bounds& rest = subject.contents().rest; !rest.empty()) {
        const glm::vec3 size = rest.size();
        fact("Size", fmt::format("{:.3g} × {:.3g} × {:.3g}", size.x, size.y, size.z));
        tip("Width, height and depth at rest, in blocks or metres");
    }
}

/// A list that scrolls by itself once it is long, so that the sections beneath stay in reach. The
/// last one takes all the room but a button's.
void short_list(const char* id, std::size_t count, float row_height, bool is_last,
                cubist::FunctionRef<void(std::size_t)> draw) {
    const float room = ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing();
    const float tallest = std::max(is_last ? room : room / 2, 4.5F * row_height);
    ImGui::BeginChild(id, {0, std::min(row_height * static_cast<float>(count), tallest)});
    visible_rows(count, draw);
    ImGui::EndChild();
}

void draw_clips(Subject& subject, bool is_last) {
    Timeline& timeline = subject.timeline();
    const std::vector<std::string>& names = subject.contents().playable;
    const auto& clips = subject.cast().model->animations.clips;
    heading("Clips");
    short_list("clips", names.size(), ImGui::GetTextLineHeightWithSpacing(), is_last,
               [&](std::size_t index) {
                   const bool is_playing = std::ranges::count(timeline.layers(), names[index],
                                                              &Timeline::Layer::name) > 0;
                   std::string note = "controller";
                   if (index < clips.size()) {
                       note = clips[index]->length > 0
                                  ? fmt::format("{:.3g} s", clips[index]->length)
                                  : "";
                   }
                   std::string_view name = names[index];
                   name.remove_prefix(name.starts_with("animation.") ? name.find('.') + 1 : 0);
                   if (row(name, is_playing, note, ImGui::GetContentRegionAvail().x - em(2))) {
                       timeline.play({names[index]});
                   }
                   ImGui::SameLine();
                   if (ImGui::SmallButton("+")) {
                       timeline.blend(names[index]);
                   }
                   tip("Blend it over what is playing");
               });
}

void draw_states(const cubist::blocks::StateValues& states, cubist::Properties& chosen) {
    heading("Block state");
    for (const auto& [property, named] : states) {
        ImGui::PushID(&named);
        std::vector<std::string> values{"(default)"};
        values.insert(values.end(), named.begin(), named.end());
        const auto current = chosen.find(property);
        field_name(property);
        if (const auto picked =
                choice(current != chosen.end() ? current->second : values[0], values)) {
            chosen.erase(property);
            if (*picked > 0) {
                chosen[property] = values[*picked];
            }
        }
        ImGui::PopID();
    }
}

cubist::Neighbors draw_neighbors(cubist::Neighbors present) {
    heading("Neighbours");
    cubist::Neighbors chosen;
    for (const cubist::Direction side : cubist::all_directions) {
        if (cubist::index_of(side) % 2 == 1) {
            ImGui::SameLine(em(8));
        }
        bool is_there = present.has(cubist::offset_of(side));
        ImGui::Checkbox(std::string(cubist::name_of(side)).c_str(), &is_there);
        tip("A matching block on this side, for connected textures");
        if (is_there) {
            chosen.add(cubist::offset_of(side));
        }
    }
    return chosen;
}

void draw_block_options(Subject& subject) {
    const Subject::Contents& contents = subject.contents();
    cubist::ModelOptions options = subject.request().options;
    if (!contents.states.empty()) {
        draw_states(contents.states, options.state);
    }
    if (contents.format == "java" || contents.format == "java block state") {
        options.neighbors = draw_neighbors(options.neighbors);
    }
    subject.set_options(std::move(options));
}

void draw_morphs(Subject& subject, bool is_last) {
    Tweaks& tweaks = subject.tweaks();
    const std::vector<cubist::Morph>& morphs = subject.cast().model->morphs;
    heading("Morphs");
    short_list("morphs", morphs.size(), ImGui::GetFrameHeightWithSpacing(), is_last,
               [&](std::size_t index) {
                   float weight = tweaks.morph(index);
                   field_name(morphs[index].name);
                   if (ImGui::SliderFloat("##weight", &weight, 0, 1, "%.2f")) {
                       tweaks.set_morph(morphs[index].name, weight);
                   }
               });
    if (tweaks.has_morphs() && ImGui::Button("Reset morphs")) {
        tweaks.reset_morphs();
    }
}

void draw_variables(Subject& subject) {
    const Cast& cast = subject.cast();
    const std::vector<std::string>& names = subject.contents().variables;
    heading("Molang");
    short_list("molang", names.size(), ImGui::GetFrameHeightWithSpacing(), true,
               [&](std::size_t index) {
                   const std::string& name = names[index];
                   float value = cast.scene.variable(cast.lead(), name).value_or(0);
                   field_name(name.front() + name.substr(name.find('.')));
                   if (ImGui::DragFloat("##value", &value, 0.02F, 0, 0, "%.2f")) {
                       subject.tweaks().set_variable(name, value);
                   }
                   tip("Drag, or double-click to type");
               });
    if (subject.tweaks().has_variables() && ImGui::Button("Reset variables")) {
        subject.reset_variables();
    }
}

} // namespace

void draw_model_panel(Subject& subject) {
    draw_facts(subject);
    draw_block_options(subject);
    const bool has_morphs = subject.cast().model && !subject.cast().model->morphs.empty();
    const bool has_variables = !subject.contents().variables.empty();
    if (!subject.contents().playable.empty()) {
        draw_clips(subject, !has_morphs && !has_variables);
    }
    if (has_morphs) {
        draw_morphs(subject, !has_variables);
    }
    if (has_variables) {
        draw_variables(subject);
    }
}

} // namespace viewer
