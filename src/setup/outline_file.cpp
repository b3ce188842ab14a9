// Structures, and regions of the coast, from the outlines in a file.
#include "model/outlines.hpp"
#include "setup/files/place_file.hpp"
#include "setup/steps.hpp"

namespace undula::input {
namespace {

/// A drawing's circle closes only to within rounding.
bool is_closed(const Outline& line) {
  return line.size() > 2 &&
         (line.front() - line.back()).length() <= 1e-6 * (line[1] - line[0]).length();
}

Outline checked_ring(const File& file, Outline ring, const Grid& grid, std::string_view or_else) {
  if (is_closed(ring)) ring.pop_back();
  if (const std::optional<Point> at = ring.size() < 3 ? std::nullopt : self_crossing(ring)) {
    file.refuse("a polygon crosses itself at {}. List the corners in their order around it.",
                position_of(grid, *at));
  }
  if (ring.size() >= 3 && !is_flat(ring)) return ring;
  file.refuse("a polygon has no area. Give it three corners that are not on a line{}.", or_else);
}

/// A table or a drawing has no other way to give a polygon than as a line that ends where it
/// begins. A table's other lines may be either.
bool is_polygon(File& file, Word& shape, const Places& read, const Outline& line) {
  if (shape.given()) return shape() == "polygon";
  if (read.is_table && line.size() > 2 && !is_closed(line)) {
    shape.refuse(
        "is missing, and {} does not end where it begins. Give `shape: polygon` to close it, or "
        "`shape: wall` for a thin line.",
        file());
  }
  return (read.is_table || read.is_drawing) && is_closed(line);
}

/// GIS programs list a polygon's holes after its outline.
bool is_hole_of(const Structure& body, const Outline& ring) {
  const auto is_within = [&](Point corner) { return is_inside(body.outlines.front(), corner); };
  return !body.is_thin && std::ranges::all_of(ring, is_within);
}

std::vector<Structure> structures_of(File& file, Word* shape, const Places& read,
                                     const Grid& grid) {
  const char* or_else = shape != nullptr ? ", or draw it as a line" : "";
  if (read.is_table && read.shapes.lines.size() > 1) {
    or_else = ", or `parts: one` if the table is one outline";
  }
  std::vector<Structure> structures;
  for (const std::vector<Shapes::Path>& rings : read.shapes.polygons) {
    Structure& polygon = structures.emplace_back();
    for (const Shapes::Path& ring : rings) {
      polygon.outlines.push_back(checked_ring(file, on_grid(ring, grid), grid, or_else));
    }
  }
  for (const Shapes::Path& path : read.shapes.lines) {
    Outline line = on_grid(path, grid);
    if (shape != nullptr && !is_polygon(file, *shape, read, line)) {
      if (line.size() < 2) file.refuse("a line has no length. Give it two different points.");
      structures.push_back({.outlines = {std::move(line)}, .is_thin = true});
      continue;
    }
    line = checked_ring(file, line, grid, or_else);
    const bool may_be_hole = (read.is_table || read.is_drawing) && !structures.empty();
    if (!may_be_hole || !is_hole_of(structures.back(), line)) structures.emplace_back();
    structures.back().outlines.push_back(std::move(line));
  }
  return structures;
}

}  // namespace

std::vector<Structure> read_outline_file(OutlineFile& file, Word* shape, const Grid& grid) {
  const Places read = read_places(file, grid, &file.parts);
  std::vector<Structure> structures = structures_of(file, shape, read, grid);
  if (structures.empty()) file.refuse("{} holds no corners. Check its rows.", file());
  const std::size_t thin = std::ranges::count_if(structures, &Structure::is_thin);
  const std::size_t solid = structures.size() - thin;
  if (read.is_table && shape != nullptr && !shape->given() && thin * solid == 0) {
    shape->set_text(thin > 0 ? "wall" : "polygon");
  }
  const Point first = structures.front().outlines.front().front();
  const auto outside = std::erase_if(structures, [&](const Structure& one) {
    return !reaches_domain(std::span(one.outlines).first(1), grid);
  });
  if (structures.empty()) {
    file.refuse(
        "has nothing in the domain: its first point is at {} on the map. Give its `crs` or "
        "`xy_units`, or check that x comes before y.",
        position_of(grid, first));
  }
  file.reading = fmt::format("{}; {} and {}", read.shapes.source, counted(solid, "polygon"),
                             counted(thin, "line"));
  if (outside > 0) file.reading += fmt::format(", {} outside the domain", outside);
  return structures;
}

}  // namespace undula::input
