# Compiles the C++ snippets of the README and the manual. See extract.py for the rules.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*/*.md)
cubist_compile_test(doc_snippets)
foreach(page IN LISTS pages)
  string(MAKE_C_IDENTIFIER ${page} unit)
  add_custom_command(OUTPUT ${unit}.cpp
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/extract.py
            ${PROJECT_SOURCE_DIR}/${page} ${unit}.cpp
    DEPENDS extract.py ${PROJECT_SOURCE_DIR}/${page}
    VERBATIM)
  target_sources(doc_snippets PRIVATE ${unit}.cpp)
endforeach()
target_include_directories(doc_snippets PRIVATE .)
# A snippet shows a value without using it, and may reuse a name from the prelude.
target_compile_options(doc_snippets PRIVATE -Wno-unused -Wno-unused-parameter -Wno-shadow)
