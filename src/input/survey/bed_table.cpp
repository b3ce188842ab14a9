// Tables of x, y and a value, or of x and a value.
#include <algorithm>
#include <cmath>

#include "formats/cells.hpp"
#include "formats/heading.hpp"
#include "formats/units.hpp"
#include "input/gis/place_columns.hpp"
#include "input/survey/bed_file.hpp"
#include "input/table_doubts.hpp"

namespace undula::input {
namespace {

using Columns = std::vector<std::size_t>;

bool names_values(const Table::Column& column) {
  const std::string name = parse_heading(column.heading).name;
  return name == "z" || !direction_in_name(name).empty();
}

/// Empty unless the headings leave no doubt.
Columns columns_by_heading(const Table& table, const Columns& numeric) {
  const std::optional<std::size_t> x = x_column(table);
  const std::optional<std::size_t> y = y_column(table);
  Columns others;
  Columns named;
  for (const std::size_t i : numeric) {
    if (i == x || i == y) continue;
    others.push_back(i);
    if (names_values(table.columns[i])) named.push_back(i);
  }
  if (x && y && (others.size() == 1 || named.size() == 1)) {
    return {*x, *y, others.size() == 1 ? others[0] : named[0]};
  }
  // The y of a profile is often its height.
  if (x && numeric.size() == 2 && std::ranges::count(numeric, *x) == 1) {
    return {*x, numeric[0] == *x ? numeric[1] : numeric[0]};
  }
  return {};
}

/// Whether a heading says that the columns are not in the usual order.
bool is_out_of_order(const Table& table, const Columns& numeric) {
  const std::optional<std::size_t> x = x_column(table);
  const std::optional<std::size_t> y = y_column(table);
  const auto is_value = [&](std::size_t i) {
    return !direction_in_name(table.columns[i].heading).empty();
  };
  return (x && *x != numeric[0]) || (y && *y != numeric[1]) ||
         std::any_of(numeric.begin(), numeric.end() - 1, is_value);
}

/// A column with a stray word among its numbers counts, so that the word is refused. So does one
/// of words alone, if it is all that is headed as the bed.
Columns numeric_columns(const Table& table) {
  const bool names_one = std::ranges::count_if(table.columns, names_values) == 1;
  Columns numeric;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const std::vector<double>& values = table.columns[i].values;
    const auto missing =
        std::ranges::count_if(values, [](double value) { return std::isnan(value); });
    if (missing < std::ssize(values) || (names_one && names_values(table.columns[i])))
      numeric.push_back(i);
  }
  return numeric;
}

/// For columns that are taken in their order, whatever their headings say.
void warn_of_order(const Entry& entry, const Table& table, const Columns& columns) {
  const auto heading = [&](std::size_t n) { return in_quotes(table.columns[columns[n]].heading); };
  const bool is_profile = columns.size() == 2;
  if (!has_heading(table.columns[columns[0]]) ||
      (is_profile && names_values(table.columns[columns[1]])))
    return;
  entry.warn(
      "is missing, and the headings of {} are not all known, so {} is taken as x{} and {} as the "
      "bed. Give `columns: [{}]` with the headings in that order.",
      table.name, heading(0), is_profile ? "" : ", " + heading(1) + " as y",
      heading(columns.size() - 1), is_profile ? "x, value" : "x, y, value");
}

Columns choose_columns(const Entry& entry, const Table& table) {
  Columns columns;
  if (entry.given()) {
    if (!entry.is_list() || entry.items().size() < 2 || entry.items().size() > 3) {
      entry.refuse("must be [x, y, value], or [x, value] for a profile. Give each as {}.",
                   column_choices(table));
    }
    for (const Entry& item : entry.items()) {
      columns.push_back(find_column(item, table));
      if (std::ranges::count(columns, columns.back()) > 1) item.refuse("is named twice.");
    }
    return columns;
  }
  Columns numeric = numeric_columns(table);
  const std::optional<std::size_t> y = y_column(table);
  if (numeric.size() == 2 && y && x_column(table) &&
      !parse_heading(table.columns[*y].heading).name.starts_with('y')) {
    entry.refuse(
        "is missing, and {} has places but no depths. Add those, or give [x, value] for a profile.",
        table.name);
  }
  columns = columns_by_heading(table, numeric);
  if (!columns.empty()) return columns;
  if ((numeric.size() == 2 || numeric.size() == 3) && !is_out_of_order(table, numeric)) {
    warn_of_order(entry, table, numeric);
    return numeric;
  }
  entry.refuse(
      "is missing, and {} has {} column{} of numbers. For soundings give [x, y, value], and for a "
      "profile [x, value], each as {}. For a bare matrix give `spacing` or `x_file` instead.",
      table.name, numeric.size(), numeric.size() == 1 ? "" : "s", column_choices(table));
}

/// Sorted, and each once.
std::vector<double> distinct(std::vector<double> values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

/// Whether nearly every point has its neighbours, as where a grid was exported without its land.
bool has_few_holes(const std::vector<bool>& taken, std::size_t nx, std::size_t points) {
  std::size_t enclosed = 0;
  for (std::size_t n = 0; n + nx + 1 < taken.size(); ++n) {
    if (taken[n] && taken[n + 1] && taken[n + nx]) ++enclosed;
  }
  return points == taken.size() || 10 * enclosed > 8 * points;
}

void check_order(const Table& table, const std::vector<double>& x) {
  for (std::size_t n = 1; n < x.size(); ++n) {
    if ((x[n] - x[n - 1]) * (x.back() - x.front()) > 0) continue;
    refuse_line(table.name, table.lines[n],
                fmt::format("x = {:.10g} follows {:.10g}, but a profile's x must rise or fall "
                            "throughout. Sort the rows, and spread a step over some distance.",
                            x[n], x[n - 1]));
  }
}

void check_same_unit(const Entry& file, const Table& table, const Columns& columns) {
  const std::string& x = table.columns[columns[0]].heading;
  const std::string& y = table.columns[columns[1]].heading;
  const std::string y_written = parse_heading(y).unit;
  const std::optional<Unit> y_unit = find_unit(y_written);
  const std::string x_unit = parse_heading(x).unit;
  if (y_written == x_unit || (!y_unit && !is_ambiguous_length(y_written))) return;
  if (conversion(y_written, x_unit.empty() ? "m" : x_unit) == 1) return;
  file.refuse("the columns {} and {} of {} differ in their units. Give them the same.",
              in_quotes(x), in_quotes(y), table.name);
}

void refuse_unit_of_places(const Entry& section, const Table& table, std::size_t column) {
  if (section["xy_units"].given() || section["crs"].given()) return;
  const std::optional<Mention> mention = find_unit_of_places(table, column);
  if (!mention) return;
  section["xy_units"].refuse(
      "is missing. The places name no unit, but {} mentions {}. Give `xy_units: m`, or their unit.",
      mention->place, in_quotes(mention->word));
}

}  // namespace

void recognise_layout(BedFile& bed) {
  std::vector<double> xs = distinct(bed.x);
  std::vector<double> ys = distinct(bed.y);
  if (xs.size() * ys.size() > 20 * bed.values.size()) return;
  std::vector<double> values(xs.size() * ys.size(), NAN);
  std::vector<bool> taken(values.size());
  for (std::size_t n = 0; n < bed.values.size(); ++n) {
    const std::size_t at = (std::ranges::lower_bound(ys, bed.y[n]) - ys.begin()) * xs.size() +
                           (std::ranges::lower_bound(xs, bed.x[n]) - xs.begin());
    if (taken[at] && values[at] != bed.values[n]) return;
    taken[at] = true;
    values[at] = bed.values[n];
  }
  if (!has_few_holes(taken, xs.size(), std::count(taken.begin(), taken.end(), true))) return;
  bed.kind = ys.size() == 1 ? BedFile::Kind::profile : BedFile::Kind::lattice;
  bed.x = std::move(xs);
  bed.y = std::move(ys);
  bed.values = std::move(values);
}

BedFile read_bed_table(const Entry& section, const Table& table) {
  refuse_keys(section, "variable", "has no use with a table, whose key is `columns`");
  warn_of_skipped_rows(section["file"], table);
  const Columns columns = choose_columns(section["columns"], table);
  const std::string& x_heading = table.columns[columns.front()].heading;
  const std::string& heading = table.columns[columns.back()].heading;
  BedFile bed;
  bed.format = "table";
  bed.x = coordinates_in(table, columns.front());
  bed.values = table.numbers(columns.back());
  bed.positive = direction_in_name(heading);
  bed.units = parse_heading(heading).unit;
  if (!section["units"].given() && bed.units.empty())
    refuse_any_units_in_titles(section["units"], table);
  if (names_longitude(x_heading)) {
    bed.crs = "EPSG:4326";
  } else {
    bed.xy_units = parse_heading(x_heading).unit;
    if (bed.xy_units.empty()) refuse_unit_of_places(section, table, columns.front());
  }
  if (columns.size() == 3 && bed.crs.empty()) check_same_unit(section["file"], table, columns);
  bed.kind = columns.size() == 2 ? BedFile::Kind::profile : BedFile::Kind::soundings;
  if (columns.size() == 2) check_order(table, bed.x);
  if (columns.size() == 3) bed.y = coordinates_in(table, columns[1]);
  return bed;
}

}  // namespace undula::input
