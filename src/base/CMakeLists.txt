find_package(Iconv REQUIRED)

cubist_sources(cubist_core
  affine.cpp diagnostic.cpp encoding.cpp failure.cpp files.cpp key.cpp text.cpp thread_pool.cpp)
target_link_libraries(cubist_core PRIVATE Iconv::Iconv)
