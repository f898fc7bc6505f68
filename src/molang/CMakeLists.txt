cubist_sources(cubist_core
  builtins.cpp compiler.cpp compiler_names.cpp emitter.cpp function.cpp lexer.cpp shortcut.cpp
  symbols.cpp)
