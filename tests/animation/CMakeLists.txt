cubist_test(animation rig_test.cpp skin_kernel_test.cpp)
