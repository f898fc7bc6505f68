cubist_test(java model_test.cpp sprite_test.cpp)
