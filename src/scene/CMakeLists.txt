cubist_sources(cubist_core
  advancer.cpp attachments.cpp camera.cpp draw_list.cpp instance_table.cpp scene.cpp
  scene_playback.cpp scene_queries.cpp scene_state.cpp)
