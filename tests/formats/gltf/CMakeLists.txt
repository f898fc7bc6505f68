cubist_test(gltf asset.cpp bad_input_test.cpp expansion_test.cpp gltf_test.cpp large_file_test.cpp)
target_link_libraries(test_gltf PRIVATE nlohmann_json::nlohmann_json)

if(CUBIST_WITH_DRACO AND CUBIST_WITH_MESHOPT)
  cubist_sources(test_gltf compression_test.cpp)
  target_link_libraries(test_gltf PRIVATE PkgConfig::draco meshoptimizer::meshoptimizer)
endif()
