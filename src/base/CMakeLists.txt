cubist_sources(cubist_core
  affine.cpp deflate.cpp diagnostic.cpp encoding.cpp failure.cpp files.cpp hash.cpp key.cpp progress.cpp
  text.cpp thread_pool.cpp)
target_link_libraries(cubist_core PRIVATE Iconv::Iconv PkgConfig::libdeflate)
target_include_directories(cubist_core SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
