add_library(undula_input STATIC
  advice.cpp bathymetry.cpp bed_advice.cpp boundaries.cpp case.cpp counts.cpp document.cpp domain.cpp
  entry.cpp expression.cpp field_scale.cpp fields.cpp initial_state.cpp keys.cpp output_plan.cpp
  output_places.cpp
  overrides.cpp periodic_fit.cpp resolution.cpp resolved_yaml.cpp spelling.cpp text_file.cpp
  grid_choice.cpp regular_waves.cpp sea_advice.cpp seas.cpp solitary.cpp
  time_step.cpp trains.cpp zone_advice.cpp)
target_sources(undula_input PRIVATE arrays.cpp named_files.cpp resumed_case.cpp schema.cpp)
# Currents, pressures and beds that move.
target_sources(undula_input PRIVATE
  current.cpp doppler.cpp forcing.cpp forcing_survey.cpp formula_compiler.cpp)
# The bed, and its place on the map.
target_sources(undula_input PRIVATE
  flatten.cpp gis/map.cpp gis/place_columns.cpp netcdf_file.cpp
  survey/ascii_grid.cpp survey/bare_matrix.cpp survey/bed_file.cpp survey/bed_table.cpp
  survey/depths.cpp survey/lattice.cpp survey/netcdf_bed.cpp survey/resample.cpp
  survey/soundings.cpp survey/survey.cpp survey/survey_bed.cpp survey/survey_shore.cpp
  survey/triangulation.cpp)
target_include_directories(undula_input SYSTEM PRIVATE ${BOOST_POLYGON_INCLUDE_DIR})
if(UNDULA_GDAL_LIBRARY)
  target_sources(undula_input PRIVATE
    gis/library.cpp gis/projection.cpp gis/raster.cpp gis/vector_file.cpp)
  set_source_files_properties(gis/library.cpp gis/projection.cpp gis/raster.cpp gis/vector_file.cpp
    PROPERTIES COMPILE_OPTIONS "-isystem;${GDAL_INCLUDE_DIR}"
               COMPILE_DEFINITIONS UNDULA_GDAL_LIBRARY="${UNDULA_GDAL_LIBRARY}")
  target_link_libraries(undula_input PRIVATE ${CMAKE_DL_LIBS})
else()
  target_sources(undula_input PRIVATE gis/absent.cpp)
endif()
# Land and structures.
target_sources(undula_input PRIVATE
  banks.cpp coast.cpp coast_advice.cpp gaps.cpp min_depth.cpp outlines.cpp side_walls.cpp
  structure_file.cpp structures.cpp)
# The files that a case names.
target_sources(undula_input PRIVATE
  cells.cpp decimal_marks.cpp funwave_file.cpp input_file.cpp line_reader.cpp measured_seas.cpp
  ndbc_file.cpp netcdf_spectrum.cpp paddles.cpp records.cpp second_order.cpp spectrum_file.cpp
  initial_file.cpp listed_seas.cpp named_columns.cpp
  spectrum_table.cpp swan_file.cpp table.cpp table_doubts.cpp time_series.cpp units.cpp)
target_link_libraries(undula_input
  PUBLIC undula_options undula_grid undula_walls undula_waves
  PRIVATE fmt::fmt yaml-cpp::yaml-cpp muparser::muparser md::md netcdf::netcdf)
