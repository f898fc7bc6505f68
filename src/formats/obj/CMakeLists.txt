target_include_directories(cubist_core SYSTEM PRIVATE ${TINYOBJLOADER_INCLUDE_DIR})

cubist_sources(cubist_core lines.cpp loader.cpp materials.cpp mesher.cpp mtl.cpp reading.cpp
  textures.cpp triangulate.cpp)
# It holds tinyobjloader's implementation, so it is always a unit of its own.
target_sources(cubist_core PRIVATE chunk.cpp)
