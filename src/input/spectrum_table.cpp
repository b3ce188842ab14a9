// A spectrum as a table of frequencies and densities.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/cells.hpp"
#include "formats/heading.hpp"
#include "formats/units.hpp"
#include "input/spectrum_file.hpp"
#include "input/table_doubts.hpp"

namespace undula::input {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;
const Words hertz_names = {"f", "freq", "frequency", "frequencies"};
const Words angular_names = {"omega", "w", "\xCF\x89", "angular frequency"};
const Words hertz_units = {"", "hz", "hertz", "1/s", "s-1", "s^-1", "1/sec", "cps"};

/// m^2 for each of the squared length that a heading names.
double area_unit(const std::string& heading) {
  for (const std::string_view name : {"cm", "mm", "ft"}) {
    for (const std::string_view power : {"2", "^2", "**2", "\xC2\xB2"}) {
      if (holds(heading, std::string(name).append(power))) {
        return std::pow(find_unit(name)->in_si, 2);
      }
    }
  }
  return 1;
}

bool names_radians(std::string_view word) {
  return word == "rad" || word == "rads" || word.starts_with("radian") || word == "omega";
}

bool read_is_angular(const Entry& file, const Table& table, std::size_t column) {
  const std::string& heading = table.columns[column].heading;
  const auto [name, unit] = parse_heading(heading);
  if (holds(name + unit, "rad") || holds(name, "omega") ||
      std::ranges::count(angular_names, name) > 0) {
    return !holds(unit, "hz");
  }
  if (std::ranges::count(hertz_units, unit) == 0 || name == "t" || holds(name, "period") ||
      holds(name, "time")) {
    file.refuse("{} starts with the column {}. A spectrum starts with frequencies, in Hz or rad/s.",
                table.name, in_quotes(heading));
  }
  const std::optional<Mention> mention = find_mention(table, names_radians);
  if (mention && unit.empty() && !holds(name, "hz")) {
    file.refuse("{} mentions {}. Head the frequencies `f (Hz)` or `omega (rad/s)`.", mention->place,
                in_quotes(mention->word));
  }
  return false;
}

/// From the column's values to m^2/Hz.
double read_density_unit(const Entry& file, const Table& table, std::size_t column,
                         bool is_angular) {
  const std::string heading = lower_case(table.columns[column].heading);
  const auto [name, written] = parse_heading(heading);
  const std::optional<Unit> unit = find_unit(written);
  if (name.starts_with("amp") || (unit && unit->of == Unit::Of::length) || written == "db") {
    file.refuse("the column {} of {} is no density. Give densities in m2/Hz.",
                in_quotes(table.columns[column].heading), table.name);
  }
  const bool names_area = area_unit(heading) != 1 || holds(heading, "m2") ||
                          holds(heading, "m^2") || holds(heading, "m**2") ||
                          holds(heading, "m\xC2\xB2");
  if (const auto mention = find_mention(table, is_other_length); mention && !names_area) {
    file.refuse("{} mentions {}. Head the densities `S (m2/Hz)` or `S ({}2/Hz)`.", mention->place,
                in_quotes(mention->word), find_unit(mention->word)->name);
  }
  const bool per_radian = holds(heading, "rad") || (is_angular && !holds(heading, "hz"));
  return area_unit(heading) * (per_radian ? two_pi : 1);
}

void check_rows(const Table& table, const std::vector<double>& frequencies,
                const std::vector<double>& densities) {
  const bool falls = frequencies.front() > frequencies.back();
  for (std::size_t i = 0; i < frequencies.size(); ++i) {
    const bool marks_gap = densities[i] == 999 || densities[i] == 9999 || densities[i] == 99999;
    if (!(frequencies[i] >= 0 && densities[i] >= 0) || marks_gap) {
      refuse_line(
          table.name, table.lines[i],
          "needs a frequency and a density of zero or more, and no mark of a missing value.");
    }
    if (i == 0 ||
        (falls ? frequencies[i] < frequencies[i - 1] : frequencies[i] > frequencies[i - 1]))
      continue;
    refuse_line(table.name, table.lines[i],
                fmt::format("the frequency {} is out of order or repeated. Sort the rows.",
                            frequencies[i]));
  }
}

}  // namespace

MeasuredSpectrum read_density_table(const Entry& train, const Table& table) {
  warn_of_skipped_rows(train["file"], table);
  const std::size_t first =
      column_named(table, hertz_names).value_or(column_named(table, angular_names).value_or(0));
  const Entry entry = train["column"];
  const std::optional<std::size_t> only = only_other_numbers(table, first);
  if (table.columns.size() < 2 || (!only && !entry.given())) {
    entry.refuse(
        "{} is read as a table, but has {} columns. It needs frequencies in the first, and "
        "densities in the second or in the one that this key names.",
        table.name, table.columns.size());
  }
  const std::size_t column =
      find_column(entry.or_default(std::to_string(only.value_or(0) + 1)), table);
  if (column == first) entry.refuse("is that of the frequencies. Columns count from 1.");
  const bool is_angular = read_is_angular(train["file"], table, first);
  const double unit = read_density_unit(train["file"], table, column, is_angular);
  MeasuredSpectrum spectrum;
  spectrum.origin = "a table";
  spectrum.has_columns = true;
  spectrum.frequencies = table.numbers(first);
  spectrum.density = table.numbers(column);
  check_rows(table, spectrum.frequencies, spectrum.density);
  for (double& frequency : spectrum.frequencies) frequency /= is_angular ? two_pi : 1;
  for (double& density : spectrum.density) density *= unit;
  return spectrum;
}

}  // namespace undula::input
