cubist_sources(cubist_core builtins.cpp compiler.cpp emitter.cpp function.cpp lexer.cpp symbols.cpp)
