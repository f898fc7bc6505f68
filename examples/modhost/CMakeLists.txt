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

  add_test(NAME examples.modhost COMMAND cubist-modhost
    ${PROJECT_SOURCE_DIR}/assets/pack ${mods}/landscape ${zip} ${mods}/broken-crater)
  file(READ expected.txt expected)
  string(REGEX REPLACE "[().]" "[\\0]" expected "${expected}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS expected.txt)
  set_tests_properties(examples.modhost PROPERTIES
    FIXTURES_REQUIRED modhost_zip PASS_REGULAR_EXPRESSION "^${expected}$")
endif()
