cubist_test(blocks
  block_state_test.cpp
  connected_test.cpp
  hostile_test.cpp
  item_test.cpp
  loader_test.cpp
  mesher_test.cpp)
