#pragma once

#include "cubist/base/function_ref.hpp"
#include "ui/theme.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>

// A `std::string_view` here may come from a file. It is drawn as it is, and never becomes a format
// or an ImGui label. A `const char*` is always the viewer's own.

namespace viewer {

/// In heights of a line of text.
[[nodiscard]] float em(float count);

/// With commas between its thousands.
[[nodiscard]] std::string grouped(std::size_t number);

void text(std::string_view text, ImU32 color = text_color);
void wrapped_text(std::string_view text, ImU32 color = text_color);
void heading(const char* title);

/// Draws one line, and cuts it short with an ellipsis if it is wider than `width`.
void draw_fitted(ImVec2 corner, float width, std::string_view text, ImU32 color = text_color);

/// A name in the left column. The next item fills the right one.
void field_name(std::string_view name);
void fact(std::string_view name, std::string_view value);

/// A line of a list, with a dim note after the name. True when it is clicked.
bool row(std::string_view name, bool is_selected, std::string_view note = {}, float width = 0);

/// Calls `draw` for those of many equally high rows that are in view, each under its own id.
void visible_rows(std::size_t count, cubist::FunctionRef<void(std::size_t)> draw);

/// Scrolls the current window just enough to show that one of its rows.
void reveal_row(std::size_t index);

/// A drop-down list. It returns the entry that has just been picked.
std::optional<std::size_t> choice(std::string_view current, std::span<const std::string> entries);

/// A text field as wide as the panel.
bool text_field(const char* hint, std::string& value, ImGuiInputTextFlags flags = 0);

/// A button that stays lit while `value` is true.
bool toggle(const char* label, bool& value);

/// Shows while the last item is pointed at.
void tip(std::string_view text);

} // namespace viewer
