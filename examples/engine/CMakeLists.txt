find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL)

add_executable(cubist-engine)
cubist_configure_host(cubist-engine)
cubist_sources(cubist-engine game.cpp graphics.cpp main.cpp)
target_link_libraries(cubist-engine PRIVATE cubist::gl cubist::physics glfw OpenGL::OpenGL)
target_compile_definitions(cubist-engine PRIVATE GAME_PACK="${PROJECT_SOURCE_DIR}/assets/pack")

if(CUBIST_BUILD_TESTS)
  add_test(NAME examples.engine COMMAND cubist-engine -o engine.png)
  set_tests_properties(examples.engine PROPERTIES
    PASS_REGULAR_EXPRESSION "2[0-9][0-9] footsteps, 2 robots down")
endif()
