cubist_test(obj obj_test.cpp triangulate_test.cpp)
