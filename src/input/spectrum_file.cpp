#include "input/spectrum_file.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <map>
#include <numbers>
#include <numeric>

#include "formats/cells.hpp"
#include "formats/text_file.hpp"

namespace undula::input {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

double trapezoid_weight(const std::vector<double>& points, std::size_t i) {
  return (points[std::min(i + 1, points.size() - 1)] - points[i == 0 ? 0 : i - 1]) / 2;
}

/// Directions from 0 to 720 with their places in the file, starting after the widest gap.
std::vector<std::pair<double, std::size_t>> in_rising_order(const std::vector<double>& directions,
                                                            Compass compass) {
  std::map<double, std::size_t> unique;  // a file may hold both 0 and 360
  for (std::size_t j = 0; j < directions.size(); ++j) {
    const double angle = to_cartesian(directions[j], compass);
    unique.emplace(angle - 360 * std::floor(angle / 360), j);
  }
  std::vector<std::pair<double, std::size_t>> sorted(unique.begin(), unique.end());
  std::size_t first = 0;
  double widest = sorted.front().first + 360 - sorted.back().first;
  for (std::size_t j = 1; j < sorted.size(); ++j) {
    const double gap = sorted[j].first - sorted[j - 1].first;
    if (gap > widest) std::tie(first, widest) = std::pair(j, gap);
  }
  for (std::size_t j = 0; j < first; ++j) sorted[j].first += 360;
  std::ranges::sort(sorted);
  return sorted;
}

bool begins_swan(const Words& words) {
  return words.size() > 1 && words[0] == "swan" && words[1] == "1";
}

bool begins_ndbc(const Words& words) {
  const std::size_t year = words[0] == "#" ? 1 : 0;
  return words.size() > year + 4 && trimmed(words[year], "#").starts_with("yy") &&
         words[year + 1] == "mm";
}

bool begins_funwave(const Words& words) {
  return to_number(words[0]) &&
         std::ranges::any_of(words, [](std::string_view word) { return holds(word, "numfreq"); });
}

MeasuredSpectrum read_any_format(const Entry& train, InputFile file) {
  if (file.bytes.starts_with("CDF") || file.bytes.starts_with("\x89HDF")) {
    return read_netcdf_spectrum(train, std::move(file));
  }
  const std::string text = to_text(file.bytes, file.name);
  if (const auto body = find_body(text, file.name, begins_swan)) {
    return read_swan(train, LineReader(*body));
  }
  if (const auto body = find_body(text, file.name, begins_ndbc)) {
    return read_ndbc(train, LineReader(*body));
  }
  if (const auto body = find_body(text, file.name, begins_funwave)) {
    return read_funwave(LineReader(*body));
  }
  return read_density_table(train, parse_table(text, file.name));
}

/// An index from a number that counts from 1.
std::size_t choose(const Entry& entry, std::size_t count) {
  if (!entry.given() && count > 1) {
    entry.warn("is not given, so the first of the file's {} is used. Give 1 to {}.", count, count);
  }
  return entry.or_default(1).integer(1, static_cast<int>(count)) - 1;
}

std::size_t record_at(const Entry& entry, double date, const std::vector<double>& dates) {
  if (std::isnan(dates[0])) entry.refuse("the file has no dates. Give a number from 1.");
  const auto nearest =
      std::ranges::min_element(dates, {}, [&](double other) { return std::abs(other - date); });
  if (std::abs(*nearest - date) > 59) {
    entry.refuse("the file has no record of that time. The nearest is {}, in UTC.",
                 date_text(*nearest));
  }
  return nearest - dates.begin();
}

}  // namespace

double to_cartesian(double degrees, Compass compass) {
  if (compass == Compass::cartesian) return degrees;
  return (compass == Compass::from_north ? 270 : 90) - degrees;
}

void MeasuredSpectrum::set_directional(const std::vector<double>& directions,
                                       const std::vector<double>& per_degree) {
  const auto sorted = in_rising_order(directions, compass);
  const std::size_t count = sorted.size();
  edges.assign(count + 1, 0);
  for (std::size_t j = 1; j < count; ++j) edges[j] = (sorted[j - 1].first + sorted[j].first) / 2;
  edges[0] = count > 1 ? 2 * sorted[0].first - edges[1] : NAN;
  edges[count] = 2 * sorted.back().first - edges[count - 1];
  sectors.assign(frequencies.size(), std::vector<double>(count));
  density.assign(frequencies.size(), 0);
  for (std::size_t i = 0; i < frequencies.size(); ++i) {
    for (std::size_t j = 0; j < count; ++j) {
      const double value = per_degree[i * directions.size() + sorted[j].second];
      sectors[i][j] = (value >= 0 ? value : NAN) * (edges[j + 1] - edges[j]);
      density[i] += sectors[i][j];
    }
  }
  for (double& edge : edges) edge *= radians_per_degree;
}

