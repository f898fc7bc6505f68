cubist_sources(cubist_core
  glb.cpp glb_bake.cpp glb_cast.cpp glb_clips.cpp glb_curve.cpp glb_file.cpp glb_materials.cpp
  glb_meshes.cpp glb_nodes.cpp obj.cpp obj_materials.cpp)
