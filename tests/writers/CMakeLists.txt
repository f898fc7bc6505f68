cubist_test(obj_writer obj_test.cpp)
if(CUBIST_WITH_GLTF)
  cubist_test(glb glb_test.cpp)
endif()
