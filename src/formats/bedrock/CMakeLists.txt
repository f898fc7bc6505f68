cubist_sources(cubist_core
  assembly.cpp catalog.cpp choice.cpp clips.cpp controllers.cpp entity.cpp entity_file.cpp
  finish.cpp geometry.cpp loader.cpp painter.cpp
  render_controller.cpp rendering.cpp scripts.cpp shapes.cpp)
