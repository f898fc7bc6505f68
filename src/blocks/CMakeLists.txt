find_package(nlohmann_json REQUIRED)

cubist_sources(cubist_core
  block_state_file.cpp
  connections.cpp
  cover.cpp
  forge_obj.cpp
  foreign_model.cpp
  geometry.cpp
  item_definition.cpp
  item_resolver.cpp
  json_text.cpp
  loaders.cpp
  mantle.cpp
  mesher.cpp
  palette.cpp
  shape.cpp
  tints.cpp
  transformation.cpp)
target_link_libraries(cubist_core PRIVATE nlohmann_json::nlohmann_json)
