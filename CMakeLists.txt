cmake_minimum_required(VERSION 3.25)
project(cubist VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Loads, animates and draws the models that game modders make")

include(cmake/options.cmake)
include(cmake/dependencies.cmake)
include(cmake/helpers.cmake)

if(CUBIST_INSTALL)
  include(GNUInstallDirs)
  # Installed programs and libraries find each other wherever the tree is moved.
  if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
    file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set(CMAKE_INSTALL_RPATH $ORIGIN $ORIGIN/${bin_to_lib})
  endif()
endif()

if(CUBIST_BUILD_TESTS)
  enable_testing()
endif()

add_subdirectory(src)
if(CUBIST_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(CUBIST_BUILD_TESTS)
  add_subdirectory(tests)
endif()

if(CUBIST_INSTALL)
  include(cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/cpack.cmake)
  endif()
endif()
