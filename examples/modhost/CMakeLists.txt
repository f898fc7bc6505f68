add_executable(cubist-modhost)
cubist_configure_host(cubist-modhost)
cubist_sources(cubist-modhost heightmap.cpp main.cpp)
target_link_libraries(cubist-modhost PRIVATE cubist::core)

if(CUBIST_BUILD_TESTS)
  set(mods ${CMAKE_CURRENT_SOURCE_DIR}/mods)
  set(zip ${CMAKE_CURRENT_BINARY_DIR}/taller-hills.zip)
  add_test(NAME examples.modhost.zip WORKING_DIRECTORY ${mods}/taller-hills
    COMMAND ${CMAKE_COMMAND} -E tar cf ${zip} --format=zip assets)
  set_tests_properties(examples.modhost.zip PROPERTIES FIXTURES_SETUP modhost_zip)

  add_test(NAME examples.modhost WORKING_DIRECTORY ${mods}
    COMMAND cubist-modhost ${PROJECT_SOURCE_DIR}/assets/pack landscape ${zip} broken-crater)
  set_tests_properties(examples.modhost PROPERTIES
    FIXTURES_REQUIRED modhost_zip
    PASS_REGULAR_EXPRESSION [[^8 models loaded, 0 of them unchanged, 1 failed
  landscape:models/crater.heights \(pack "broken-crater"\) line 2: expected a digit
Reloading without the broken mods
8 models loaded, 8 of them unchanged, 0 failed
The hill comes from .*/taller-hills.zip and is 5 blocks high
The top of a column shows timber_end bricks
$]])
endif()
