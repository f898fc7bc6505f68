cubist_test(soak reload_soak_test.cpp)
target_link_libraries(test_soak PRIVATE cubist::gl)
