// Spectra as buoys and spectral models write them.
#pragma once

#include <string>
#include <vector>

#include "formats/line_reader.hpp"
#include "input/input_file.hpp"

namespace undula::input {

/// How a file counts its directions, in degrees.
enum class Compass { cartesian, from_north, towards_north };

struct MeasuredSpectrum {
  std::string origin;               ///< The format, site and record, for the summary.
  std::vector<double> frequencies;  ///< In hertz, rising.
  std::vector<double> density;      ///< In m^2/Hz.
  Compass compass = Compass::cartesian;
  /// Of sectors of directions, rising, in radians anticlockwise from +x. Empty if there are none.
  std::vector<double> edges;
  std::vector<std::vector<double>> sectors;  ///< The density in each, at each frequency.
  // Which of the keys that choose a spectrum the format takes.
  bool has_sites = false;
  bool has_records = false;
  bool has_columns = false;

  /// Sets the sectors and the density from `per_degree[frequency * directions + direction]`.
  void set_directional(const std::vector<double>& directions,
                       const std::vector<double>& per_degree);

  /// By the trapezoid rule.
  [[nodiscard]] double hm0() const;
  [[nodiscard]] double peak_period() const;
  [[nodiscard]] double mean_direction() const;
};

/// The spectrum that the keys file, site, record and column of `train` choose.
MeasuredSpectrum read_spectrum_file(const Entry& train);

// What the readers of the formats share.

/// The same direction in degrees anticlockwise from +x, towards which the waves go.
double to_cartesian(double degrees, Compass compass);

/// The index of the site that `train` asks for. Notes it in `spectrum.origin`.
std::size_t choose_site(const Entry& train, std::size_t count, MeasuredSpectrum& spectrum);

/// The same for the record. A record with no date has NaN.
std::size_t choose_record(const Entry& train, const std::vector<double>& dates,
                          MeasuredSpectrum& spectrum);

MeasuredSpectrum read_swan(const Entry& train, LineReader lines);
MeasuredSpectrum read_ndbc(const Entry& train, LineReader lines);
MeasuredSpectrum read_funwave(LineReader lines);
MeasuredSpectrum read_density_table(const Entry& train, const Table& table);
MeasuredSpectrum read_netcdf_spectrum(const Entry& train, InputFile file);

}  // namespace undula::input
