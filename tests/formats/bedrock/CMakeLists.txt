cubist_test(bedrock animation_test.cpp entity_test.cpp geometry_test.cpp hostile_test.cpp)
