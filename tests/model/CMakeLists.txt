cubist_test(model builder_test.cpp easing_test.cpp validator_test.cpp)
