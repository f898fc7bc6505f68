if(TARGET cubist AND CUBIST_WITH_BBMODEL AND CUBIST_WITH_JAVA AND CUBIST_WITH_OBJ)
  cubist_test(cli commands_test.cpp)
  target_link_libraries(test_cli PRIVATE nlohmann_json::nlohmann_json)
  target_compile_definitions(test_cli PRIVATE
    CUBIST_PROGRAM="$<TARGET_FILE:cubist>" CUBIST_SAMPLE_PACK="${PROJECT_SOURCE_DIR}/assets/pack")
  add_dependencies(test_cli cubist)
endif()
