cubist_test(pmx model_test.cpp motion_test.cpp writer.cpp)
