add_library(undula_output STATIC
  checkpoint_file.cpp chunks.cpp contents.cpp destination.cpp dry_nodes.cpp flow_groups.cpp
  format.cpp grid_mapping.cpp hdf5.cpp hdf5_driver.cpp journaled_file.cpp netcdf.cpp placement.cpp
  remains.cpp result_file.cpp result_lock.cpp result_writer.cpp seas_group.cpp shore_group.cpp
  system_file.cpp work_queue.cpp)
target_compile_definitions(undula_output PRIVATE UNDULA_VERSION="${PROJECT_VERSION}")
target_link_libraries(undula_output
  PUBLIC undula_options Threads::Threads
  PRIVATE undula_formats undula_grid undula_kernels fmt::fmt hdf5::hdf5_hl hdf5::hdf5 ZLIB::ZLIB)
