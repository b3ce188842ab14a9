// How a sea's energy is shared among frequencies and directions.
#pragma once

#include <functional>
#include <vector>

namespace undula {

struct Spectrum {
  /// The variance of the elevation in m^2/Hz, at a frequency in hertz.
  std::function<double(double frequency)> density;
  /// The direction, in radians, below which lies `share` (0 to 1) of that frequency's energy.
  std::function<double(double frequency, double share)> direction;
};

/// JONSWAP's density, up to a factor. A `gamma` of 1 gives Pierson and Moskowitz's.
double jonswap_shape(double frequency, double peak_frequency, double gamma);

/// Kitaigorodskii's factor, which turns JONSWAP into TMA.
double tma_factor(double frequency, double depth, double gravity);

/// A distribution of directions that is even within each of a row of sectors.
class Spreading {
 public:
  /// `edges` rise, and are one more than the `weights`, which are the energies between them.
  Spreading(std::vector<double> edges, const std::vector<double>& weights);

  /// Returns cos^2s(theta / 2) about theta = 0. Its circular standard deviation is `spread` =
  /// sqrt(2 / (s + 1)) radians, from 0 to sqrt(2).
  static Spreading cos_2s(double spread);

  /// The direction, in radians, below which lies `share` of the energy.
  [[nodiscard]] double quantile(double share) const;

 private:
  std::vector<double> edges_;
  std::vector<double> below_;  ///< The energy below each edge.
};

/// Interpolates `densities[i][j]`, in m^2/Hz, for `frequencies[i]` and the sector from `edges[j]`
/// to `edges[j + 1]`. Both rise. The spectrum is linear between frequencies and zero beyond them.
Spectrum tabulated_spectrum(const std::vector<double>& frequencies,
                            const std::vector<double>& edges,
                            const std::vector<std::vector<double>>& densities);

}  // namespace undula
