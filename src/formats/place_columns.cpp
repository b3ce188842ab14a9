#include "formats/place_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/cells.hpp"
#include "formats/columns.hpp"
#include "formats/heading.hpp"

namespace undula::formats {
namespace {

/// The headings of the columns along one axis.
struct AxisNames {
  Words whole;     ///< These are a whole heading.
  Words words;     ///< These may stand beside any other word.
  Words bearings;  ///< These stand alone or beside a map's name, as "time EST" is no place.
};

const AxisNames x_axis{
    {"x", "east", "easting", "eastings", "e", "utmx", "utm_x", "point_x", "lon", "long",
     "longitude", "distance", "chainage"},
    {"x", "xcoord", "xpos", "easting", "lon", "longitude", "rechtswert", "ostwert"},
    {"e", "east", "eastings", "utme", "est", "este", "leste", "ost", "oost", "\u00F8st", "\u00D8st",
     "rechts", "lng", "longitud"}};
const AxisNames y_axis{
    {"y", "north", "northing", "northings", "n", "utmy", "utm_y", "point_y", "lat", "latitude"},
    {"y", "ycoord", "ypos", "northing", "lat", "latitude", "hochwert", "nordwert"},
    {"n", "north", "northings", "utmn", "nord", "norte", "noord", "hoch", "latitud"}};

bool names_map(std::string_view word) {
  return std::ranges::any_of(Words{"utm", "coord", "koord", "grid", "pos", "gps", "etrs", "wgs",
                                   "nad", "mga", "nztm", "osgb", "lv", "gk", "local"},
                             [&](std::string_view start) { return word.starts_with(start); });
}

/// Scores a heading from 0, if it is not the axis's, to 4 if it surely is.
int likeness(const std::string& heading, const AxisNames& axis, bool has_e_and_n) {
  std::string name = parse_heading(heading).name;
  if (!has_e_and_n && (name == "n" || name == "e")) {
    return std::ranges::count(axis.whole, name) > 0 ? 1 : 0;
  }
  if (std::ranges::count(axis.whole, name) > 0) {
    return name == "distance" || name == "chainage" ? 3 : 4;
  }
  std::ranges::replace_if(
      name, [](char c) { return c == '_' || c == '-' || c == '.'; }, ' ');
  Words own = cells_of(name, ' ');
  if (own.size() <= 2 && std::ranges::find_first_of(own, axis.words) != own.end()) return 2;
  std::erase_if(own, names_map);
  return own.size() == 1 && (std::ranges::count(axis.bearings, own[0]) > 0 ||
                             std::ranges::count(axis.words, own[0]) > 0)
             ? 2
             : 0;
}

std::optional<std::size_t> axis_column(const Table& table, const AxisNames& axis) {
  std::optional<std::size_t> best;
  int most = 0;
  // An N without an E counts the rows as often as not.
  const bool has_e_and_n = column_named(table, {"e"}) && column_named(table, {"n"});
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    const int like = likeness(table.columns[i].heading, axis, has_e_and_n);
    if (like > most) best = i;
    most = std::max(most, like);
  }
  return best;
}

void refuse_west_and_south(const Table& table, std::size_t column) {
  const std::string& heading = table.columns[column].heading;
  const std::string lower = lower_case(heading);
  const std::string_view last =
      trimmed(std::string_view(lower).substr(lower.find_last_of(" _([\xB0") + 1), ")]");
  if (!(holds(lower, "lon") || holds(lower, "lat")) || !is_among(last, "w west s south")) return;
  throw InputError(
      fmt::format("{}: the column {} counts to the west or south. Give degrees east and north, "
                  "with signs, and head it so.",
                  table.name, in_quotes(heading)));
}

}  // namespace

bool has_heading(const Table::Column& column) {
  return !parse_heading(column.heading).name.empty();
}

bool names_longitude(std::string_view heading) {
  const std::string name = parse_heading(heading).name;
  if (name == "lng") return true;
  return name.starts_with("lon") && !holds(name, "shore") && !name.starts_with("longitudinal");
}

std::optional<std::size_t> x_column(const Table& table) {
  return axis_column(table, x_axis);
}

std::optional<std::size_t> y_column(const Table& table) {
  return axis_column(table, y_axis);
}

const std::vector<double>& coordinates_in(const Table& table, std::size_t column) {
  refuse_west_and_south(table, column);
  const std::vector<double>& values = table.numbers(column);
  const auto missing = std::ranges::find_if(values, [](double value) { return std::isnan(value); });
  if (missing == values.end()) return values;
  refuse_line(
      table.name, table.lines[missing - values.begin()],
      fmt::format("has no coordinate in column {}. Give it, or remove the row.", column + 1));
}

ColumnChoice find_place_columns(const Table& table) {
  const std::optional<std::size_t> x = x_column(table);
  const std::optional<std::size_t> y = y_column(table);
  const auto is_like_x = [](const Table::Column& column) {
    return likeness(column.heading, x_axis, false) == 2;
  };
  if (x && (x == y || (is_like_x(table.columns[*x]) &&
                       std::ranges::count_if(table.columns, is_like_x) > 1))) {
    throw KeyError("file", fmt::format("the headings of {} do not show which one column is x and "
                                       "which y. Give each place a row, "
                                       "under x and y.",
                                       table.name));
  }
  for (const std::optional<std::size_t> column : {x, y}) {
    if (column) refuse_west_and_south(table, *column);
  }
  if (x) return {y ? std::vector{*x, *y} : std::vector{*x}};
  std::vector<std::size_t> numeric;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (table.columns[i].first_word.line == 0) numeric.push_back(i);
  }
  // In Delft3D's counted blocks, heights follow x and y.
  if (!table.counts.empty() && numeric.size() > 2 && !has_heading(table.columns[0])) {
    numeric.resize(2);
  }
  if (numeric.empty() || numeric.size() > 2 || y) {
    throw KeyError(
        "file",
        fmt::format(
            "{} has {} columns of numbers, and none headed x. Head those of the places x and y.",
            table.name, numeric.size()));
  }
  if (numeric.size() == 1 || !has_heading(table.columns[numeric[0]])) return {numeric};
  return {numeric, fmt::format("the headings of {} are not known, so {} is taken as x and {} as y. "
                               "Head them x and y to say which is which.",
                               table.name, in_quotes(table.columns[numeric[0]].heading),
                               in_quotes(table.columns[numeric[1]].heading))};
}

}  // namespace undula::formats
