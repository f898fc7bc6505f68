cubist_test(texture atlas_test.cpp image_test.cpp png_test.cpp)
