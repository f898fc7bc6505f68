cubist_sources(cubist_core
  animator.cpp appearance.cpp bound_clip.cpp bound_model.cpp bound_track.cpp channels.cpp
  clip_clock.cpp clip_sampler.cpp controller_player.cpp curve.cpp customization.cpp ik_ccd.cpp
  ik_fabrik.cpp layer_stack.cpp mesh_reach.cpp poser.cpp rig_solver.cpp skinning.cpp
  span_index.cpp target_index.cpp track_bundle.cpp)
target_link_libraries(cubist_core PRIVATE hwy::hwy)

# Highway includes these files again for each instruction set, so each stays a unit of its own.
set(kernels curve_kernel.cpp palette_kernel.cpp skin_kernel.cpp)
target_sources(cubist_core PRIVATE ${kernels})
# Vectors of unknown size cannot be kept in structs.
set_property(SOURCE ${kernels} TARGET_DIRECTORY cubist_core APPEND PROPERTY COMPILE_DEFINITIONS
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# Their small loops must be unrolled for the matrices to stay in registers.
set_property(SOURCE ${kernels} TARGET_DIRECTORY cubist_core APPEND PROPERTY COMPILE_OPTIONS
  $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O3>)
