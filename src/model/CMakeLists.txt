cubist_sources(cubist_core
  cube.cpp display.cpp easing.cpp model.cpp model_builder.cpp names.cpp validate_animations.cpp
  validate_model.cpp)
