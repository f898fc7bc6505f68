add_library(test_studio STATIC)
cubist_configure(test_studio)
cubist_sources(test_studio studio.cpp)
target_link_libraries(test_studio PUBLIC test_support cubist::gl GTest::gmock)

cubist_test(gl
  batching_test.cpp blending_test.cpp contract_test.cpp deformation_test.cpp shading_test.cpp
  textures_test.cpp)
target_link_libraries(test_gl PRIVATE test_studio)
target_include_directories(test_gl SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/src/gl/generated/include)

# A program of its own, because it replaces operator new.
add_subdirectory(allocation)
