cubist_sources(cubist_core
  clip_reading.cpp counted_json.cpp load_context.cpp model_request.cpp problem_log.cpp request_reach.cpp sprites.cpp
  steps.cpp)
