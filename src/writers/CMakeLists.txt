cubist_sources(cubist_core obj.cpp)
