include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/cubist)

install(DIRECTORY include/cubist TYPE INCLUDE REGEX "/cubist/(gl|physics|geyser)$" EXCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE TYPE DOC)

# Each library is exported by itself, so that a host of the core alone needs no Bullet or EGL.
set(cubist_libraries "")
foreach(name core gl physics geyser)
  if(TARGET cubist_${name})
    list(APPEND cubist_libraries ${name})
    install(TARGETS cubist_${name} EXPORT cubist-${name}
      INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT cubist-${name} NAMESPACE cubist:: DESTINATION ${package_folder})
    if(NOT name STREQUAL "core")
      install(DIRECTORY include/cubist/${name} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cubist)
    endif()
  endif()
endforeach()

if(CUBIST_BUILD_CLI)
  install(TARGETS cubist)
endif()

set(cubist_optional_modules "")
set(cubist_optional_packages "")
if(CUBIST_WITH_WEBP)
  list(APPEND cubist_optional_modules libwebp)
endif()
if(CUBIST_WITH_DRACO)
  list(APPEND cubist_optional_modules draco)
endif()
if(CUBIST_WITH_MESHOPT)
  list(APPEND cubist_optional_packages meshoptimizer)
endif()

configure_package_config_file(cmake/cubist-config.cmake.in cubist-config.cmake
  INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(cubist-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/cubist-config.cmake ${PROJECT_BINARY_DIR}/cubist-config-version.cmake
  DESTINATION ${package_folder})
