find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Makes the program test_<name> from this folder's files. It sees what a host of the core sees.
function(cubist_host_test name)
  add_executable(test_${name})
  cubist_configure_host(test_${name})
  cubist_sources(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE cubist::core GTest::gmock_main)
  # Tests take far longer to optimise than to run.
  target_compile_options(test_${name} PRIVATE -O0)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# The same, with the private headers and tests/support. It links no GL.
function(cubist_test name)
  cubist_host_test(${name} ${ARGN})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(test_${name} PRIVATE test_support)
endfunction()

# Makes a target for generated files that need only compile. The linter does not see them.
function(cubist_compile_test target)
  add_library(${target} OBJECT)
  cubist_configure_host(${target})
  target_link_libraries(${target} PRIVATE cubist::core)
  target_compile_options(${target} PRIVATE -O0)
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
endfunction()

foreach(folder support base resource texture molang model loading formats/bbmodel formats/bedrock formats/java formats/obj formats/gltf formats/pmx blocks animation pipeline scene writers physics gl soak geyser cli host docs)
  add_subdirectory_if_present(${folder})
endforeach()

if(CUBIST_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
