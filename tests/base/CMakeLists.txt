cubist_test(base files_test.cpp layering_test.cpp text_test.cpp thread_pool_test.cpp)
target_compile_definitions(test_base PRIVATE CUBIST_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  "CUBIST_CORE_LINKS=\"$<JOIN:$<TARGET_PROPERTY:cubist_core,LINK_LIBRARIES>$<SEMICOLON>$<TARGET_PROPERTY:test_support,LINK_LIBRARIES>, >\"")
