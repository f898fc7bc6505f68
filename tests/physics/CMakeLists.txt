cubist_test(physics
  bodies_test.cpp chain_test.cpp near_pairs_test.cpp ragdoll_test.cpp stage.cpp world_test.cpp)
target_link_libraries(test_physics PRIVATE cubist::physics PkgConfig::bullet)
