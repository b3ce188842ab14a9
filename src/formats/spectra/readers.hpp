// The readers of spectra. Each throws InputError, or KeyError if a key of the case would help.
#pragma once

#include <functional>

#include "formats/line_reader.hpp"
#include "formats/spectra/spectrum.hpp"

namespace undula::formats {

/// The remedy for a format that is not read.
constexpr std::string_view convert_spectrum =
    "Other formats of spectra are converted by `undula-post convert SPECTRUM -o SPECTRUM.nc`.";

/// What a case says of its file of spectra.
struct SpectrumKeys {
  std::function<std::size_t(std::size_t sites)> site;  ///< Gives the index of the one to read.
  /// Gives the index of the record to read, from their dates. One with no date has NaN.
  std::function<std::size_t(const std::vector<double>& dates)> record;
  // These three, if they are given, stand in place of what the file says.
  std::string variable;
  std::string units;
  std::optional<Compass> convention;
};

/// Converts as `conversion` does, but also spellings of TeX and of names, as "m^{2}.s" and "m2_Hz".
std::optional<double> spectral_conversion(std::string_view written, std::string_view target);

struct DensityKind {
  bool has_directions = false;
  bool is_angular = false;  ///< Its band is in rad/s, unless its unit names hertz.
};

/// Returns the factor that turns densities in `unit` into m^2/Hz, or with directions m^2/Hz/degree.
/// Throws the KeyError of `units` if there is none. `subject` names the values and their file.
double density_factor(std::string_view unit, DensityKind kind, const std::string& subject);

// Each function tells whether a line's words, in lower case, are the first of such a file.
bool begins_swan(const Words& words);
bool begins_ndbc(const Words& words);
bool begins_funwave(const Words& words);

MeasuredSpectrum read_swan(LineReader lines, const SpectrumKeys& keys);
MeasuredSpectrum read_ndbc(LineReader lines, const SpectrumKeys& keys);
MeasuredSpectrum read_funwave(LineReader lines);
MeasuredSpectrum read_netcdf_spectrum(InputFile file, const SpectrumKeys& keys);

/// Tells whether the text, though it may be damaged, has rows whose first or second numbers keep
/// rising or falling, as a table's frequencies do.
bool is_like_density_table(std::string_view text);

/// Finds the column that is headed as frequencies, or else takes the first.
std::size_t frequency_column(const Table& table);

MeasuredSpectrum read_density_table(const Table& table, std::size_t column,
                                    const SpectrumKeys& keys);

}  // namespace undula::formats
