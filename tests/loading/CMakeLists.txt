cubist_test(loading load_context_test.cpp)