double MeasuredSpectrum::hm0() const {
  double m0 = 0;
  for (std::size_t i = 0; i < density.size(); ++i) {
    m0 += trapezoid_weight(frequencies, i) * density[i];
  }
  return 4 * std::sqrt(m0);
}

double MeasuredSpectrum::peak_period() const {
  const auto first = density.begin() + (frequencies[0] == 0 ? 1 : 0);
  return 1 / frequencies[std::max_element(first, density.end()) - density.begin()];
}

double MeasuredSpectrum::mean_direction() const {
  std::complex<double> sum = 0;
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    for (std::size_t j = 0; j < sectors[i].size(); ++j) {
      sum += trapezoid_weight(frequencies, i) * sectors[i][j] *
             std::polar(1.0, (edges[j] + edges[j + 1]) / 2);
    }
  }
  return std::arg(sum);
}

std::size_t choose_site(const Entry& train, std::size_t count, MeasuredSpectrum& spectrum) {
  const std::size_t site = choose(train["site"], count);
  spectrum.has_sites = true;
  if (count > 1) spectrum.origin += fmt::format(", site {} of {}", site + 1, count);
  return site;
}

std::size_t choose_record(const Entry& train, const std::vector<double>& dates,
                          MeasuredSpectrum& spectrum) {
  const Entry entry = train["record"];
  if (dates.empty()) train["file"].refuse("holds no records. Check that it is complete.");
  const bool is_date = entry.given() && !to_number(entry.text());
  const std::optional<double> date = is_date ? to_date(entry.text()) : std::nullopt;
  if (is_date && !date) {
    entry.refuse("{} is not known. Give a number from 1, or a date such as 2024-01-31 12:00.",
                 in_quotes(entry.text()));
  }
  const std::size_t record = date ? record_at(entry, *date, dates) : choose(entry, dates.size());
  spectrum.has_records = true;
  if (dates.size() > 1) spectrum.origin += fmt::format(", record {}", record + 1);
  if (!std::isnan(dates[record])) spectrum.origin += " of " + date_text(dates[record]);
  return record;
}

MeasuredSpectrum read_spectrum_file(const Entry& train) {
  MeasuredSpectrum spectrum = read_any_format(train, read_input_file(train));
  if (!spectrum.has_columns && train["column"].given()) {
    train["column"].refuse("is for a table, but the file is {}. Remove it.", spectrum.origin);
  }
  if (!spectrum.has_sites && train["site"].given()) choose(train["site"], 1);
  if (!spectrum.has_records && train["record"].given()) choose(train["record"], 1);
  std::vector<double>& frequencies = spectrum.frequencies;
  if (frequencies.front() > frequencies.back()) {
    std::ranges::reverse(frequencies);
    std::ranges::reverse(spectrum.density);
    std::ranges::reverse(spectrum.sectors);
  }
  const Entry file = train["file"];
  if (frequencies.size() < 2) file.refuse("has one frequency, where a spectrum needs several.");
  for (std::size_t i = 0; i < frequencies.size(); ++i) {
    if (!(frequencies[i] >= 0) || (i > 0 && frequencies[i] <= frequencies[i - 1])) {
      file.refuse("the frequency {} Hz is out of order or repeated. Sort them.", frequencies[i]);
    }
    if (!(spectrum.density[i] >= 0)) {
      file.refuse("the density at {} Hz is missing or negative ({}). Choose another spectrum.",
                  frequencies[i], spectrum.origin);
    }
  }
  if (!std::isfinite(spectrum.hm0() + frequencies.back())) {
    file.refuse("the spectrum is out of all proportion ({}). Check its units.", spectrum.origin);
  }
  if (!std::isnormal(spectrum.hm0())) {
    file.refuse("the spectrum has no energy ({}). Choose another.", spectrum.origin);
  }
  return spectrum;
}

}  // namespace undula::input
