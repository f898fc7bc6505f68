cubist_sources(cubist_core
  bodies.cpp bones.cpp loader.cpp materials.cpp mesh.cpp morphs.cpp motion.cpp reader.cpp)
