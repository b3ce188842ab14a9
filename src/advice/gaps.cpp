#include "advice/gaps.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <span>

#include "model/outlines.hpp"

namespace undula::input {
namespace {

// All lengths here are in cells, and positions are from the first node.

/// Thin walls are moved and lengthened by about this much.
constexpr double touching = 0.003;
constexpr std::size_t no_structure = std::numeric_limits<std::size_t>::max();

Point in_cells(const Grid& grid, Point point) {
  return {grid.x.place_of(point.x), grid.y.place_of(point.y)};
}

Point in_metres(const Grid& grid, Point point) {
  return {grid.x.lower + point.x * grid.x.even_spacing(),
          grid.y.lower + point.y * grid.y.even_spacing()};
}

std::vector<Segment> sides_of(const Outline& outline, bool is_closed, const Grid& grid) {
  std::vector<Segment> sides;
  for (std::size_t n = is_closed ? 0 : 1; n < outline.size(); ++n) {
    const Point before = outline[(n + outline.size() - 1) % outline.size()];
    sides.push_back({in_cells(grid, before), in_cells(grid, outline[n])});
  }
  return sides;
}

/// Pairs of sides that are near each other grow as the square of their number, so detail within an
/// eighth of a cell is left out, but for its sharpest corner.
Outline thinned(const Outline& outline, const Grid& grid) {
  if (outline.empty()) return {};
  const auto place = [&](std::size_t n) { return in_cells(grid, outline[n]); };
  Outline kept{outline.front()};
  for (std::size_t from = 0, to = 1; to < outline.size(); from = to++) {
    while (to + 1 < outline.size() && (place(to + 1) - place(from)).length() < 0.125) ++to;
    const Segment chord{place(from), place(to)};
    const auto offset = [&](Point corner) {
      return (chord.nearest_to(in_cells(grid, corner)) - in_cells(grid, corner)).length();
    };
    const Point sharpest =
        std::ranges::max(std::span(outline).subspan(from, to - from), {}, offset);
    if (offset(sharpest) > touching / 10) kept.push_back(sharpest);
    kept.push_back(outline[to]);
  }
  return kept;
}

/// A piece of an outline, at most a cell long.
struct Stretch {
  Segment segment;
  std::size_t structure;
  const Outline* outline;
  double along;  ///< The outline's length up to the piece.
};

void add_stretches(const Outline& outline, bool is_closed, std::size_t structure, const Grid& grid,
                   std::vector<Stretch>& stretches) {
  const Point far{grid.x.intervals() + touching, grid.y.intervals() + touching};
  double along = 0;
  for (const Segment& side : sides_of(thinned(outline, grid), is_closed, grid)) {
    if (const auto inside = side.within({-touching, -touching}, far)) {
      const int count = std::max(1, static_cast<int>(std::ceil(inside->length())));
      for (int n = 0; n < count; ++n) {
        const Segment piece{inside->at(1.0 * n / count), inside->at((n + 1.0) / count)};
        stretches.push_back(
            {piece, structure, &outline, along + (piece.from - side.from).length()});
      }
    }
    along += side.length();
  }
}

std::vector<Outline> closed_sides(const Grid& grid) {
  const Axis& x = grid.x;
  const Axis& y = grid.y;
  std::vector<Outline> sides;
  for (const bool is_upper : {false, true}) {
    const Point end{is_upper ? x.upper : x.lower, is_upper ? y.upper : y.lower};
    if (!x.periodic) sides.push_back({{end.x, y.lower}, {end.x, y.upper}});
    if (!y.periodic) sides.push_back({{x.lower, end.y}, {x.upper, end.y}});
  }
  return sides;
}

using Bucket = std::array<int, 2>;

/// Stretches that are near enough to matter begin in neighbouring buckets.
Bucket bucket_of(Point point) {
  constexpr double size = fewest_cells + 2;
  return {static_cast<int>(std::floor(point.x / size)),
          static_cast<int>(std::floor(point.y / size))};
}

std::array<Bucket, 9> buckets_around(Point point) {
  const auto [i, j] = bucket_of(point);
  std::array<Bucket, 9> buckets{};
  for (int n = 0; n < 9; ++n) buckets.at(n) = {i + n % 3 - 1, j + n / 3 - 1};
  return buckets;
}

/// The shortest way between two stretches, of which the first belongs to `structure`.
struct Approach {
  Segment bridge;
  std::size_t structure;
  bool is_with_itself;
};

/// A structure's stretches come first, so each pair is met once.
std::vector<Approach> approaches_of(const std::vector<Stretch>& stretches) {
  std::map<Bucket, std::vector<const Stretch*>> buckets;
  for (const Stretch& one : stretches) buckets[bucket_of(one.segment.from)].push_back(&one);
  std::vector<Approach> found;
  for (const Stretch& one : stretches) {
    if (one.structure == no_structure) break;
    for (const Bucket bucket : buckets_around(one.segment.from)) {
      for (const Stretch* other : buckets[bucket]) {
        const bool is_itself = other->outline == one.outline;
        if (other <= &one || (is_itself && other->along - one.along < 4 * fewest_cells)) continue;
        const Segment bridge = one.segment.bridge_to(other->segment);
        if (bridge.length() >= fewest_cells * (1 - 1e-6)) continue;
        found.push_back({bridge, one.structure, is_itself});
      }
    }
  }
  std::ranges::sort(found, {}, [](const Approach& one) { return one.bridge.length(); });
  return found;
}

bool is_open(const Approach& approach, const Walls& walls) {
  // The middle of a slender polygon would count as on its face.
  const bool is_solid = !walls.obstacles().structures[approach.structure].is_thin;
  const double least = approach.is_with_itself && is_solid ? 0.11 : touching;
  return approach.bridge.length() > least &&
         walls.anchor(in_metres(walls.grid(), approach.bridge.at(0.5))).has_value();
}

}  // namespace

std::vector<Gap> narrow_gaps(const Walls& walls) {
  const Grid& grid = walls.grid();
  const std::vector<Structure>& structures = walls.obstacles().structures;
  const std::vector<Outline> sides = closed_sides(grid);
  std::vector<Stretch> stretches;
  for (std::size_t n = 0; n < structures.size(); ++n) {
    for (const Outline& outline : structures[n].outlines) {
      add_stretches(outline, !structures[n].is_thin, n, grid, stretches);
    }
  }
  if (stretches.empty()) return {};
  for (const Outline& ring : walls.obstacles().shore) {
    add_stretches(ring, true, no_structure, grid, stretches);
  }
  for (const Outline& side : sides) add_stretches(side, false, no_structure, grid, stretches);

  // Only a narrowest place counts, and not the wedge that leads to it or to a joint.
  std::set<Bucket> passed;
  std::vector<Gap> gaps;
  for (const Approach& approach : approaches_of(stretches)) {
    const auto& [from, to] = approach.bridge;
    const Point middle = approach.bridge.at(0.5);
    const bool is_new = std::ranges::none_of(buckets_around(middle),
                                             [&](Bucket near) { return passed.contains(near); });
    passed.insert(bucket_of(middle));
    if (!is_new || !is_open(approach, walls)) continue;
    gaps.push_back({approach.structure, in_metres(grid, middle),
                    (in_metres(grid, to) - in_metres(grid, from)).length()});
  }
  return gaps;
}

std::vector<Point> points_along(const Structure& structure, const Grid& grid) {
  std::vector<Stretch> stretches;
  for (const Outline& outline : structure.outlines) {
    add_stretches(outline, !structure.is_thin, 0, grid, stretches);
  }
  std::vector<Point> points;
  points.reserve(stretches.size());
  for (const Stretch& stretch : stretches) {
    points.push_back(in_metres(grid, stretch.segment.at(0.5)));
  }
  return points;
}

bool is_on_thin_wall(const Walls& walls, Point point) {
  const Point place = in_cells(walls.grid(), point);
  for (const Structure& structure : walls.obstacles().structures) {
    if (!structure.is_thin) continue;
    for (const Outline& line : structure.outlines) {
      for (const Segment& side : sides_of(line, false, walls.grid())) {
        if ((side.nearest_to(place) - place).length() < touching) return true;
      }
    }
  }
  return false;
}

}  // namespace undula::input
