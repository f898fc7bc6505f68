cubist_test(glb glb_test.cpp)
