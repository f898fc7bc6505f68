cubist_sources(cubist_core
  animator.cpp appearance.cpp bound_clip.cpp bound_model.cpp channels.cpp clip_clock.cpp
  clip_sampler.cpp controller_player.cpp curve.cpp customization.cpp ik_ccd.cpp ik_fabrik.cpp
  layer_stack.cpp mesh_reach.cpp poser.cpp rig_solver.cpp skinning.cpp target_index.cpp)
target_link_libraries(cubist_core PRIVATE hwy::hwy)

# Highway includes these files again for each instruction set, so each stays a unit of its own.
# The palette's small loops must be unrolled for the matrices to stay in registers.
target_sources(cubist_core PRIVATE palette_kernel.cpp skin_kernel.cpp)
set_property(SOURCE palette_kernel.cpp TARGET_DIRECTORY cubist_core APPEND PROPERTY COMPILE_OPTIONS
  $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O3>)
