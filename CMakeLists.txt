cmake_minimum_required(VERSION 3.25)
project(cubist VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Loads, animates and draws the models that game modders make")

include(cmake/options.cmake)
include(cmake/helpers.cmake)

add_subdirectory(src)

if(CUBIST_BUILD_EXAMPLES AND EXISTS ${PROJECT_SOURCE_DIR}/examples/CMakeLists.txt)
  add_subdirectory(examples)
endif()

if(CUBIST_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
