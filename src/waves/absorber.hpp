// The design of a wall that reflects as it is asked to at every frequency: (W4) and (W5).
#pragma once

#include <array>

#include "waves/sea.hpp"
#include "waves/wall_response.hpp"

namespace undula {

struct AbsorberRequest {
  double reflection = 0;
  double of_long_waves = 1;
  /// The peak frequencies of the trains in rad/s, and the band that holds them. With no peaks, the
  /// wall suits long waves and reflects them all alike.
  std::vector<double> peaks;
  OmegaRange band;
  /// One that takes long waves keeps its water by filling in so many of the longest periods.
  double periods_to_fill = 100;
  double lag =
      HUGE_VAL;  ///< With no peaks, the seconds in which the level behind the wall follows.
};

/// An outflow J, in metres of a wave that goes on, leaves the elevation
///   direct J + filling (integral of J) + 2 Re (sum of the residues times their states),
/// where each state's rate is its pole times itself, plus J.
struct Impedance {
  static constexpr int states = 5;
  double direct = 1;
  double filling = 0;  ///< In 1/s, as are the poles and the residues.
  std::array<std::complex<double>, states> poles{};
  std::array<std::complex<double>, states> residues{};

  [[nodiscard]] std::complex<double> at(double omega) const;
};

struct Absorber {
  /// The velocity at each sigma in m/s, for each metre of J.
  std::function<double(double sigma)> profile;
  /// The flux in m^2/s, for each metre of J, by which the wall's own node is drained at once.
  double drain = 0;
  Impedance impedance;
  double sent = 1;     ///< The wave that goes out at the lowest peak frequency, over J,
  double reading = 1;  ///< and its `WallResponse::reading`.
};

Absorber design_absorber(const ColumnBasis& basis, WaterAtWall water,
                         const AbsorberRequest& request);

}  // namespace undula
