# A host outside the tree, which `check` builds. It carries its own copies of the single-file
# libraries that cubist uses too.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX)

set(CMAKE_CXX_VISIBILITY_PRESET hidden)

if(GIT_URL)
  include(FetchContent)
  set(settings CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS CMAKE_CXX_STANDARD CMAKE_INSTALL_LIBDIR
    CMAKE_POSITION_INDEPENDENT_CODE BUILD_SHARED_LIBS BUILD_TESTING)
  foreach(setting IN LISTS settings)
    set(before_${setting} "${${setting}}")
  endforeach()

  FetchContent_Declare(cubist GIT_REPOSITORY ${GIT_URL} GIT_TAG ${GIT_COMMIT})
  FetchContent_MakeAvailable(cubist)

  foreach(setting IN LISTS settings)
    if(NOT "${${setting}}" STREQUAL "${before_${setting}}")
      message(SEND_ERROR "cubist changed the host's ${setting}")
    endif()
  endforeach()
  foreach(target cubist cubist-viewer cubist-engine test_support package fmt::fmt glm::glm)
    if(TARGET ${target})
      message(SEND_ERROR "cubist gave the host the target ${target}")
    endif()
  endforeach()
else()
  find_package(cubist 0.1 REQUIRED)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED stb)

# Another version of OpenGL than cubist's, so that its table of functions has another layout.
add_custom_command(OUTPUT glad/src/gl.c glad/include/glad/gl.h
  COMMAND glad --quiet --reproducible --api gl:compatibility=4.6 --extensions "" --out-path glad
          c --mx
  VERBATIM)

add_executable(consumer consumer.cpp own_copies.cpp glad/src/gl.c)
target_include_directories(consumer SYSTEM PRIVATE
  ${PROJECT_BINARY_DIR}/glad/include ${stb_INCLUDE_DIRS})
target_compile_definitions(consumer PRIVATE TINYOBJLOADER_USE_DOUBLE TINYGLTF_NO_STB_IMAGE_WRITE)
target_link_libraries(consumer PRIVATE cubist::gl
  $<TARGET_NAME_IF_EXISTS:cubist::physics> $<TARGET_NAME_IF_EXISTS:cubist::geyser>)
if(TARGET cubist::physics)
  set_property(SOURCE consumer.cpp PROPERTY COMPILE_DEFINITIONS HAS_PHYSICS)
endif()
