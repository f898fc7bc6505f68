if(CUBIST_WITH_GLTF)
  cubist_test(glb glb_test.cpp)
endif()
