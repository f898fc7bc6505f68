cubist_sources(cubist_core
  clips.cpp controllers.cpp loader.cpp lz.cpp meshes.cpp outline.cpp paints.cpp placeholders.cpp
  project.cpp shapes.cpp textures.cpp)
