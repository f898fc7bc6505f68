add_library(fuzz_targets STATIC ../formats/pmx/writer.cpp)
cubist_configure(fuzz_targets)
cubist_sources(fuzz_targets bundle.cpp exercise.cpp mutator.cpp pieces.cpp seeds.cpp targets.cpp)
target_compile_definitions(fuzz_targets PRIVATE CUBIST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(fuzz_targets PRIVATE -O0)
target_link_libraries(fuzz_targets PUBLIC test_support cubist::geyser cubist::physics)

cubist_test(fuzz mutation_test.cpp)
target_link_libraries(test_fuzz PRIVATE fuzz_targets)

if(CUBIST_BUILD_FUZZER)
  add_executable(cubist-fuzz fuzzer.cpp)
  cubist_configure(cubist-fuzz)
  target_link_libraries(cubist-fuzz PRIVATE fuzz_targets)
  target_link_options(cubist-fuzz PRIVATE -fsanitize=fuzzer)
  # The mutator's own branches would only slow the search.
  target_compile_options(fuzz_targets PRIVATE -O1 -fno-sanitize=fuzzer-no-link)
endif()
