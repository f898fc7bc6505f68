find_package(benchmark REQUIRED)

add_executable(cubist-bench)
cubist_configure(cubist-bench)
cubist_sources(cubist-bench
  bench.cpp
  blocks_bench.cpp
  crowd_bench.cpp
  figure.cpp
  molang_bench.cpp
  plain_crowd.cpp
  posing_bench.cpp
)
target_link_libraries(cubist-bench PRIVATE test_support cubist::gl benchmark::benchmark CLI11::CLI11)
target_include_directories(cubist-bench SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/src/gl/generated/include)

if(CUBIST_WITH_PHYSICS)
  cubist_sources(cubist-bench physics_bench.cpp plain_character.cpp)
  target_link_libraries(cubist-bench PRIVATE cubist::physics PkgConfig::bullet)
endif()

# The peers' scripts run from the build folder, where `run` installs their packages.
file(GLOB peer_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} peers/*.*)
foreach(file ${peer_files})
  configure_file(${file} ${file} COPYONLY)
endforeach()
target_compile_definitions(cubist-bench PRIVATE CUBIST_PEERS="${CMAKE_CURRENT_BINARY_DIR}/peers")
