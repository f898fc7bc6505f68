find_package(tinyobjloader REQUIRED GLOBAL)
target_link_libraries(cubist_core PRIVATE tinyobjloader::tinyobjloader)

cubist_sources(cubist_core chunk.cpp lines.cpp loader.cpp materials.cpp mesher.cpp mtl.cpp
  textures.cpp triangulate.cpp)
