cubist_test(scene
  controller_test.cpp instance_test.cpp instruction_set_test.cpp playback_test.cpp query_test.cpp)
target_link_libraries(test_scene PRIVATE hwy::hwy)
target_compile_definitions(test_scene PRIVATE CUBIST_ASSETS="${PROJECT_SOURCE_DIR}/assets")
