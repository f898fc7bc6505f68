find_package(benchmark REQUIRED)
pkg_check_modules(osg REQUIRED IMPORTED_TARGET openscenegraph-osgViewer)

add_executable(cubist-bench)
cubist_configure(cubist-bench)
cubist_sources(cubist-bench
  bench.cpp
  blocks_bench.cpp
  crowd_bench.cpp
  figure.cpp
  growth_bench.cpp
  molang_bench.cpp
  plain_png.cpp
  png_bench.cpp
  plain_crowd.cpp
  posing_bench.cpp
)
# A unit of its own, because it includes another GL header.
target_sources(cubist-bench PRIVATE scene_graph_crowd.cpp)
target_link_libraries(cubist-bench PRIVATE PkgConfig::osg OpenGL::EGL)
target_link_libraries(cubist-bench PRIVATE test_support cubist::gl benchmark::benchmark CLI11::CLI11)
target_include_directories(cubist-bench SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/src/gl/generated/include)
target_include_directories(cubist-bench SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
target_link_libraries(cubist-bench PRIVATE ${stb_LINK_LIBRARIES})

if(CUBIST_WITH_BBMODEL)
  cubist_sources(cubist-bench bbmodel_bench.cpp)
  target_link_libraries(cubist-bench PRIVATE nlohmann_json::nlohmann_json)
endif()

if(CUBIST_WITH_PHYSICS)
  cubist_sources(cubist-bench physics_bench.cpp plain_character.cpp)
  target_link_libraries(cubist-bench PRIVATE cubist::physics PkgConfig::bullet)
endif()

if(CUBIST_WITH_GEYSER)
  cubist_sources(cubist-bench geyser_bench.cpp)
  target_link_libraries(cubist-bench PRIVATE cubist::geyser nlohmann_json::nlohmann_json)
endif()

if(CUBIST_WITH_OBJ AND CUBIST_WITH_GLTF)
  pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
  add_executable(load_once load_once.cpp)
  cubist_configure(load_once)
  set_target_properties(load_once PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(load_once PRIVATE cubist::core fmt::fmt PkgConfig::assimp)

  cubist_sources(cubist-bench loading_bench.cpp ../formats/gltf/asset.cpp)
  target_link_libraries(cubist-bench PRIVATE nlohmann_json::nlohmann_json)
  set_property(SOURCE loading_bench.cpp APPEND PROPERTY COMPILE_DEFINITIONS
    CUBIST_LOAD_ONCE="$<TARGET_FILE:load_once>")
  add_dependencies(cubist-bench load_once)
endif()

# The peers' scripts run from the build folder, where `run` installs their packages.
file(GLOB peer_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} peers/*.*)
foreach(file ${peer_files})
  configure_file(${file} ${file} COPYONLY)
endforeach()
target_compile_definitions(cubist-bench PRIVATE CUBIST_PEERS="${CMAKE_CURRENT_BINARY_DIR}/peers")
