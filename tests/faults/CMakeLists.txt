# A program of its own, because it replaces operator new.
cubist_test(faults allocation_test.cpp)
target_compile_definitions(test_faults PRIVATE CUBIST_ASSETS="${PROJECT_SOURCE_DIR}/assets")
