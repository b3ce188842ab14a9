// A spectrum as a buoy or a spectral model gives it, whatever the format of its file.
#pragma once

#include <string>
#include <vector>

namespace undula::formats {

/// How a file counts its directions: those of travel anticlockwise from +x, or clockwise from north
/// those that the waves come from or go to.
enum class Compass { cartesian, from_north, towards_north };

/// Throws KeyError if a spectrum of this size passes the limit.
void check_spectrum_size(double frequencies, double directions);

struct MeasuredSpectrum {
  std::string format;    ///< With the variables or columns that were read.
  std::string variable;  ///< Of a NetCDF file.
  std::string units;     ///< Those in which the file's values were taken. Empty for amplitudes.
  std::string keys;      ///< The keys of a case that bear on the format, with spaces between them.
  std::string doubt;     ///< Why the directions may not be those of the sea. Empty if they are.

  std::vector<double> frequencies;  ///< In hertz.
  std::vector<double> density;      ///< In m^2/Hz.
  Compass compass = Compass::cartesian;
  /// Of sectors of directions, rising, in radians of travel anticlockwise from +x if north is +y.
  /// Empty if there are none. A single direction is a sector of no width.
  std::vector<double> edges;
  std::vector<std::vector<double>> sectors;  ///< The density in each, at each frequency.

  // `validate` sets these two.
  double stated_direction = 0;  ///< The mean direction with the file's negative densities, if any.
  double negative_share = 0;    ///< The variance of those densities over that of the sea.

  /// Sets the sectors and the density from `per_degree[frequency * directions + direction]`, with
  /// the directions in degrees. A single one is a degree wide, as wavespectra takes it.
  void set_directional(const std::vector<double>& directions,
                       const std::vector<double>& per_degree);

  /// Gives each frequency's `density` the cos-2s spreading that has its mean direction and its
  /// spread, in degrees. Where either is NaN, all directions get the same.
  void spread_out(const std::vector<double>& means, const std::vector<double>& spreads);

  /// Sets the frequencies too, from a list of waves with their variances in m^2. Each fills the
  /// band and the sector half way to its neighbours. `directions` may be empty.
  void set_bands(const std::vector<double>& wave_frequencies, std::vector<double> directions,
                 const std::vector<double>& variances);

  /// Makes the frequencies rise, and takes out negative densities so that each frequency keeps its
  /// energy. Throws KeyError if no sea can be made. Messages call the spectrum `origin`.
  void validate(const std::string& origin);

  /// By the trapezoid rule.
  [[nodiscard]] double hm0() const;
  [[nodiscard]] double peak_period() const;
  /// In radians, as the edges are.
  [[nodiscard]] double mean_direction() const;
};

}  // namespace undula::formats
