# What the command and the viewer share.
add_library(cubist_arguments STATIC)
cubist_configure(cubist_arguments)
cubist_sources(cubist_arguments arguments.cpp crowd.cpp open_model.cpp)
target_link_libraries(cubist_arguments PUBLIC cubist::core fmt::fmt PRIVATE CLI11::CLI11)
target_compile_definitions(cubist_arguments PRIVATE CUBIST_VERSION="${PROJECT_VERSION}")

add_executable(cubist)
cubist_configure(cubist)
cubist_sources(cubist check.cpp export.cpp info.cpp main.cpp progress_bar.cpp)
target_link_libraries(cubist PRIVATE cubist_arguments nlohmann_json::nlohmann_json)

if(CUBIST_WITH_GL)
  cubist_sources(cubist render.cpp pack_output.cpp render_pack.cpp render_sheet.cpp render_shot.cpp simulation.cpp)
  target_include_directories(cubist SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
  target_link_libraries(cubist PRIVATE cubist::gl)
  target_compile_definitions(cubist PRIVATE CUBIST_WITH_GL)
endif()

if(CUBIST_WITH_PHYSICS)
  target_link_libraries(cubist PRIVATE cubist::physics)
  target_compile_definitions(cubist PRIVATE CUBIST_WITH_PHYSICS)
endif()

if(CUBIST_WITH_GEYSER)
  cubist_sources(cubist convert.cpp)
  target_link_libraries(cubist PRIVATE cubist::geyser)
  target_compile_definitions(cubist PRIVATE CUBIST_WITH_GEYSER)
endif()
