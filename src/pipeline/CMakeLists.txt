cubist_sources(cubist_core absence.cpp built_in.cpp library.cpp load_models.cpp
  pack_budget.cpp pipeline_registry.cpp scan.cpp setup.cpp)
