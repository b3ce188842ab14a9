// The spectral densities of the National Data Buoy Center, historical and real-time.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/cells.hpp"
#include "formats/spectra/readers.hpp"
#include "formats/spectra/spectral_units.hpp"

namespace undula::formats {
namespace {

double density_in(std::string_view word, const LineReader& lines) {
  const double value = word == "MM" ? NAN : lines.number(word);
  return value == 999 ? NAN : value;
}

double date_of(const Words& row, std::size_t date_columns, const LineReader& lines) {
  const auto part = [&](std::size_t i) {
    return i < date_columns ? static_cast<int>(std::clamp(lines.number(row[i]), -1.0, 1e4)) : 0;
  };
  const int year = part(0) < 100 ? 1900 + part(0) : part(0);
  const std::optional<double> date = to_date(year, part(1), part(2), 3600 * part(3) + 60 * part(4));
  const bool is_time = part(3) >= 0 && part(3) <= 24 && part(4) >= 0 && part(4) < 60;
  if (!date || !is_time) lines.refuse("does not start with a date and a time.");
  return *date;
}

struct Record {
  std::vector<double> frequencies;
  std::vector<double> density;
};

/// A separation frequency, then pairs such as 0.060 (0.063).
Record real_time_record(const Words& row, std::size_t date_columns, const LineReader& lines) {
  if ((row.size() - date_columns) % 2 == 0 || !row.back().ends_with(')')) {
    lines.refuse("does not end in pairs of a density and its frequency in brackets.");
  }
  Record record;
  for (std::size_t i = date_columns + 1; i < row.size(); i += 2) {
    record.density.push_back(density_in(row[i], lines));
    record.frequencies.push_back(lines.number(trimmed(row[i + 1], "()")));
  }
  return record;
}

/// The frequencies are the headings.
Record historical_record(const Words& row, const Words& header, std::size_t date_columns,
                         const LineReader& lines) {
  if (row.size() != header.size()) {
    lines.refuse(fmt::format("has {} values for {} headings.", row.size(), header.size()));
  }
  Record record;
  for (std::size_t i = date_columns; i < row.size(); ++i) {
    record.density.push_back(density_in(row[i], lines));
    record.frequencies.push_back(lines.number(header[i]));
  }
  return record;
}

/// Whether the last density that is there passes five times Phillips' saturation range, which is
/// 0.0081 g^2 / (2 pi)^4 f^-5. The tails of storms reach about three times.
bool is_past_saturation(const Record& record) {
  for (std::size_t i = record.density.size(); i-- > 0;) {
    if (std::isnan(record.density[i])) continue;
    return record.density[i] * std::pow(record.frequencies[i], 5) > 5 * 5.0e-4;
  }
  return false;
}

/// The historical files of directions, and of the coefficients r1 and r2, have the same header as
/// those of densities. But their values are whole degrees or per cent, and have no tail.
void refuse_directions(const std::vector<Record>& records) {
  bool are_whole = true;
  double greatest = 0;
  for (const Record& record : records) {
    for (const double value : record.density) {
      if (value > std::floor(value)) are_whole = false;
      greatest = std::fmax(greatest, value);
    }
  }
  are_whole = are_whole && greatest >= 10;
  if (!are_whole && 2 * std::ranges::count_if(records, is_past_saturation) <= std::ssize(records)) {
    return;
  }
  throw KeyError("units",
                 fmt::format("is missing, and the values of this NDBC file {}, as in its files of "
                             "directions (swdir, swdir2, swr1 and swr2, with d, i, j or k in their "
                             "names). Use its swden file, with w, or give `units: m2/Hz` if these "
                             "are densities.",
                             are_whole ? "are whole numbers" : "do not fall off with frequency"));
}

}  // namespace

bool begins_ndbc(const Words& words) {
  const std::size_t year = words[0] == "#" ? 1 : 0;
  return words.size() > year + 4 && trimmed(words[year], "#").starts_with("yy") &&
         words[year + 1] == "mm";
}

MeasuredSpectrum read_ndbc(LineReader lines, const SpectrumKeys& keys) {
  Words header = lines.take();
  if (header[0] == "#") header.erase(header.begin());
  const std::size_t date_columns = lower_case(header.at(4)) == "mm" ? 5 : 4;
  const bool is_real_time =
      std::ranges::any_of(header, [](auto word) { return lower_case(word) == "spec_1"; });
  if (!is_real_time && !to_number(header.back())) {
    lines.refuse("this NDBC file holds no spectral densities. Use its swden or data_spec file.");
  }
  std::vector<double> dates;
  std::vector<Record> records;
  while (!lines.at_end()) {
    const Words row = lines.take();
    if (row[0].starts_with('#')) continue;
    if (row.size() < date_columns + 2) lines.refuse("has no densities.");
    dates.push_back(date_of(row, date_columns, lines));
    records.push_back(is_real_time ? real_time_record(row, date_columns, lines)
                                   : historical_record(row, header, date_columns, lines));
  }
  if (!is_real_time && keys.units.empty()) refuse_directions(records);
  const Record& chosen = records[keys.record(dates)];
  MeasuredSpectrum spectrum;
  spectrum.format = is_real_time ? "NDBC data_spec" : "NDBC swden";
  spectrum.units = keys.units.empty() ? "m2/Hz" : keys.units;
  spectrum.keys = "units";
  spectrum.frequencies = chosen.frequencies;
  const double scale = density_factor(spectrum.units, {}, "the NDBC file");
  for (const double value : chosen.density) spectrum.density.push_back(scale * value);
  return spectrum;
}

}  // namespace undula::formats
