# Each file has its own wave's constants, under the usual names.
set(UNDULA_UNITY_BUILD OFF)

undula_test(physics
  SOURCES agreement_test.cpp bathymetry_test.cpp closed_basin_test.cpp failure_test.cpp
          paddle_test.cpp periodic_wave_test.cpp record_test.cpp sampled_sea_test.cpp
          sea_state_test.cpp solitary_wave_test.cpp zones_test.cpp
  LIBRARIES undula_simulation
  SLOW Bathymetry.* *CreepUp* Paddles.* PeriodicWave.* Records.* SampledSeas.* SeaInTheBasin.* Zones.*)

undula_test(flow
  SOURCES beside_walls_test.cpp kinematics_test.cpp paddle_flow_test.cpp statistics_test.cpp
  LIBRARIES undula_simulation result_reader)

undula_test(coasts
  SOURCES absorbing_walls_test.cpp diffraction_test.cpp structures_test.cpp
  LIBRARIES undula_simulation Eigen3::Eigen
  SLOW AbsorbingWalls.* Diffraction.* Structures.*)
undula_optimise_lightly(diffraction_test.cpp)

undula_test(edges
  SOURCES corrected_record_test.cpp default_sea_test.cpp open_sides_test.cpp told_walls_test.cpp
  LIBRARIES undula_simulation result_reader
  SLOW CorrectedRecord*.* DefaultSeas.* OpenSides.* ToldWalls.*)

undula_test(breaking
  SOURCES breaking_test.cpp
  LIBRARIES undula_simulation result_reader
  SLOW Breaking.* BreakingOnThreads.*)

undula_test(shore
  SOURCES conservation_test.cpp friction_test.cpp hard_shores_test.cpp shore_test.cpp
  LIBRARIES undula_simulation result_reader
  SLOW Conservation.* Friction.* HardShores.* Swash.*)

undula_test(forcing
  SOURCES current_test.cpp forced_cases_test.cpp moving_bed_test.cpp pressure_test.cpp
  LIBRARIES undula_simulation result_reader
  SLOW Currents.* ForcedCases.* *Hammack* *RoundUplift* SurfacePressures.*)

undula_test(properties
  SOURCES properties_test.cpp
  LIBRARIES scenes undula_simulation
  SLOW *AMirrored* *XAndY* *Froude* *TheOrigin*)

undula_test(economy
  SOURCES graded_test.cpp leeway_test.cpp
  LIBRARIES scenes undula_simulation result_reader
  SLOW AutomaticTolerance.* *EveryKind* *Fourfold* *FewMore*)

undula_test(resume
  SOURCES resume_test.cpp study_test.cpp
  LIBRARIES undula_simulation result_reader
  SLOW Studies.Members*)

undula_test(coupling
  SOURCES coupling_test.cpp
  LIBRARIES undula_simulation result_reader
  SLOW *ASurfaceThatIsSet* Coupled.Setting*)
