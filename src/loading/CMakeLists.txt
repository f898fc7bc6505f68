cubist_sources(cubist_core clip_reading.cpp load_context.cpp model_request.cpp sprites.cpp)
