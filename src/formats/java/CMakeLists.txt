cubist_sources(cubist_core
  atlas_sources.cpp
  atlases.cpp
  baker.cpp
  built_in_models.cpp
  elements.cpp
  ids.cpp
  mesh_assembler.cpp
  sprite_filter.cpp unbaked_model.cpp)
