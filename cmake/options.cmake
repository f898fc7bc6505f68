include(CMakeDependentOption)

option(CUBIST_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CUBIST_BUILD_EXAMPLES "Build the viewer and the examples" ${PROJECT_IS_TOP_LEVEL})
option(CUBIST_BUILD_CLI "Build the cubist command" ${PROJECT_IS_TOP_LEVEL})
option(CUBIST_BUILD_BENCHMARKS "Build the benchmarks, which need their peers" OFF)
option(CUBIST_BUILD_FUZZER "Build cubist-fuzz, which needs the flags of the fuzz preset" OFF)
option(CUBIST_INSTALL "Add the rules that install cubist" ${PROJECT_IS_TOP_LEVEL})
option(CUBIST_STRICT "Treat the compiler's warnings as errors" OFF)

option(CUBIST_WITH_GL "Build cubist::gl, the OpenGL backend" ON)
option(CUBIST_WITH_PHYSICS "Build cubist::physics, on Bullet" ON)

option(CUBIST_WITH_BBMODEL "Load Blockbench models" ON)
option(CUBIST_WITH_BEDROCK "Load Bedrock geometry, animations and entities" ON)
option(CUBIST_WITH_JAVA "Load Java Edition models, block states and items" ON)
option(CUBIST_WITH_OBJ "Load OBJ models" ON)
option(CUBIST_WITH_GLTF "Load glTF and GLB models" ON)
option(CUBIST_WITH_PMX "Load PMX models and VMD motions" ON)
option(CUBIST_WITH_WEBP "Decode WebP images" ON)

# These are off without the format that they need.
cmake_dependent_option(CUBIST_WITH_GEYSER "Build cubist::geyser, the pack converter" ON
  CUBIST_WITH_JAVA OFF)
cmake_dependent_option(CUBIST_WITH_DRACO "Decode Draco meshes in glTF" ON CUBIST_WITH_GLTF OFF)
cmake_dependent_option(CUBIST_WITH_MESHOPT "Decode meshopt buffers in glTF" ON CUBIST_WITH_GLTF OFF)
