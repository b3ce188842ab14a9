undula_test(input
  SOURCES advice_test.cpp coast_advice_test.cpp coast_test.cpp
          case_test.cpp expression_test.cpp manual_test.cpp refusal_test.cpp resumed_case_test.cpp
          saved_file_test.cpp sea_test.cpp output_places_test.cpp
          guidance_test.cpp record_test.cpp spectrum_file_test.cpp table_test.cpp
          map_frame_test.cpp resampling_test.cpp survey_format_test.cpp survey_sample_test.cpp
          structure_file_test.cpp limits_test.cpp saved_table_test.cpp named_columns_test.cpp
          forcing_test.cpp
  LIBRARIES undula_input fmt::fmt netcdf::netcdf polyclipping::polyclipping)
