set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/src/gl.c ${generated}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions ""
          --out-path ${generated} c --mx
  VERBATIM)
add_custom_target(cubist_generated DEPENDS ${generated}/src/gl.c)

# Each shader becomes a string literal that can be included.
foreach(shader common.glsl metallic_roughness.glsl model.frag model.vert pictures.glsl skin.glsl toon.glsl)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${shader})
  file(READ shaders/${shader} text)
  file(CONFIGURE OUTPUT ${generated}/include/shaders/${shader}.inc CONTENT "R\"glsl(@text@)glsl\"" @ONLY)
endforeach()

cubist_library(gl)
cubist_sources(cubist_gl
  api.cpp blend_order.cpp canvas.cpp face_order.cpp frame_data.cpp gpu_atlas.cpp gpu_mesh.cpp
  gpu_model.cpp headless.cpp material_rows.cpp mipmaps.cpp painter.cpp programs.cpp renderer.cpp
  state_guard.cpp view_rows.cpp)
target_sources(cubist_gl PRIVATE ${generated}/src/gl.c)
add_dependencies(cubist_gl cubist_generated)
target_include_directories(cubist_gl SYSTEM PRIVATE ${generated}/include)
target_link_libraries(cubist_gl PUBLIC cubist::core PRIVATE fmt::fmt OpenGL::EGL)
# A host's own glad has functions of these names, for a context of another layout.
target_compile_definitions(cubist_gl PRIVATE
  gladLoadGLContext=cubist_load_gl_context
  gladLoadGLContextUserPtr=cubist_load_gl_context_user_ptr)
