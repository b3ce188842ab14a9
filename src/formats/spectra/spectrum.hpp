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
  std::string format;    ///< The format in words, with the variables or columns that were read.
  std::string variable;  ///< The variable that was read, in a NetCDF file.
  std::string units;     ///< The unit in which the values were taken. Amplitudes have none.
  std::string keys;      ///< The keys of a case that bear on the format, with spaces between them.
  std::string doubt;     ///< Says why the directions may not be those of the sea, if they may not.

  std::vector<double> frequencies;  ///< The frequencies are in hertz.
  std::vector<double> density;      ///< The density at each frequency, in m^2/Hz.
  Compass compass = Compass::cartesian;
  /// The edges of the sectors of directions, if there are any: rising, in radians of travel
  /// anticlockwise from +x if north is +y. A single direction is a sector of no width.
  std::vector<double> edges;
  std::vector<std::vector<double>> sectors;  ///< The density in m^2/Hz, by frequency and sector.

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

  /// Returns the significant height in metres, by the trapezoid rule.
  [[nodiscard]] double hm0() const;
  [[nodiscard]] double peak_period() const;
  /// Returns the mean direction in radians, counted as the edges are.
  [[nodiscard]] double mean_direction() const;
};

}  // namespace undula::formats
