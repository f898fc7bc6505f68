pkg_check_modules(stb REQUIRED stb)

cubist_sources(cubist_core atlas.cpp image.cpp image_codecs.cpp texture.cpp)
target_include_directories(cubist_core SYSTEM PRIVATE ${stb_INCLUDE_DIRS})

if(CUBIST_WITH_WEBP)
  pkg_check_modules(libwebp REQUIRED IMPORTED_TARGET GLOBAL libwebp)
  target_link_libraries(cubist_core PRIVATE PkgConfig::libwebp)
  target_compile_definitions(cubist_core PRIVATE CUBIST_WITH_WEBP)
endif()
