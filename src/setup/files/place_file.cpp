// The gauges or outlines in a table or a GIS file, put on the map.

#include "model/geometry.hpp"
#include "setup/files/map.hpp"

namespace undula::input {
namespace {

Unit read_length(Text& key) {
  const std::optional<Unit> unit = find_unit(key());
  if (unit && unit->of == Unit::Of::length) return *unit;
  key.refuse("{} is not known. Use m, km, cm, mm, ft or in.", in_quotes(key()));
}

/// The factor from `unit` to that of `crs`, or to metres if there is none.
double scale_of(const PlaceFile& key, const Unit& unit, const std::optional<Crs>& crs) {
  if (crs && crs->is_geographic) {
    if (const auto factor = conversion(unit.name, "deg")) return *factor;
  } else if (unit.of == Unit::Of::length) {
    const double factor = unit.in_si / (crs ? crs->metres_per_unit : 1);
    // Feet beside a system in US survey feet are those.
    return std::abs(factor - 1) < 1e-5 ? 1 : factor;
  }
  key.crs.refuse("the places are in {}, which does not suit {}. Give the file's coordinate system.",
                 unit.name, crs ? crs->name : "the map's metres");
}

/// Scales the shapes to the units of `crs`, and converts them from it to the map's system.
void put_shapes_on_map(const PlaceFile& key, const std::optional<Crs>& crs,
                       std::array<double, 2> scales, Shapes& shapes) {
  std::vector<double> x;
  std::vector<double> y;
  shapes.for_each_path([&](const Shapes::Path& path) {
    for (const auto& point : path) {
      x.push_back(point[0] * scales[0]);
      y.push_back(point[1] * scales[1]);
      if (std::isfinite(x.back() + y.back())) continue;
      key.refuse("its point {} is no number. Correct it.", x.size());
    }
  });
  put_on_map(key, crs, map_crs(key.root()), x, y);
  if (crs) shapes.source += "; " + crs->name;
  std::size_t next = 0;
  shapes.for_each_path([&](Shapes::Path& path) {
    for (std::size_t n = 0; n < path.size(); ++n, ++next) path[n] = {x[next], y[next]};
  });
}

/// The unit of a column of places. Nothing if it is that of `crs`, or metres where there is none.
std::optional<Unit> unit_of_column(PlaceFile& file, const Table& table, std::size_t column,
                                   const std::optional<Crs>& crs) {
  Text& key = file.xy_units;
  if (key.given()) return read_length(key);
  const std::string& heading = table.columns[column].heading;
  const std::string& written = table.columns[column].unit;
  std::optional<Unit> unit = find_unit(written);
  const std::string first_word = written.substr(0, written.find_first_of(" ,"));
  if (!unit || unit->of == Unit::Of::other) unit = find_unit(first_word);
  if (unit && (unit->of == Unit::Of::length || unit->of == Unit::Of::angle)) return unit;
  // Beside a coordinate system, brackets often name it, as in "x (UTM)".
  if (!written.empty() && !crs) {
    key.refuse(
        "is missing, and the column {} of {} is in no known unit. Give m, km, cm, mm, ft or in, or "
        "give `crs`.",
        in_quotes(heading), table.name);
  }
  std::optional<Mention> mention = crs ? std::nullopt : find_other_length(table);
  if (!mention || (mention->place.starts_with("a heading") && !heading.empty())) {
    mention = find_unit_of_places(table, column);
  }
  if (!mention || (crs && crs->is_geographic)) return {};
  unit = find_unit(mention->word);
  if (crs && unit && scale_of(file, *unit, crs) == 1) return {};
  key.refuse(
      "is missing. The places name no unit, but {}. Give it, or head them as `x (m)` and `y (m)`.",
      mention->text());
}

/// The places' names, from the column that is so headed, else from the first that holds words.
std::vector<std::string> names_in(const Table& table) {
  const std::optional<std::size_t> headed =
      column_named(table, {"name", "gauge", "gage", "station", "label", "id"});
  if (headed) return table.columns[*headed].cells;
  for (const Table::Column& column : table.columns) {
    if (column.first_word.line != 0) return column.cells;
  }
  return {};
}

void take_points(const Table& table, const std::vector<std::size_t>& columns, Places& read) {
  for (const Table::Text& title : table.titles) {
    if (std::ranges::count(title.text, '"') % 2 == 0 || title.text.starts_with('#')) continue;
    refuse_line(table.name, title.line, "has an open quotation mark. Keep each gauge on one line.");
  }
  Shapes::Path& points = read.shapes.points;
  points.resize(table.lines.size());
  for (std::size_t axis = 0; axis < columns.size(); ++axis) {
    const std::vector<double>& values = coordinates_in(table, columns[axis]);
    for (std::size_t row = 0; row < values.size(); ++row) points[row].at(axis) = values[row];
  }
  read.shapes.names = names_in(table);
  read.lines = table.lines;
}

void take_lines(Word& parts, const Table& table, std::size_t x, std::size_t y, Shapes& shapes) {
  const auto are_several = parts.given() ? std::optional(parts() == "several") : std::nullopt;
  const std::vector<std::string> names = names_in(table);
  for (const std::vector<std::size_t>& rows : find_parts(table, x, y, are_several)) {
    if (!names.empty()) shapes.line_names.push_back(rows.empty() ? "" : names[rows.front()]);
    Shapes::Path& line = shapes.lines.emplace_back();
    for (const std::size_t row : rows) {
      line.push_back({table.columns[x].values[row], table.columns[y].values[row]});
      if (!std::isnan(line.back()[0] + line.back()[1])) continue;
      refuse_line(table.name, table.lines[row], "lacks a coordinate. Give it, or remove the row.");
    }
  }
  if (parts.given() || (shapes.lines.size() < 2 && table.counts.empty())) return;
  parts.set_text(shapes.lines.size() > 1 ? "several" : "one");
}

Places from_table(PlaceFile& key, const InputFile& file, Word* parts) {
  refuse_keys(key.section, "layer", "has no use with a table");
  const Table table = read_table(
      key, file, {.has_names = true, .most_lines = parts ? limits::corners : limits::places});
  const auto [columns, warning] = find_place_columns(table);
  if (!warning.empty()) key.warn("{}", warning);
  const bool is_longitude = names_longitude(table.columns[columns[0]].heading);
  const std::optional<Crs> crs = file_crs(key.crs, table.name, is_longitude ? "EPSG:4326" : "");
  Places read{
      .shapes = {.source = table.summary()}, .is_table = true, .has_y = columns.size() == 2};
  if (!read.has_y && (crs || parts)) {
    key.refuse("{} has no column of y or latitudes. Add it.", table.name);
  }
  std::array<double, 2> scales{1, 1};
  for (std::size_t axis = 0; axis < columns.size(); ++axis) {
    const std::optional<Unit> unit = unit_of_column(key, table, columns[axis], crs);
    if (unit) scales.at(axis) = scale_of(key, *unit, crs);
    read.shapes.source += fmt::format("; {} in {}", "xy"[axis], column_label(table, columns[axis]));
    if (unit || !crs) read.shapes.source += ", in " + (unit ? unit->name : "m");
  }
  if (parts) take_lines(*parts, table, columns[0], columns[1], read.shapes);
  if (!parts) take_points(table, columns, read);
  put_shapes_on_map(key, crs, scales, read.shapes);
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

/// Scores the shapes at that scale: 0 if they miss the domain, 1 if they only make a speck at the
/// drawing's origin, and else 2.
int fit_to_domain(const PlaceFile& key, const std::optional<Crs>& crs, double scale, Shapes shapes,
                  const Grid& grid) {
  double furthest = 0;
  shapes.for_each_path([&](const Shapes::Path& path) {
    for (const auto& [x, y] : path) furthest = std::max(furthest, scale * std::hypot(x, y));
  });
  try {
    put_shapes_on_map(key, crs, {scale, scale}, shapes);
  } catch (const InputError&) {
    return 0;
  }
  std::vector<Outline> lines;
  shapes.for_each_path([&](const Shapes::Path& path) { lines.push_back(on_grid(path, grid)); });
  if (!reaches_domain(lines, grid)) return 0;
  return furthest / std::hypot(grid.x.length(), grid.y.length()) > 0.03 ? 2 : 1;
}

/// A drawing's header often keeps the unit of a template, so it counts only if it fits better than
/// that of the map or of `crs`.
void propose_drawing_unit(PlaceFile& key, const InputFile& file, const std::optional<Crs>& crs,
                          const Shapes& shapes, const Grid& grid) {
  const std::optional<Unit> stated = unit_of_drawing(file);
  if (key.xy_units.given() || !stated || (crs && crs->is_geographic)) return;
  const double scale = scale_of(key, *stated, crs);
  if (scale == 1) return;
  const int as_stated = fit_to_domain(key, crs, scale, shapes, grid);
  const int as_they_are = fit_to_domain(key, crs, 1, shapes, grid);
  if (as_stated > as_they_are) key.xy_units.set_text(stated->name);
  if (as_stated != as_they_are || as_stated == 0) return;
  key.xy_units.refuse(
      "is missing. The header of {0} says {1}, but its numbers fit the domain as well without. "
      "Give `xy_units: {1}` or `xy_units: m`.",
      file.name, stated->name);
}

VectorRequest request_for(PlaceFile& key, VectorFormat format, bool wants_points) {
  require_gdal("Reading " + key(), "A table of x and y is read without it.");
  if (!wants_points) refuse_keys(key.section, "parts", "is for a table");
  if (format < VectorFormat::geopackage) {
    refuse_keys(key.section, "layer", "is for a GeoPackage or DXF");
  }
  VectorRequest request{format, wants_points, key.layer.given() ? key.layer() : ""};
  if (format != VectorFormat::shapefile) return request;
  for (const char* extension : {".shx", ".dbf", ".cpg"}) {
    if (const auto bytes = read_companion(key(), extension)) request.companions[extension] = *bytes;
  }
  if (request.companions.contains(".shx")) return request;
  key.refuse("{} has no .shx file beside it. Copy that too.", key());
}

Places from_gis_file(PlaceFile& key, const InputFile& file, const VectorRequest& request,
                     const Grid& grid) {
  Shapes shapes = read_vector_file(file, request);
  const std::string own = own_system(shapes);
  // GDAL takes a code that it does not know for WGS 84.
  if (request.format == VectorFormat::geojson && own.empty() && !key.crs.given() &&
      holds(file.bytes, "EPSG:") && !holds(file.bytes, ":4326")) {
    key.crs.refuse(
        "is missing, and the system that {} names is unknown or does not suit its numbers. Give "
        "it.",
        file.name);
  }
  const std::optional<Crs> crs = file_crs(key.crs, file.name, own);
  const bool is_drawing = request.format == VectorFormat::dxf;
  if (is_drawing) propose_drawing_unit(key, file, crs, shapes, grid);
  double scale = 1;
  if (key.xy_units.has_value()) {
    const Unit unit = read_length(key.xy_units);
    scale = scale_of(key, unit, crs);
    shapes.source += ", in " + unit.name;
  } else if (!crs) {
    shapes.source += ", in the map's metres";
  }
  put_shapes_on_map(key, crs, {scale, scale}, shapes);
  return {.shapes = std::move(shapes), .is_drawing = is_drawing};
}

}  // namespace

Places read_places(PlaceFile& key, const Grid& grid, Word* parts) {
  const InputFile file = read_input_file(key);
  const std::optional<VectorFormat> format = vector_format_of(file);
  return naming_keys(key.section, [&] {
    return format ? from_gis_file(key, file, request_for(key, *format, parts == nullptr), grid)
                  : from_table(key, file, parts);
  });
}

Outline on_grid(const Shapes::Path& path, const Grid& grid) {
  Outline line;
  for (std::size_t n = 0; n < path.size(); ++n) {
    if (n > 0 && path[n] == path[n - 1]) continue;
    const auto [x, y] = grid.frame.to_grid(path[n]);
    line.push_back({x, y});
  }
  return line;
}

bool reaches_domain(std::span<const Outline> outlines, const Grid& grid) {
  const auto [lower, upper] = bounds_of(outlines);
  return upper.x >= grid.x.lower && lower.x <= grid.x.upper && upper.y >= grid.y.lower &&
         lower.y <= grid.y.upper;
}

}  // namespace undula::input
