cubist_sources(cubist_core absence.cpp built_in.cpp library.cpp pipeline_registry.cpp scan.cpp)
