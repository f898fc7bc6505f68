pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)

# Xlib's macros would break the others where the folder is read as one unit, so screen.cpp is last.
cubist_test(viewer process.cpp program_test.cpp state_test.cpp screen.cpp)
target_link_libraries(test_viewer PRIVATE viewer_state PkgConfig::x11)
target_compile_definitions(test_viewer PRIVATE VIEWER_PROGRAM="$<TARGET_FILE:cubist-viewer>")
add_dependencies(test_viewer cubist-viewer)
