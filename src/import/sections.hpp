// The parts of a case, each written from the deck by the file of its name. All throw InputError.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "import/deck.hpp"
#include "import/draft.hpp"
#include "reading/read_case.hpp"
#include "waves/wave_train.hpp"

namespace undula::oceanwave3d {

/// What a trial of the case can show to be needed.
struct Adjustments {
  int substeps = 1;  ///< New steps to an old one.
  bool keeps_shallows = false;

  bool operator==(const Adjustments&) const = default;
};

struct Clock {
  double step = 0;   ///< The old one.
  double start = 0;  ///< The old time that becomes t = 0.
  int substeps = 1;
};

// numerics.cpp
void check_mesh(const Deck& deck);
Clock clock_of(const Deck& deck, int substeps);
/// Returns the order.
int write_grid(const Deck& deck, Draft& draft);
void write_time(const Deck& deck, const Clock& clock, Draft& draft);
void write_dissipation(const Deck& deck, Draft& draft);

// bed.cpp
/// Returns the depth, if the bed is level.
std::optional<double> write_bed(const Deck& deck, bool keeps_shallows, Draft& draft);

// zones.cpp
struct SideZone {
  int line = 0;  ///< 0 for a wall.
  bool generates = false;
  double width = 0;
};
struct Zones {
  std::array<SideZone, 4> sides;  ///< By the new `Side`.
  std::vector<Deck::Zone> generators;
};
Zones find_zones(const Deck& deck, Draft& draft);
void write_boundaries(const Deck& deck, const Zones& zones, const Clock& clock, Draft& draft);

// zone_strength.cpp
/// That with which a side's zone holds linear waves as far in as the old ones did.
double matching_strength(const Deck& deck, const Zones& zones, int side, double step);

// incident_waves.cpp
/// The old direction of the stream-function wave that the zones make, if they make one.
std::optional<double> steady_direction(const Deck& deck, const Zones& zones);
/// That of line 8 without its current, at `degrees` from the old x.
WaveTrain steady_train(const Deck& deck, double degrees);
void write_waves(const Deck& deck, const Zones& zones, const Clock& clock, Draft& draft);
/// Returns it, along the new axes.
Point write_current(const Deck& deck, const Zones& zones, std::optional<double> level_depth,
                    Draft& draft);

// initial_surface.cpp
void write_initial_surface(const Deck& deck, const Zones& zones, const Clock& clock, Point current,
                           Draft& draft);

// pressure.cpp
/// A pressure, as the depth of water that weighs as much.
struct PressureHead {
  std::string remark;
  std::string expression;
  double greatest = 0;
  double wavenumber = 0;  ///< Of the waves that it makes, roughly.
};
/// `time` is the old time, as an expression.
PressureHead pressure_head(const Deck& deck, const std::string& time);
void write_pressure(const Deck& deck, const Clock& clock, Draft& draft);

// outputs.cpp
void write_outputs(const Deck& deck, const Clock& clock, int order, Draft& draft);

// linear_run.cpp
/// Refuses a linear run, unless the waves of its `imported` case are low enough to stay alike.
void admit_linear_run(const Deck& deck, const Model& imported, Draft& draft);

}  // namespace undula::oceanwave3d
