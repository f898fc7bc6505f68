find_package(CLI11 REQUIRED)

# What the command and the viewer share.
add_library(cubist_arguments STATIC)
cubist_configure(cubist_arguments)
cubist_sources(cubist_arguments arguments.cpp open_model.cpp)
target_link_libraries(cubist_arguments PUBLIC cubist::core fmt::fmt PRIVATE CLI11::CLI11)
target_compile_definitions(cubist_arguments PRIVATE CUBIST_VERSION="${PROJECT_VERSION}")
# CLI11 takes long to optimise, and runs once.
set_property(SOURCE arguments.cpp APPEND PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

add_executable(cubist)
cubist_configure(cubist)
cubist_sources(cubist check.cpp export.cpp info.cpp main.cpp progress_bar.cpp)
target_link_libraries(cubist PRIVATE cubist_arguments nlohmann_json::nlohmann_json)
