#include "input/gis/place_columns.hpp"

#include <algorithm>
#include <cmath>

#include "formats/cells.hpp"
#include "formats/heading.hpp"
#include "formats/units.hpp"
#include "input/gis/map.hpp"
#include "input/table_doubts.hpp"

namespace undula::input {
namespace {

/// The headings of the columns along one axis.
struct AxisNames {
  const Words& whole;
  Words words;     ///< These may stand beside any other word.
  Words bearings;  ///< These stand alone or beside a map's name, as "time EST" is no place.
};

const AxisNames x_axis{
    x_names,
    {"x", "xcoord", "xpos", "easting", "lon", "longitude", "rechtswert", "ostwert"},
    {"e", "east", "eastings", "utme", "est", "este", "leste", "ost", "oost", "\u00F8st", "\u00D8st",
     "rechts", "lng", "longitud"}};
const AxisNames y_axis{
    y_names,
    {"y", "ycoord", "ypos", "northing", "lat", "latitude", "hochwert", "nordwert"},
    {"n", "north", "northings", "utmn", "nord", "norte", "noord", "hoch", "latitud"}};

bool is_among(std::string_view word, const Words& words) {
  return std::ranges::find(words, word) != words.end();
}

bool names_map(std::string_view word) {
  return std::ranges::any_of(Words{"utm", "coord", "koord", "grid", "pos", "gps", "etrs", "wgs",
                                   "nad", "mga", "nztm", "osgb", "lv", "gk", "local"},
                             [&](std::string_view start) { return word.starts_with(start); });
}

/// From 0 for a heading that is not the axis's, to 4 for one that surely is.
int likeness(const std::string& heading, const AxisNames& axis, bool has_e_and_n) {
  std::string name = parse_heading(heading).name;
  if (!has_e_and_n && (name == "n" || name == "e")) return is_among(name, axis.whole) ? 1 : 0;
  if (is_among(name, axis.whole)) return name == "distance" || name == "chainage" ? 3 : 4;
  std::ranges::replace_if(
      name, [](char c) { return c == '_' || c == '-' || c == '.'; }, ' ');
  Words own = cells_of(name, ' ');
  if (own.size() <= 2 && std::ranges::find_first_of(own, axis.words) != own.end()) return 2;
  std::erase_if(own, names_map);
  return own.size() == 1 && (is_among(own[0], axis.bearings) || is_among(own[0], axis.words)) ? 2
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

/// That of x, and that of y if there is one.
std::vector<std::size_t> find_place_columns(const Entry& file, const Table& table) {
  const std::optional<std::size_t> x = x_column(table);
  const std::optional<std::size_t> y = y_column(table);
  if (x) return y ? std::vector{*x, *y} : std::vector{*x};
  std::vector<std::size_t> numeric;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (table.columns[i].first_word.line == 0) numeric.push_back(i);
  }
  if (numeric.empty() || numeric.size() > 2 || y) {
    file.refuse(
        "{} has {} columns of numbers, and none headed x. Head those of the places x and y.",
        table.name, numeric.size());
  }
  if (numeric.size() == 2 && has_heading(table.columns[numeric[0]])) {
    file.warn(
        "the headings of {} are not known, so {} is taken as x and {} as y. Head them x and y to "
        "say which is which.",
        table.name, in_quotes(table.columns[numeric[0]].heading),
        in_quotes(table.columns[numeric[1]].heading));
  }
  return numeric;
}

std::vector<double> in_metres(const Entry& file, const Table& table, std::size_t column,
                              bool has_crs) {
  std::vector<double> values = coordinates_in(table, column);
  if (has_crs) return values;
  const std::string& heading = table.columns[column].heading;
  const std::string written = parse_heading(heading).unit;
  if (written.empty()) {
    std::optional<Mention> mention = find_mention(table, is_other_length);
    if (!mention || (mention->place.starts_with("a heading") && !heading.empty())) {
      mention = find_unit_of_places(table, column);
    }
    if (!mention) return values;
    file.refuse("the places name no unit, but {} mentions {}. Head them as `x (m)` and `y (m)`.",
                mention->place, in_quotes(mention->word));
  }
  const std::optional<Unit> unit = find_unit(written.substr(0, written.find_first_of(" ,")));
  if (!unit || unit->of != Unit::Of::length) {
    file.refuse(
        "the column {} of {} is in no known unit. Use m, km, cm, mm, ft or in, or give `crs`.",
        in_quotes(heading), table.name);
  }
  for (double& value : values) value *= unit->in_si;
  return values;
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
  const std::vector<double>& values = table.numbers(column);
  const auto missing = std::ranges::find_if(values, [](double value) { return std::isnan(value); });
  if (missing == values.end()) return values;
  refuse_line(
      table.name, table.lines[missing - values.begin()],
      fmt::format("has no coordinate in column {}. Give it, or remove the row.", column + 1));
}

Places read_places_on_map(const Entry& root, const Entry& section, const Table& table) {
  warn_of_skipped_rows(section["file"], table);
  const std::vector<std::size_t> columns = find_place_columns(section["file"], table);
  const bool is_longitude = names_longitude(table.columns[columns[0]].heading);
  const std::optional<Crs> crs =
      read_file_crs(section, table.name, is_longitude ? "EPSG:4326" : "");
  Places places{in_metres(section["file"], table, columns[0], crs.has_value()), {}};
  if (columns.size() == 1) {
    if (crs) section["file"].refuse("{} has no column of y or latitudes. Add it.", table.name);
    return places;
  }
  places.y = in_metres(section["file"], table, columns[1], crs.has_value());
  put_on_map(section["file"], crs, read_map_crs(root), places.x, places.y);
  return places;
}

}  // namespace undula::input
