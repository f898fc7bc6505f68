cubist_test(animation bundle_test.cpp deformation_test.cpp rig_test.cpp sampling_test.cpp skin_kernel_test.cpp)
