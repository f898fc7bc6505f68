cubist_library(geyser)
cubist_sources(cubist_geyser
  archive.cpp
  atlas_plan.cpp
  atlases.cpp
  attachable.cpp
  block_conversion.cpp
  block_light.cpp
  block_properties.cpp
  block_states.cpp
  boxes.cpp
  changes.cpp
  convert.cpp
  definition_rules.cpp
  durability.cpp
  figure.cpp
  geometry.cpp
  icon.cpp
  inputs.cpp
  item_mappings.cpp
  items.cpp
  looks.cpp
  manifest.cpp
  output.cpp
  override_rules.cpp
  pictures.cpp
  rasterizer.cpp
  repeats.cpp
  report_file.cpp
  rules.cpp
  timeline.cpp)
target_include_directories(cubist_geyser SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
target_link_libraries(cubist_geyser PUBLIC cubist::core
  PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PkgConfig::libzip)
# Fused multiplication would make icons differ between processors.
target_compile_options(cubist_geyser PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-ffp-contract=off>)
