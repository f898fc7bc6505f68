# What a host can do with the public headers alone.
cubist_host_test(host backend_test.cpp services_test.cpp)
target_compile_definitions(test_host PRIVATE BUNDLED_PACK="${PROJECT_SOURCE_DIR}/assets/pack")

# Each public header compiles alone.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
  ${PROJECT_SOURCE_DIR}/include/*.hpp)
cubist_compile_test(lone_headers)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
  target_sources(lone_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
endforeach()
