// The section `structures`.
#include "base/numbers.hpp"
#include "model/outlines.hpp"
#include "setup/steps.hpp"

namespace undula::input {
namespace {

bool is_same(Point a, Point b) {
  return a.x == b.x && a.y == b.y;
}

Outline line_of(List<Numbers>& key, const Grid& grid) {
  if (!key.is_list()) key.refuse("must be a list of points. Write it as [[x, y], [x, y], ...].");
  Outline line;
  for (Numbers& item : key.items()) {
    const Point point = point_of(item, grid);
    if (line.empty() || !is_same(point, line.back())) line.push_back(point);
  }
  check_reach(key, line, grid);
  return line;
}

/// A polygon that has the circle's area, with sides of at most a quarter of a cell.
Outline circle_of(CircleSpec& keys, const Grid& grid) {
  const Point centre = point_of(keys.center, grid);
  const double cells = two_pi * keys.radius() / grid.least_spacing();
  const int sides = 4 * static_cast<int>(std::clamp(std::ceil(1.01 * cells), 8.0, 1e5));
  const double turn = two_pi / sides;
  const double reach = keys.radius() * std::sqrt(turn / std::sin(turn));
  Outline ring;
  for (int n = 0; n < sides; ++n) {
    ring.push_back(centre + reach * Point{std::cos((n + 0.5) * turn), std::sin((n + 0.5) * turn)});
  }
  return ring;
}

std::vector<Structure> shapes_of(StructureSpec& item, const Grid& grid) {
  std::vector<const Key*> given{&item.polygon, &item.circle, &item.wall, &item.file};
  std::erase_if(given, [](const Key* key) { return !key->given(); });
  if (given.empty()) item.refuse("has no shape. Give it one of polygon, circle, wall or file.");
  if (given.size() > 1) {
    given[1]->refuse("conflicts with its {}. Begin each structure with a dash of its own.",
                     given[0]->name());
  }
  if (item.file.given()) return read_outline_file(item.file, &item.shape, grid);
  if (item.circle.given()) return {{.outlines = {circle_of(item.circle, grid)}}};
  if (item.polygon.given()) return {{.outlines = {polygon_of(item.polygon, grid)}}};
  const Outline line = line_of(item.wall, grid);
  if (line.size() < 2) item.wall.refuse("has no length. Give at least two different points.");
  return {{.outlines = {line}, .is_thin = true}};
}

/// What a stretch of thin wall becomes if it is drawn along a side of the domain: a solid whose
/// face is that side, or a wall on the seam of a periodic axis. Left as it is, it would fall just
/// outside the domain, or cut off the outermost nodes.
std::optional<Structure> along_a_side(const Segment& segment, const Grid& grid) {
  for (const Side side : all_sides) {
    const Axis& axis = axis_across(grid, side);
    const double cell = axis.spacing(is_lower(side) ? 0 : axis.n - 1);
    const auto is_on_it = [&](Point at) {
      return std::abs(distance_from(grid, side, at)) < 0.01 * cell;
    };
    // A short stretch of a curve that crosses the side is near it too.
    const bool is_parallel =
        std::abs(inward_part(segment.to - segment.from, side)) < 0.1 * segment.length();
    if (!is_parallel || !is_on_it(segment.from) || !is_on_it(segment.to)) continue;
    const double face = is_lower(side) || axis.periodic ? axis.lower : axis.upper;
    const double back = face + (is_lower(side) ? -2 : 2) * cell;
    const auto moved = [&](Point at, double to) {
      return ends_x(side) ? Point{to, at.y} : Point{at.x, to};
    };
    Outline ring{moved(segment.from, face), moved(segment.to, face)};
    if (axis.periodic) return Structure{.outlines = {ring}, .is_thin = true};
    ring.insert(ring.end(), {moved(segment.to, back), moved(segment.from, back)});
    if (signed_area(ring) < 0) std::swap(ring[1], ring[3]);
    return Structure{.outlines = {ring}};
  }
  return {};
}

/// Parts a thin wall into its stretches along the sides, and the rest.
std::vector<Structure> fitted_to_sides(const Structure& structure, const Grid& grid) {
  if (!structure.is_thin) return {structure};
  std::vector<Structure> parts;
  Structure rest{.is_thin = true};
  for (const Outline& line : structure.outlines) {
    bool is_begun = false;
    for (std::size_t n = 1; n < line.size(); ++n) {
      const std::optional<Structure> part = along_a_side({line[n - 1], line[n]}, grid);
      if (part) parts.push_back(*part);
      if (!part && !is_begun) rest.outlines.push_back({line[n - 1]});
      if (!part) rest.outlines.back().push_back(line[n]);
      is_begun = !part;
    }
  }
  if (!rest.outlines.empty()) parts.push_back(std::move(rest));
  return parts;
}

}  // namespace

// Walls are cut on a lattice of integers.
void check_reach(const Key& blamed, const Outline& outline, const Grid& grid) {
  for (const Point point : outline) {
    if (std::hypot(grid.x.place_of(point.x), grid.y.place_of(point.y)) <= limits::cells_away) {
      continue;
    }
    blamed.refuse("reaches {}, over {:g} cells from the grid. Correct it.",
                  position_of(grid, point), limits::cells_away);
  }
}

Outline polygon_of(List<Numbers>& key, const Grid& grid) {
  Outline ring = line_of(key, grid);
  if (ring.size() > 1 && is_same(ring.front(), ring.back())) ring.pop_back();
  if (ring.size() < 3) {
    key.refuse("has only {}. Give at least three corners.",
               counted(ring.size(), "different point"));
  }
  if (const std::optional<Point> at = self_crossing(ring)) {
    key.refuse("crosses itself at {}. List the corners in their order around it.",
               position_of(grid, *at));
  }
  if (!is_flat(ring)) return ring;
  key.refuse("has no area, as its corners lie on a line. For a thin structure use `wall`.");
}

void add_structures(Spec& spec, const Grid& grid, Obstacles& obstacles,
                    std::vector<std::size_t>& items) {
  std::size_t corners = 0;
  for (std::size_t n = 0; n < spec.structures.items().size(); ++n) {
    StructureSpec& item = spec.structures.items()[n];
    if (grid.is_flume()) {
      item.refuse(
          "a structure would close a flume. Give domain.y to make a basin, or end the flume with "
          "{{type: wall, reflection}}.");
    }
    for (const Structure& drawn : shapes_of(item, grid)) {
      for (const Outline& outline : drawn.outlines) {
        check_reach(item, outline, grid);
        corners += outline.size();
      }
      if (corners > limits::corners) {
        item.refuse("takes the structures past the limit of {} corners. Simplify their outlines.",
                    limits::corners);
      }
      for (Structure& structure : fitted_to_sides(drawn, grid)) {
        structure.reflection = item.reflection();
        obstacles.structures.push_back(std::move(structure));
      }
    }
    items.resize(obstacles.structures.size(), n);
  }
}

}  // namespace undula::input
