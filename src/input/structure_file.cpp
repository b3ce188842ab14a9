// Structures from GeoJSON, a shapefile or a table.
#include <algorithm>
#include <cmath>

#include "formats/cells.hpp"
#include "formats/text_file.hpp"
#include "formats/vector_file.hpp"
#include "input/coast.hpp"
#include "input/fields.hpp"
#include "input/gis/map.hpp"
#include "input/gis/place_columns.hpp"
#include "input/outlines.hpp"

namespace undula::input {
namespace {

/// Without points that repeat the one before.
Outline on_grid(const Places& places, const Grid& grid) {
  Outline line;
  for (std::size_t n = 0; n < places.x.size(); ++n) {
    if (n > 0 && places.x[n] == places.x[n - 1] && places.y[n] == places.y[n - 1]) continue;
    const auto [x, y] = grid.frame.to_grid({places.x[n], places.y[n]});
    line.push_back({x, y});
  }
  return line;
}

Outline checked_ring(const Entry& file, Outline ring, const Grid& grid) {
  if (ring.size() > 1 && (ring.front() - ring.back()).length() == 0) ring.pop_back();
  if (const std::optional<Point> at = ring.size() < 3 ? std::nullopt : self_crossing(ring)) {
    file.refuse("a polygon crosses itself at {}. List the corners in their order around it.",
                position_of(grid, *at));
  }
  if (ring.size() < 3 || is_flat(ring)) file.refuse("a polygon has no area. Draw it as a line.");
  return ring;
}

Structure thin_wall(const Entry& file, Outline line) {
  if (line.size() < 2) file.refuse("a line has no length. Give it two different points.");
  return {.outlines = {std::move(line)}, .is_thin = true};
}

/// A table that ends where it begins is a polygon. Another may be either.
std::vector<Structure> from_table(const Entry& root, const Entry& item, const Table& table,
                                  const Grid& grid) {
  const Places places = read_places_on_map(root, item, table);
  if (places.y.empty()) item["file"].refuse("{} has no column of y. Add it.", table.name);
  const Outline line = on_grid(places, grid);
  const Entry shape = item["shape"];
  if (line.size() == 2) shape.set_default("wall");
  if (line.size() > 2 && (line.front() - line.back()).length() == 0) shape.set_default("polygon");
  if (!shape.given()) {
    shape.refuse(
        "is missing, and {} does not end where it begins. Give `shape: polygon` to close it, or "
        "`shape: wall` for a thin line.",
        table.name);
  }
  if (shape.word() == "wall") return {thin_wall(item["file"], line)};
  return {{.outlines = {checked_ring(item["file"], line, grid)}}};
}

Shapes read_shapes(const Entry& item, const InputFile& file, bool is_shapefile) {
  require_gdal("Reading " + file.name, "A table of x and y is read without it.");
  refuse_keys(item, "shape", "is for a table");
  if (!is_shapefile) return read_vector_file({file.name, to_text(file.bytes, file.name)}, {});
  const std::optional<std::string> index = read_companion(file.name, ".shx");
  if (!index) item["file"].refuse("{} has no .shx file beside it. Copy that too.", file.name);
  std::map<std::string, std::string> companions{{".shx", *index}};
  // It marks the shapes that were deleted.
  if (const auto records = read_companion(file.name, ".dbf")) companions[".dbf"] = *records;
  return read_vector_file(file, companions);
}

/// GeoJSON that names no system is in degrees by its standard, but is often in the map's metres.
std::string own_system(const Shapes& shapes, const Places& all) {
  const auto fits = [](const std::vector<double>& values, double most) {
    return std::ranges::all_of(values, [&](double value) { return std::abs(value) <= most; });
  };
  const std::optional<Crs> crs = shapes.crs.empty() ? std::nullopt : find_crs(shapes.crs);
  return crs && crs->is_geographic && !(fits(all.x, 360) && fits(all.y, 90)) ? "" : shapes.crs;
}

Places all_points(const Shapes& shapes) {
  Places all;
  const auto add = [&](const Shapes::Path& path) {
    for (const auto& [x, y] : path) {
      all.x.push_back(x);
      all.y.push_back(y);
    }
  };
  for (const std::vector<Shapes::Path>& rings : shapes.polygons) std::ranges::for_each(rings, add);
  std::ranges::for_each(shapes.lines, add);
  return all;
}

std::vector<Structure> from_shapes(const Entry& root, const Entry& item, const Shapes& shapes,
                                   const Grid& grid) {
  const Entry file = item["file"];
  Places all = all_points(shapes);
  if (all.x.empty()) file.refuse("{} holds no polygon and no line.", file.text());
  if (all.x.size() > limits::corners) {
    file.refuse("has {} corners, and the limit is {}. Crop or simplify it with ogr2ogr.",
                all.x.size(), limits::corners);
  }
  for (std::size_t n = 0; n < all.x.size(); ++n) {
    if (!std::isfinite(all.x[n] + all.y[n]))
      file.refuse("its point {} is no number. Correct it.", n + 1);
  }
  put_on_map(file, read_file_crs(item, file.text(), own_system(shapes, all)), read_map_crs(root),
             all.x, all.y);
  std::ptrdiff_t taken = 0;
  const auto next = [&](const Shapes::Path& path) {
    const std::ptrdiff_t first = std::exchange(taken, taken + std::ssize(path));
    return on_grid({{all.x.begin() + first, all.x.begin() + taken},
                    {all.y.begin() + first, all.y.begin() + taken}},
                   grid);
  };
  std::vector<Structure> structures;
  for (const std::vector<Shapes::Path>& rings : shapes.polygons) {
    Structure& polygon = structures.emplace_back();
    for (const Shapes::Path& ring : rings) {
      polygon.outlines.push_back(checked_ring(file, next(ring), grid));
    }
  }
  for (const Shapes::Path& line : shapes.lines) structures.push_back(thin_wall(file, next(line)));
  return structures;
}

/// By the box around it.
bool reaches_domain(const Structure& structure, const Grid& grid) {
  const auto [west, east] = std::ranges::minmax(structure.outlines.front(), {}, &Point::x);
  const auto [south, north] = std::ranges::minmax(structure.outlines.front(), {}, &Point::y);
  return east.x >= grid.x.lower && west.x <= grid.x.upper && north.y >= grid.y.lower &&
         south.y <= grid.y.upper;
}

}  // namespace

std::vector<Structure> read_structure_file(const Entry& root, const Entry& item, const Grid& grid) {
  const InputFile file = read_input_file(item);
  const bool is_shapefile = file.bytes.starts_with(std::string_view("\0\0\x27\x0A", 4));
  const bool is_table =
      !is_shapefile && !trimmed(to_text(file.bytes, file.name), " \t\n").starts_with('{');
  std::vector<Structure> structures =
      is_table
          ? from_table(root, item, read_table(item, file, {.most_lines = limits::corners}), grid)
          : from_shapes(root, item, read_shapes(item, file, is_shapefile), grid);
  const Point first = structures.front().outlines.front().front();
  std::erase_if(structures, [&](const Structure& one) { return !reaches_domain(one, grid); });
  if (structures.empty()) {
    item["file"].refuse(
        "has nothing in the domain: its first point is at {} on the map. Give its `crs`, or check "
        "that x comes before y.",
        position_of(grid, first));
  }
  return structures;
}

}  // namespace undula::input
