#include "input/gis/place_file.hpp"

#include <algorithm>
#include <cmath>

#include "formats/heading.hpp"
#include "formats/outline_parts.hpp"
#include "input/gis/map.hpp"
#include "input/gis/place_columns.hpp"

namespace undula::input {
namespace {

Unit read_length(const Entry& entry) {
  const std::optional<Unit> unit = find_unit(entry.text());
  if (!unit || unit->of != Unit::Of::length)
    entry.refuse("{} is not known. Use m, km, cm, mm, ft or in.", in_quotes(entry.text()));
  return *unit;
}

/// The factor from `unit` to that of `crs`, or to metres if there is none.
double scale_of(const Entry& section, const Unit& unit, const std::optional<Crs>& crs) {
  if (crs && crs->is_geographic) {
    if (const auto factor = conversion(unit.name, "deg")) return *factor;
  } else if (unit.of == Unit::Of::length) {
    const double factor = unit.in_si / (crs ? crs->metres_per_unit : 1);
    // Feet beside a system in US survey feet are those.
    return std::abs(factor - 1) < 1e-5 ? 1 : factor;
  }
  section["crs"].refuse(
      "the places are in {}, which does not suit {}. Give the file's coordinate system.", unit.name,
      crs ? crs->name : "the map's metres");
}

/// Scales the shapes to the units of `crs`, and converts them from it to the map's system.
void put_shapes_on_map(const Entry& root, const Entry& section, const std::optional<Crs>& crs,
                       std::array<double, 2> scales, Shapes& shapes) {
  std::vector<double> x;
  std::vector<double> y;
  shapes.for_each_path([&](const Shapes::Path& path) {
    for (const auto& point : path) {
      x.push_back(point[0] * scales[0]);
      y.push_back(point[1] * scales[1]);
      if (!std::isfinite(x.back() + y.back()))
        section["file"].refuse("its point {} is no number. Correct it.", x.size());
    }
  });
  put_on_map(section["file"], crs, read_map_crs(root), x, y);
  std::size_t next = 0;
  shapes.for_each_path([&](Shapes::Path& path) {
    for (auto& point : path) {
      point = {x[next], y[next]};
      ++next;
    }
  });
}

/// That of a column of places. Nothing if it is that of `crs`, or metres where there is none.
std::optional<Unit> unit_of_column(const Entry& section, const Table& table, std::size_t column,
                                   const std::optional<Crs>& crs) {
  const Entry key = section["xy_units"];
  if (key.given()) return read_length(key);
  const std::string& heading = table.columns[column].heading;
  const std::string written = parse_heading(heading).unit;
  std::optional<Unit> unit = find_unit(written);
  if (!unit || unit->of == Unit::Of::other)
    unit = find_unit(written.substr(0, written.find_first_of(" ,")));
  if (unit && (unit->of == Unit::Of::length || unit->of == Unit::Of::angle)) return unit;
  // Beside a coordinate system, brackets often name it, as in "x (UTM)".
  if (!written.empty() && !crs) {
    key.refuse(
        "is missing, and the column {} of {} is in no known unit. Give m, km, cm, mm, ft or in, or "
        "give `crs`.",
        in_quotes(heading), table.name);
  }
  std::optional<Mention> mention = crs ? std::nullopt : find_mention(table, is_other_length);
  if (!mention || (mention->place.starts_with("a heading") && !heading.empty()))
    mention = find_unit_of_places(table, column);
  if (!mention || (crs && crs->is_geographic)) return {};
  unit = find_unit(mention->word);
  if (crs && unit && scale_of(section, *unit, crs) == 1) return {};
  key.refuse(
      "is missing. The places name no unit, but {} mentions {}. Give it, or head them as `x (m)` "
      "and `y (m)`.",
      mention->place, in_quotes(mention->word));
}

/// From the column headed as names, else the first that holds words.
std::vector<std::string> names_in(const Table& table) {
  const std::optional<std::size_t> headed =
      column_named(table, {"name", "gauge", "gage", "station", "label", "id"});
  if (headed) return table.columns[*headed].cells;
  for (const Table::Column& column : table.columns) {
    if (column.first_word.line != 0) return column.cells;
  }
  return {};
}

void take_points(const Table& table, const std::vector<std::size_t>& columns, PlaceFile& read) {
  for (const Table::Text& title : table.titles) {
    if (std::ranges::count(title.text, '"') % 2 == 0 || title.text.starts_with('#')) continue;
    refuse_line(table.name, title.line, "has an open quotation mark. Keep each gauge on one line.");
  }
  read.shapes.points.resize(table.lines.size());
  for (std::size_t axis = 0; axis < columns.size(); ++axis) {
    const std::vector<double>& values = coordinates_in(table, columns[axis]);
    for (std::size_t row = 0; row < values.size(); ++row)
      read.shapes.points[row].at(axis) = values[row];
  }
  read.shapes.names = names_in(table);
  read.lines = table.lines;
}

void take_lines(const Entry& section, const Table& table, std::size_t x, std::size_t y,
                Shapes& shapes) {
  const Entry parts = section["parts"];
  const auto are_several = parts.given() ? std::optional(parts.word() == "several") : std::nullopt;
  for (const auto& rows :
       naming_keys(section, [&] { return find_parts(table, x, y, are_several); })) {
    Shapes::Path& line = shapes.lines.emplace_back();
    for (const std::size_t row : rows) {
      const auto [east, north] =
          line.emplace_back(std::array{table.columns[x].values[row], table.columns[y].values[row]});
      if (std::isnan(east + north))
        refuse_line(table.name, table.lines[row],
                    "lacks a coordinate. Give it, or remove the row.");
    }
  }
  if (shapes.lines.size() > 1 || !table.counts.empty())
    parts.set_default(shapes.lines.size() > 1 ? "several" : "one");
}

PlaceFile from_table(const Entry& root, const Entry& section, const InputFile& file,
                     bool wants_points) {
  refuse_keys(section, "layer", "has no use with a table");
  const Table table = read_table(
      section, file,
      {.has_names = true, .most_lines = wants_points ? limits::places : limits::corners});
  warn_of_skipped_rows(section["file"], table);
  const std::vector<std::size_t> columns = find_place_columns(section["file"], table);
  const bool is_longitude = names_longitude(table.columns[columns[0]].heading);
  const std::optional<Crs> crs =
      read_file_crs(section, table.name, is_longitude ? "EPSG:4326" : "");
  PlaceFile read{.shapes = {}, .is_table = true, .has_y = columns.size() == 2, .lines = {}};
  if (!read.has_y && (crs || !wants_points))
    section["file"].refuse("{} has no column of y or latitudes. Add it.", table.name);
  std::array<double, 2> scales{1, 1};
  read.shapes.source = table.summary();
  for (std::size_t axis = 0; axis < columns.size(); ++axis) {
    const std::optional<Unit> unit = unit_of_column(section, table, columns[axis], crs);
    if (unit) scales.at(axis) = scale_of(section, *unit, crs);
    read.shapes.source +=
        fmt::format("; {} in {}{}", "xy"[axis], column_label(table, columns[axis]),
                    unit  ? ", in " + unit->name
                    : crs ? ""
                          : ", in m");
  }
  if (crs) read.shapes.source += "; " + crs->name;
  if (wants_points) {
    take_points(table, columns, read);
  } else {
    take_lines(section, table, columns[0], columns[1], read.shapes);
  }
  put_shapes_on_map(root, section, crs, scales, read.shapes);
  return read;
}

/// GeoJSON that names no system is in degrees by its standard, but is often in the map's metres.
std::string own_system(Shapes& shapes) {
  bool fits_globe = true;
  shapes.for_each_path([&](const Shapes::Path& path) {
    for (const auto& [x, y] : path) fits_globe &= std::abs(x) <= 360 && std::abs(y) <= 90;
  });
  const std::optional<Crs> crs = shapes.crs.empty() ? std::nullopt : find_crs(shapes.crs);
  return crs && crs->is_geographic && !fits_globe ? "" : shapes.crs;
}

/// 0 if the shapes, at that scale, miss the domain; 1 if they only make a speck at the drawing's
/// origin; or else 2.
int fit_to_domain(const Entry& root, const Entry& section, const std::optional<Crs>& crs,
                  double scale, Shapes shapes, const Grid& grid) {
  double furthest = 0;
  shapes.for_each_path([&](const Shapes::Path& path) {
    for (const auto& [x, y] : path) furthest = std::max(furthest, scale * std::hypot(x, y));
  });
  try {
    put_shapes_on_map(root, section, crs, {scale, scale}, shapes);
  } catch (const InputError&) {
    return 0;
  }
  std::array lower{HUGE_VAL, HUGE_VAL};
  std::array upper{-HUGE_VAL, -HUGE_VAL};
  shapes.for_each_path([&](const Shapes::Path& path) {
    for (const auto& point : path) {
      const auto [x, y] = grid.frame.to_grid({point[0], point[1]});
      lower = {std::min(lower[0], x), std::min(lower[1], y)};
      upper = {std::max(upper[0], x), std::max(upper[1], y)};
    }
  });
  if (upper[0] < grid.x.lower || lower[0] > grid.x.upper || upper[1] < grid.y.lower ||
      lower[1] > grid.y.upper)
    return 0;
  const double share = furthest / std::hypot(grid.x.length(), grid.y.length());
  return share > 0.03 ? 2 : 1;
}

/// A drawing's header often keeps the unit of a template, so it counts only if it fits better than
/// that of the map or of `crs`.
void propose_drawing_unit(const Entry& root, const Entry& section, const InputFile& file,
                          const std::optional<Crs>& crs, const Shapes& shapes, const Grid& grid) {
  const Entry key = section["xy_units"];
  const std::optional<Unit> stated = unit_of_drawing(file);
  if (key.given() || !stated || (crs && crs->is_geographic)) return;
  const double scale = scale_of(section, *stated, crs);
  if (scale == 1) return;
  const int as_stated = fit_to_domain(root, section, crs, scale, shapes, grid);
  const int as_they_are = fit_to_domain(root, section, crs, 1, shapes, grid);
  if (as_stated > as_they_are) key.set_default(stated->name);
  if (as_stated != as_they_are || as_stated == 0) return;
  key.refuse(
      "is missing. The header of {0} says {1}, but its numbers fit the domain as well without. "
      "Give `xy_units: {1}` or `xy_units: m`.",
      file.name, stated->name);
}

PlaceFile read_places(const Entry& root, const Entry& section, const Grid& grid,
                      bool wants_points) {
  const InputFile file = read_input_file(section);
  const std::optional<VectorFormat> format = vector_format_of(file);
  if (!format) return from_table(root, section, file, wants_points);
  require_gdal("Reading " + file.name, "A table of x and y is read without it.");
  if (!wants_points) refuse_keys(section, "parts", "is for a table");
  if (format < VectorFormat::geopackage)
    refuse_keys(section, "layer", "is for a GeoPackage or DXF");
  VectorRequest request{
      *format, wants_points, section["layer"].given() ? section["layer"].text() : "", {}};
  if (format == VectorFormat::shapefile) {
    for (const char* extension : {".shx", ".dbf", ".cpg"}) {
      if (const auto bytes = read_companion(file.name, extension))
        request.companions[extension] = *bytes;
    }
    if (!request.companions.contains(".shx"))
      section["file"].refuse("{} has no .shx file beside it. Copy that too.", file.name);
  }
  Shapes shapes = naming_keys(section, [&] { return read_vector_file(file, request); });
  const std::string own = own_system(shapes);
  // GDAL takes a code that it does not know for WGS 84.
  if (format == VectorFormat::geojson && own.empty() && !section["crs"].given() &&
      holds(file.bytes, "EPSG:") && !holds(file.bytes, ":4326")) {
    section["crs"].refuse(
        "is missing, and the system that {} names is unknown or does not suit its numbers. Give "
        "it.",
        file.name);
  }
  const std::optional<Crs> crs = read_file_crs(section, file.name, own);
  if (format == VectorFormat::dxf) propose_drawing_unit(root, section, file, crs, shapes, grid);
  double scale = 1;
  if (section["xy_units"].given()) {
    const Unit unit = read_length(section["xy_units"]);
    scale = scale_of(section, unit, crs);
    shapes.source += ", in " + unit.name;
  } else if (!crs) {
    shapes.source += ", in the map's metres";
  }
  if (crs) shapes.source += "; " + crs->name;
  put_shapes_on_map(root, section, crs, {scale, scale}, shapes);
  return {.shapes = std::move(shapes), .is_drawing = format == VectorFormat::dxf, .lines = {}};
}

}  // namespace

PlaceFile read_points(const Entry& root, const Entry& section, const Grid& grid) {
  return read_places(root, section, grid, true);
}

PlaceFile read_outlines(const Entry& root, const Entry& section, const Grid& grid) {
  return read_places(root, section, grid, false);
}

}  // namespace undula::input
