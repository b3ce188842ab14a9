// The section `structures`.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "input/coast.hpp"
#include "input/fields.hpp"
#include "input/input_file.hpp"
#include "input/outlines.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

constexpr std::string_view shapes = "polygon circle wall file";

Point read_place(const Entry& entry, const Grid& grid) {
  const auto [x, y] = read_point(entry, grid, false);
  return {x, y};
}

bool is_same(Point a, Point b) {
  return a.x == b.x && a.y == b.y;
}

Outline read_line(const Entry& entry, const Grid& grid) {
  if (grid.is_flume()) entry.refuse("a flume has no room for it. Give domain.y to make a basin.");
  if (!entry.is_list())
    entry.refuse("must be a list of points. Write it as [[x, y], [x, y], ...].");
  Outline line;
  for (const Entry& item : entry.items()) {
    const Point point = read_place(item, grid);
    if (line.empty() || !is_same(point, line.back())) line.push_back(point);
  }
  check_reach(entry, line, grid);
  return line;
}

Outline read_wall(const Entry& entry, const Grid& grid) {
  Outline line = read_line(entry, grid);
  if (line.size() < 2) entry.refuse("has no length. Give at least two different points.");
  return line;
}

/// Of the circle's area, with sides of at most a quarter of a cell.
Outline read_circle(const Entry& entry, const Grid& grid) {
  constexpr double two_pi = 2 * std::numbers::pi;
  const Point centre = read_place(entry["center"], grid);
  const double radius = entry["radius"].positive();
  const double cells = two_pi * radius / std::min(grid.x.spacing(), grid.y.spacing());
  const int sides = 4 * static_cast<int>(std::clamp(std::ceil(1.01 * cells), 8.0, 1e5));
  const double turn = two_pi / sides;
  const double reach = radius * std::sqrt(turn / std::sin(turn));
  Outline ring;
  for (int n = 0; n < sides; ++n) {
    ring.push_back(centre + reach * Point{std::cos((n + 0.5) * turn), std::sin((n + 0.5) * turn)});
  }
  return ring;
}

Entry shape_of(const Entry& item) {
  const Words names = split(shapes, ' ');
  std::vector<Entry> given;
  for (const std::string_view name : names) {
    if (item[name].given()) given.push_back(item[name]);
  }
  if (given.empty()) item.refuse("has no shape. Give it one of {}.", listed(names, "or"));
  if (given.size() > 1) {
    given[1].refuse("conflicts with its {}. Begin each structure with a dash of its own.",
                    given[0].name());
  }
  return given.front();
}

std::vector<Structure> read_shape(const Entry& root, const Entry& item, const Grid& grid) {
  const Entry shape = shape_of(item);
  if (shape.name() == "file") return read_outline_file(root, item, grid, false);
  refuse_keys(item, "sha256 crs xy_units layer parts shape", "belongs to a `file`");
  if (shape.name() == "circle") return {{.outlines = {read_circle(shape, grid)}}};
  if (shape.name() == "wall") return {{.outlines = {read_wall(shape, grid)}, .is_thin = true}};
  return {{.outlines = {read_polygon(shape, grid)}}};
}

}  // namespace

/// Walls are cut on a lattice of integers.
void check_reach(const Entry& entry, const Outline& outline, const Grid& grid) {
  for (const Point point : outline) {
    const double cells = std::hypot((point.x - grid.x.lower) / grid.x.spacing(),
                                    (point.y - grid.y.lower) / grid.y.spacing());
    if (cells <= limits::cells_away) continue;
    entry.refuse("reaches {}, over {:g} cells from the grid. Correct it.", position_of(grid, point),
                 limits::cells_away);
  }
}

std::vector<Entry> listed_sections(const Entry& entry) {
  if (!entry.given()) return {};
  if (!entry.is_list()) entry.wrap(Value::Shape::list);
  return entry.items();
}

Outline read_polygon(const Entry& entry, const Grid& grid) {
  Outline ring = read_line(entry, grid);
  if (ring.size() > 1 && is_same(ring.front(), ring.back())) ring.pop_back();
  if (ring.size() < 3) {
    entry.refuse("has only {} different point{}. Give at least three corners.", ring.size(),
                 ring.size() == 1 ? "" : "s");
  }
  if (const std::optional<Point> at = self_crossing(ring)) {
    entry.refuse("crosses itself at {}. List the corners in their order around it.",
                 position_of(grid, *at));
  }
  if (is_flat(ring)) {
    entry.refuse("has no area, as its corners lie on a line. For a thin structure use `wall`.");
  }
  return ring;
}

double read_reflection(const Entry& entry) {
  const double reflection = entry.number();
  if (reflection < 0 || reflection > 1) {
    entry.refuse("cannot be {}. Give a share of the waves' height, from 0 to 1.", reflection);
  }
  return reflection;
}

std::vector<ListedStructure> read_structures(const Entry& root, const Grid& grid) {
  std::vector<ListedStructure> found;
  std::size_t corners = 0;
  for (const Entry& item : listed_sections(root["structures"])) {
    if (grid.is_flume()) {
      item.refuse(
          "a structure would close a flume. Give domain.y to make a basin, or end the flume with "
          "{{type: wall, reflection}}.");
    }
    const double reflection = read_reflection(item["reflection"].or_default(1));
    for (const Structure& drawn : read_shape(root, item, grid)) {
      for (const Outline& outline : drawn.outlines) {
        check_reach(item, outline, grid);
        corners += outline.size();
      }
      if (corners > limits::corners) {
        item.refuse("takes the structures past the limit of {} corners. Simplify their outlines.",
                    limits::corners);
      }
      for (Structure& structure : fitted_to_sides(drawn, grid)) {
        structure.reflection = reflection;
        found.push_back({item, std::move(structure)});
      }
    }
  }
  return found;
}

}  // namespace undula::input
