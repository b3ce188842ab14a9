// SWAN's standard spectral files, in one and two dimensions.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/cells.hpp"
#include "formats/line_reader.hpp"
#include "input/spectrum_file.hpp"

namespace undula::input {
namespace {

constexpr double rho_g = 1025 * 9.81;  // SWAN's defaults, by which it turns variance into energy
constexpr int spread_directions = 360;

struct Quantity {
  std::string name;
  double exception = 0;  ///< Stands for a value that is not defined.
};

struct Header {
  bool has_times = false;
  std::size_t sites = 0;
  std::vector<double> frequencies;
  std::vector<double> directions;  ///< None in one dimension.
  Compass compass = Compass::cartesian;
  std::vector<Quantity> quantities;
};

std::string expect(LineReader& lines, const Words& keywords) {
  std::string word = lower_case(lines.take()[0]);
  if (std::ranges::none_of(keywords, [&](auto key) { return word.starts_with(lower_case(key)); })) {
    lines.refuse(fmt::format("{} is due here, not {}.", listed(keywords, "or"), in_quotes(word)));
  }
  return word;
}

Compass compass_of(std::string_view keyword) {
  return keyword == "ndir" ? Compass::from_north : Compass::cartesian;
}

void read_quantities(LineReader& lines, Header& header) {
  const std::array<Words, 3> names = {Words{"VaDens", "EnDens"}, Words{"NDIR", "CDIR"},
                                      Words{"DSPRD", "DEGR"}};
  expect(lines, {"QUANT"});
  const std::size_t count = lines.count();
  if (count != 1 && (count != 3 || !header.directions.empty())) {
    lines.refuse("a spectrum has one quantity, or three in one dimension.");
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::string name = expect(lines, names.at(i));
    lines.take();  // the unit, which the name implies
    header.quantities.push_back({name, lines.column(1)[0]});
    if (i == 1) header.compass = compass_of(name);
  }
}

Header read_header(LineReader& lines) {
  Header header;
  lines.take();
  header.has_times = lines.keyword() == "time";
  if (header.has_times) {
    lines.take();
    if (lines.count() != 1) lines.refuse("only time coding option 1, ISO's, can be read.");
  }
  expect(lines, {"LOCATIONS", "LONLAT"});
  header.sites = lines.count();
  lines.column(header.sites);
  expect(lines, {"AFREQ", "RFREQ"});
  header.frequencies = lines.column(lines.count());
  if (lines.keyword() == "ndir" || lines.keyword() == "cdir") {
    header.compass = compass_of(expect(lines, {"NDIR", "CDIR"}));
    header.directions = lines.column(lines.count());
  }
  read_quantities(lines, header);
  const std::size_t directions =
      header.quantities.size() == 3 ? spread_directions : header.directions.size();
  if (1.0 * header.frequencies.size() * directions > limits::spectrum_values) {
    lines.refuse(
        fmt::format("{} frequencies by {} directions pass the limit of {:g} values. Write fewer.",
                    header.frequencies.size(), directions, limits::spectrum_values));
  }
  return header;
}

/// From 20161011.000000.
double read_date(LineReader& lines) {
  const double stamp = std::clamp(lines.column(1)[0], 0.0, 1e8);
  const int day = static_cast<int>(stamp);
  const auto clock = std::lround((stamp - day) * 1e6);
  const long seconds = clock / 10000 * 3600 + clock / 100 % 100 * 60 + clock % 100;
  const std::optional<double> date = to_date(day / 10000, day / 100 % 100, day % 100, seconds);
  if (!date) lines.refuse("a date such as 20240131.120000 is due here.");
  return *date;
}

/// The values of one site at one time, by frequency. None if it has no waves.
std::vector<double> read_block(LineReader& lines, const Header& header) {
  const bool has_directions = !header.directions.empty();
  const std::string kind =
      expect(lines, {has_directions ? "FACTOR" : "LOCATION", "ZERO", "NODATA"});
  if (kind == "zero" || kind == "nodata") return {};
  if (!has_directions) {
    if (lines.keyword() != "nodata") {
      return lines.numbers(header.frequencies.size() * header.quantities.size());
    }
    lines.take();
    return {};
  }
  const double factor = lines.column(1)[0];
  std::vector<double> values = lines.numbers(header.frequencies.size() * header.directions.size());
  for (double& value : values) value *= factor;
  return values;
}

/// Gives each frequency the cos-2s spreading that has its mean direction and its spread.
void spread_out(const std::vector<double>& block, double scale, const Header& header,
                MeasuredSpectrum& spectrum) {
  constexpr int count = spread_directions;
  constexpr double radian = std::numbers::pi / 180;
  std::vector<double> directions(count);
  for (int j = 0; j < count; ++j) directions[j] = j;
  std::vector<double> per_degree(header.frequencies.size() * count);
  for (std::size_t i = 0; i < header.frequencies.size(); ++i) {
    const auto [density, mean, spread] =
        std::array{block[3 * i], block[3 * i + 1], block[3 * i + 2]};
    // SWAN writes the exception values where a frequency has no energy.
    if (density == header.quantities[0].exception || density == 0) continue;
    const bool is_known = mean != header.quantities[1].exception && spread >= 0;
    const double s = is_known ? 2 / std::pow(std::clamp(spread, 0.5, 81.0) * radian, 2) - 1 : 0;
    double sum = 0;
    for (int j = 0; j < count; ++j) {
      sum += per_degree[i * count + j] = std::pow(0.5 + 0.5 * std::cos((j - mean) * radian), s);
    }
    for (int j = 0; j < count; ++j) per_degree[i * count + j] *= scale * density / sum;
  }
  spectrum.set_directional(directions, per_degree);
}

}  // namespace

MeasuredSpectrum read_swan(const Entry& train, LineReader lines) {
  const Header header = read_header(lines);
  MeasuredSpectrum spectrum;
  spectrum.origin = header.directions.empty() ? "SWAN 1D" : "SWAN 2D";
  spectrum.frequencies = header.frequencies;
  spectrum.compass = header.compass;
  const std::size_t site = choose_site(train, header.sites, spectrum);
  std::vector<double> dates;
  std::vector<std::vector<double>> blocks;
  while (!lines.at_end()) {
    dates.push_back(header.has_times ? read_date(lines) : NAN);
    for (std::size_t i = 0; i < header.sites; ++i) {
      std::vector<double> block = read_block(lines, header);
      if (i == site) blocks.push_back(std::move(block));
    }
  }
  const std::size_t record = choose_record(train, dates, spectrum);
  std::vector<double>& block = blocks[record];
  const double scale = header.quantities[0].name == "endens" ? 1 / rho_g : 1;
  if (block.empty()) {
    spectrum.density.assign(header.frequencies.size(), 0);
  } else if (header.quantities.size() == 3) {
    spread_out(block, scale, header, spectrum);
  } else if (header.directions.empty()) {
    std::ranges::replace(block, header.quantities[0].exception, 0.0);
    for (const double value : block) spectrum.density.push_back(scale * value);
  } else {
    for (double& value : block) value *= scale;
    spectrum.set_directional(header.directions, block);
  }
  return spectrum;
}

}  // namespace undula::input
