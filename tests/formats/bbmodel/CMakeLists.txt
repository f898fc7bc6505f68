cubist_test(bbmodel clip_test.cpp file_test.cpp geometry_test.cpp hostile_test.cpp texture_test.cpp)
