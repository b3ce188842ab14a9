// The spectral densities of the National Data Buoy Center, historical and real-time.
#include <algorithm>
#include <cmath>

#include "formats/cells.hpp"
#include "formats/line_reader.hpp"
#include "input/spectrum_file.hpp"

namespace undula::input {
namespace {

constexpr double missing = 999;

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
    record.density.push_back(row[i] == "MM" ? missing : lines.number(row[i]));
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
    record.density.push_back(row[i] == "MM" ? missing : lines.number(row[i]));
    record.frequencies.push_back(lines.number(header[i]));
  }
  return record;
}

}  // namespace

MeasuredSpectrum read_ndbc(const Entry& train, LineReader lines) {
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
  MeasuredSpectrum spectrum;
  spectrum.origin = "NDBC";
  const std::size_t chosen = choose_record(train, dates, spectrum);
  spectrum.frequencies = records[chosen].frequencies;
  spectrum.density = records[chosen].density;
  std::ranges::replace(spectrum.density, missing, NAN);
  return spectrum;
}

}  // namespace undula::input
