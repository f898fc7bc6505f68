cubist_test(scene controller_test.cpp instance_test.cpp playback_test.cpp query_test.cpp)
