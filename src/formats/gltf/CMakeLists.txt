target_include_directories(cubist_core SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR})

cubist_sources(cubist_core
  accessor.cpp budget.cpp buffers.cpp byte_range.cpp clips.cpp document.cpp draco.cpp geometry.cpp
  instances.cpp json_stream.cpp loader.cpp materials.cpp meshopt.cpp nodes.cpp primitive.cpp
  primitive_streams.cpp)
# It holds tinygltf's implementation, so it is always a unit of its own.
target_sources(cubist_core PRIVATE parser.cpp)

if(CUBIST_WITH_DRACO)
  target_link_libraries(cubist_core PRIVATE PkgConfig::draco)
  set_property(SOURCE draco.cpp TARGET_DIRECTORY cubist_core
    APPEND PROPERTY COMPILE_DEFINITIONS CUBIST_WITH_DRACO)
endif()

if(CUBIST_WITH_MESHOPT)
  target_link_libraries(cubist_core PRIVATE meshoptimizer::meshoptimizer)
  set_property(SOURCE meshopt.cpp TARGET_DIRECTORY cubist_core
    APPEND PROPERTY COMPILE_DEFINITIONS CUBIST_WITH_MESHOPT)
endif()
