cubist_test(pipeline library_test.cpp reload_test.cpp)

if(CUBIST_WITH_BBMODEL AND CUBIST_WITH_BEDROCK AND CUBIST_WITH_JAVA AND CUBIST_WITH_OBJ
   AND CUBIST_WITH_GLTF AND CUBIST_WITH_PMX)
  cubist_sources(test_pipeline built_in_test.cpp confinement_test.cpp)
endif()
