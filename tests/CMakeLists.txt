find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Makes the program test_<name> from this folder's files. It links the core and no GL.
function(cubist_test name)
  add_executable(test_${name})
  cubist_configure(test_${name})
  cubist_sources(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE test_support GTest::gmock_main)
  # Tests take far longer to optimise than to run.
  target_compile_options(test_${name} PRIVATE -O0)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

foreach(folder support base resource texture molang model loading formats/bbmodel formats/bedrock formats/java formats/obj formats/gltf formats/pmx blocks animation pipeline scene writers physics gl geyser cli)
  add_subdirectory_if_present(${folder})
endforeach()

if(CUBIST_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
