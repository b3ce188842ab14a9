add_library(undula_simulation STATIC
  checkpoints.cpp coupling.cpp flow_outputs.cpp iteration_watch.cpp job.cpp memory_budget.cpp run.cpp
  shared_checkpoint.cpp simulation.cpp tally.cpp)
target_link_libraries(undula_simulation PUBLIC undula_reading undula_output undula_flow
                                        PRIVATE fmt::fmt)
