cubist_sources(cubist_core atlas.cpp image.cpp image_codecs.cpp png.cpp texture.cpp)
target_include_directories(cubist_core SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
target_link_libraries(cubist_core PRIVATE PkgConfig::spng)

if(CUBIST_WITH_WEBP)
  target_link_libraries(cubist_core PRIVATE PkgConfig::libwebp)
  target_compile_definitions(cubist_core PRIVATE CUBIST_WITH_WEBP)
endif()
