cubist_test(resource json_test.cpp model_proxy_test.cpp pack_stack_test.cpp source_test.cpp)
