cubist_library(physics)
cubist_sources(cubist_physics
  actor.cpp assembly.cpp bone_geometry.cpp frame.cpp island.cpp island_grouper.cpp
  joint_solver.cpp limbs.cpp model_bodies.cpp near_pairs.cpp ragdoll.cpp sanity.cpp
  six_axis_joint.cpp swinging_chain.cpp wireframe.cpp world.cpp)
target_link_libraries(cubist_physics PUBLIC cubist::core PRIVATE PkgConfig::bullet fmt::fmt)
