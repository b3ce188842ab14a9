// The functions of sigma in which the flow under the surface is expanded.
//
// psi is a sum of N = nz - 1 modes f_m, of degree N. < > is Gauss's rule of N points:
//   (D2)  psi = sum a_m f_m(sigma)    <f_m f_n> = [m = n]    <f_m' f_n'> = mu_m [m = n]
// With a stretch b they are polynomials in xi, with d sigma / d xi proportional to exp(-b xi) at
// the Gauss points.
#pragma once

#include <functional>
#include <vector>

namespace undula {

/// The modes are polynomials that vanish at the surface, where sigma is 1. They are orthonormal,
/// and so are their derivatives but for the factor `stiffness`. A stretch makes them polynomials of
/// a coordinate that crowds towards the surface.
struct ColumnBasis {
  using Table = std::vector<std::vector<double>>;

  ColumnBasis(int modes, double stretch);

  [[nodiscard]] int modes() const { return static_cast<int>(stiffness.size()); }
  /// Returns each mode's value at any sigma.
  [[nodiscard]] std::vector<double> at(double level) const;
  /// Returns the integral over the column of `profile` times each mode, and then of itself.
  [[nodiscard]] std::vector<double> project(const std::function<double(double)>& profile) const;
  /// Does that for the derivative by sigma of sigma times the `profile`.
  [[nodiscard]] std::vector<double> project_lifted(
      const std::function<double(double)>& profile) const;

  /// The Gauss points and their weights, as many as modes, at which the energy is summed.
  std::vector<double> sigma;
  std::vector<double> weight;
  /// Row k has each mode's value, and its derivative in sigma, at point k.
  Table value;
  Table slope;

  /// The integral of each mode's squared derivative, in rising order from about (pi / 2)^2.
  std::vector<double> stiffness;
  std::vector<double> mean;
  std::vector<double> on_bed;
  std::vector<double> slope_at_surface;

  /// Row m has the coefficients of mode m for `ColumnSeries`. The last row has those of sigma - 1.
  std::vector<double> series;

 private:
  std::vector<double> fine_sigma_;  ///< Points enough for a profile with a kink or a thin layer.
  Table fine_weights_;
};

}  // namespace undula
