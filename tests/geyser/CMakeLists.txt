cubist_test(geyser
  block_test.cpp
  conversion.cpp
  hostile_test.cpp
  look_test.cpp
  mapping_test.cpp
  output_test.cpp)
target_link_libraries(test_geyser PRIVATE cubist::geyser nlohmann_json::nlohmann_json)
