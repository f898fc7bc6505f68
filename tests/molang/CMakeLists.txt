cubist_test(molang molang_test.cpp)
