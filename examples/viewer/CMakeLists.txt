find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
find_file(CUBIST_VIEWER_FONT DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu REQUIRED)
find_file(CUBIST_VIEWER_CJK_FONT DroidSansFallbackFull.ttf PATHS /usr/share/fonts/truetype/droid REQUIRED)

# All that the viewer knows and does, without a window or GL.
add_library(viewer_state STATIC)
cubist_configure(viewer_state)
cubist_sources(viewer_state
  state/bone_tree.cpp state/files.cpp state/molang_inputs.cpp state/orbit.cpp
  state/sample_build.cpp state/samples.cpp state/search.cpp state/shared.cpp state/showcase.cpp
  state/simulation.cpp state/subject.cpp state/timeline.cpp state/tweaks.cpp state/viewer.cpp
  state/viewer_opening.cpp state/workspace.cpp)
target_include_directories(viewer_state PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(viewer_state PUBLIC cubist_arguments cubist::physics)
target_compile_definitions(viewer_state PRIVATE CUBIST_SOURCE_ASSETS="${PROJECT_SOURCE_DIR}/assets")

add_executable(cubist-viewer)
cubist_configure(cubist-viewer)
cubist_sources(cubist-viewer main.cpp
  drawing/overlays.cpp drawing/sketch.cpp drawing/sketch_painter.cpp drawing/studio.cpp
  ui/app.cpp ui/atlas_panel.cpp ui/bones_panel.cpp ui/commands.cpp ui/fonts.cpp
  ui/library_panel.cpp ui/model_panel.cpp ui/open_dialog.cpp ui/scene_panel.cpp ui/theme.cpp
  ui/timeline_panel.cpp ui/viewport.cpp ui/widgets.cpp ui/window.cpp)
target_link_libraries(cubist-viewer PRIVATE
  viewer_state cubist::gl PkgConfig::imgui glfw OpenGL::OpenGL ${CMAKE_DL_LIBS})
target_compile_definitions(cubist-viewer PRIVATE GLFW_INCLUDE_NONE
  CUBIST_VIEWER_FONT="${CUBIST_VIEWER_FONT}" CUBIST_VIEWER_CJK_FONT="${CUBIST_VIEWER_CJK_FONT}")

if(CUBIST_INSTALL)
  install(TARGETS cubist-viewer)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/ DESTINATION share/cubist)
endif()
