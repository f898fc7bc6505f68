#pragma once

#include <imgui.h>

namespace viewer {

inline constexpr ImU32 text_color = IM_COL32(226, 230, 237, 255);
inline constexpr ImU32 dim_color = IM_COL32(139, 148, 163, 255);
inline constexpr ImU32 accent_color = IM_COL32(74, 198, 184, 255);
inline constexpr ImU32 warning_color = IM_COL32(240, 196, 104, 255);
inline constexpr ImU32 error_color = IM_COL32(255, 134, 124, 255);
inline constexpr ImU32 banner_color = IM_COL32(112, 32, 38, 255);

void apply_theme(float scale);

} // namespace viewer
