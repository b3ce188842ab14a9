// How the surface at a wall answers a flow through that wall, by the scheme's own linear theory.
//
// The profile forces the grid's wave of wavenumber k, frequency omega_k and group speed c_g with
// the flux F(k). As a principal value, with F / c_g taken where omega_k = omega, the elevation is
//   (W6)  E = F / c_g + i (2 omega / pi) integral of F(k) / (omega_k^2 - omega^2) dk
#pragma once

#include <complex>
#include <functional>

#include "grid/column_basis.hpp"

namespace undula {

/// A level bed before a straight wall, and the spacing across that wall, in SI units.
struct WaterAtWall {
  double depth;
  double spacing;
  double gravity;
  int order = 2;  ///< That of the differences beside the wall.
  /// The rate in 1/s at which the filter damps a wave of two nodes, if the wall is a mirror to it.
  double damping = 0;
  /// A wall that is no mirror acts on a wave of wavenumber k as if this times (k spacing)^2 of it
  /// more went out.
  double excess = 0;
  double offset = 0;  ///< The cells by which the wall lies behind its node.
};

/// Elevations in metres at a wall, for an inflow that varies as exp(i omega t).
struct WallElevation {
  double sent = 0;             ///< That of the wave that goes out.
  std::complex<double> local;  ///< That of the waves that cling to the wall.

  friend WallElevation operator*(double factor, const WallElevation& one) {
    return {factor * one.sent, factor * one.local};
  }
  friend WallElevation operator+(const WallElevation& one, const WallElevation& other) {
    return {one.sent + other.sent, one.local + other.local};
  }
};

class WallResponse {
 public:
  WallResponse(const ColumnBasis& basis, WaterAtWall water);

  /// Returns the flux in m^2/s that forces each of the grid's waves, for an inflow whose velocity
  /// is `profile` m/s at each sigma.
  [[nodiscard]] std::vector<double> forcing(
      const std::function<double(double sigma)>& profile) const;

  [[nodiscard]] WallElevation elevation(const std::vector<double>& forcing, double omega) const;

  /// The elevation that is extrapolated to the wall, over the amplitude of a standing wave.
  [[nodiscard]] double reading(double omega) const;

  /// The frequency in rad/s of the wave that has so many nodes to its length.
  [[nodiscard]] double omega_at(double nodes) const;

 private:
  const ColumnBasis& basis_;
  WaterAtWall water_;
  std::vector<double> squares_;  ///< The squared wavenumbers, as the differences see them.
  std::vector<double> omegas_;
  std::vector<double> dampings_;  ///< In 1/s.
  std::vector<double> at_node_;   ///< A standing wave's elevation there, over its amplitude,
  std::vector<double> readings_;  ///< and as it is extrapolated to the wall.
};

}  // namespace undula
