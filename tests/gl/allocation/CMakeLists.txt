cubist_test(gl_allocation allocation_test.cpp)
target_link_libraries(test_gl_allocation PRIVATE test_studio)
target_compile_definitions(test_gl_allocation PRIVATE CUBIST_ASSETS="${PROJECT_SOURCE_DIR}/assets")
