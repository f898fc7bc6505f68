cubist_sources(cubist_core
  folder_source.cpp json.cpp json_document.cpp json_syntax.cpp model_proxy.cpp pack_layout.cpp
  open_files.cpp pack_layers.cpp pack_stack.cpp read_log.cpp source.cpp zip_bombs.cpp
  zip_source.cpp)
target_link_libraries(cubist_core PRIVATE simdjson::simdjson PkgConfig::libzip PkgConfig::libdeflate)
