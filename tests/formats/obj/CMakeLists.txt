cubist_test(obj bad_input_test.cpp material_test.cpp obj_test.cpp triangulate_test.cpp)
