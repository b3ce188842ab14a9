// Structures, and regions of the coast, from the outlines in a file.
#include <algorithm>
#include <cmath>

#include "input/coast.hpp"
#include "input/fields.hpp"
#include "input/gis/place_file.hpp"
#include "input/outlines.hpp"

namespace undula::input {
namespace {

/// Without points that repeat the one before.
Outline on_grid(const Shapes::Path& path, const Grid& grid) {
  Outline line;
  for (std::size_t n = 0; n < path.size(); ++n) {
    if (n > 0 && path[n] == path[n - 1]) continue;
    const auto [x, y] = grid.frame.to_grid({path[n][0], path[n][1]});
    line.push_back({x, y});
  }
  return line;
}

/// A drawing's circle closes only to within rounding.
bool is_closed(const Outline& line) {
  return line.size() > 2 &&
         (line.front() - line.back()).length() <= 1e-6 * (line[1] - line[0]).length();
}

Outline checked_ring(const Entry& file, Outline ring, const Grid& grid, std::string_view or_else) {
  if (is_closed(ring)) ring.pop_back();
  if (const std::optional<Point> at = ring.size() < 3 ? std::nullopt : self_crossing(ring)) {
    file.refuse("a polygon crosses itself at {}. List the corners in their order around it.",
                position_of(grid, *at));
  }
  if (ring.size() < 3 || is_flat(ring))
    file.refuse("a polygon has no area. Give it three corners that are not on a line{}.", or_else);
  return ring;
}

/// A table or a drawing has no other way to give a polygon than as a line that ends where it
/// begins. A table's other lines may be either.
bool is_polygon(const Entry& item, const PlaceFile& read, const Outline& line) {
  const Entry shape = item["shape"];
  if (shape.given()) return shape.word() == "polygon";
  if (read.is_table && line.size() > 2 && !is_closed(line)) {
    shape.refuse(
        "is missing, and {} does not end where it begins. Give `shape: polygon` to close it, or "
        "`shape: wall` for a thin line.",
        item["file"].text());
  }
  return (read.is_table || read.is_drawing) && is_closed(line);
}

/// GIS programs list a polygon's holes after its outline.
bool is_hole_of(const Structure& body, const Outline& ring) {
  return !body.is_thin && std::ranges::all_of(ring, [&](Point corner) {
    return is_inside(body.outlines.front(), corner);
  });
}

/// By the box around it.
bool reaches_domain(const Structure& structure, const Grid& grid) {
  const auto [west, east] = std::ranges::minmax(structure.outlines.front(), {}, &Point::x);
  const auto [south, north] = std::ranges::minmax(structure.outlines.front(), {}, &Point::y);
  return east.x >= grid.x.lower && west.x <= grid.x.upper && north.y >= grid.y.lower &&
         south.y <= grid.y.upper;
}

std::vector<Structure> structures_of(const Entry& item, const PlaceFile& read, const Grid& grid,
                                     bool are_areas) {
  const Entry file = item["file"];
  const char* or_else = read.is_table && read.shapes.lines.size() > 1
                            ? ", or `parts: one` if the table is one outline"
                        : are_areas ? ""
                                    : ", or draw it as a line";
  std::vector<Structure> structures;
  for (const std::vector<Shapes::Path>& rings : read.shapes.polygons) {
    Structure& polygon = structures.emplace_back();
    for (const Shapes::Path& ring : rings)
      polygon.outlines.push_back(checked_ring(file, on_grid(ring, grid), grid, or_else));
  }
  for (const Shapes::Path& path : read.shapes.lines) {
    Outline line = on_grid(path, grid);
    if (!are_areas && !is_polygon(item, read, line)) {
      if (line.size() < 2) file.refuse("a line has no length. Give it two different points.");
      structures.push_back({.outlines = {std::move(line)}, .is_thin = true});
      continue;
    }
    line = checked_ring(file, line, grid, or_else);
    if (!(read.is_table || read.is_drawing) || structures.empty() ||
        !is_hole_of(structures.back(), line))
      structures.emplace_back();
    structures.back().outlines.push_back(std::move(line));
  }
  return structures;
}

}  // namespace

std::vector<Structure> read_outline_file(const Entry& root, const Entry& item, const Grid& grid,
                                         bool are_areas) {
  const Entry file = item["file"];
  const PlaceFile read = read_outlines(root, item, grid);
  std::vector<Structure> structures = structures_of(item, read, grid, are_areas);
  if (structures.empty()) file.refuse("{} holds no corners. Check its rows.", file.text());
  const auto thin = std::ranges::count_if(structures, &Structure::is_thin);
  const auto solid = std::ssize(structures) - thin;
  if (read.is_table && !are_areas && thin * solid == 0)
    item["shape"].set_default(thin > 0 ? "wall" : "polygon");
  const Point first = structures.front().outlines.front().front();
  const auto outside =
      std::erase_if(structures, [&](const Structure& one) { return !reaches_domain(one, grid); });
  if (structures.empty()) {
    file.refuse(
        "has nothing in the domain: its first point is at {} on the map. Give its `crs` or "
        "`xy_units`, or check "
        "that x comes before y.",
        position_of(grid, first));
  }
  file.tell_reading("{}; {} polygon{} and {} line{}{}", read.shapes.source, solid,
                    solid == 1 ? "" : "s", thin, thin == 1 ? "" : "s",
                    outside == 0 ? "" : fmt::format(", {} outside the domain", outside));
  return structures;
}

}  // namespace undula::input
