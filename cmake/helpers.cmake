# The settings that every target of ours shares. Like a host, it sees the public headers alone.
function(cubist_configure_host target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
    UNITY_BUILD_MODE GROUP)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wconversion;-Wold-style-cast>"
      "$<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor;-Woverloaded-virtual;-Wimplicit-fallthrough>"
      "$<$<COMPILE_LANGUAGE:CXX>:-Wno-sign-conversion;-Wno-missing-field-initializers>"
      # In a unity build g++ takes each source for a header.
      $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>
      -fno-math-errno
      $<$<BOOL:${CUBIST_STRICT}>:-Werror>)
  endif()
endfunction()

# The same, with the private headers too.
function(cubist_configure target)
  cubist_configure_host(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # Left to itself, g++ calls glm's operators instead of inlining them, at several times the cost.
  target_compile_definitions(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:GLM_FORCE_INLINE>)
endfunction()

# Makes the library cubist_<name>, which hosts link as cubist::<name>.
function(cubist_library name)
  add_library(cubist_${name})
  add_library(cubist::${name} ALIAS cubist_${name})
  cubist_configure(cubist_${name})
  target_include_directories(cubist_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(cubist_${name} PROPERTIES
    EXPORT_NAME ${name}
    POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(BUILD_SHARED_LIBS AND LINUX)
    set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
    target_link_options(cubist_${name} PRIVATE LINKER:--version-script=${exports})
    # The script chooses the symbols, even under a host that hides its own by default.
    set_target_properties(cubist_${name} PROPERTIES
      LINK_DEPENDS ${exports} CXX_VISIBILITY_PRESET default)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(cubist_${name} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

# Adds this folder's files to a target. The presets compile them as one unit, which is several
# times quicker, so names local to a file must differ within a folder.
function(cubist_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(MAKE_C_IDENTIFIER ${folder} group)
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
endfunction()
