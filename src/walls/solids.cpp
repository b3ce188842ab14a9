#include "walls/solids.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "grid/sampling.hpp"

namespace undula {
namespace {

using ClipperLib::cInt;

// A thin wall is 1/2000 of a cell thick. One through a node is moved a little, to leave the node in
// the water. All are lengthened by more, so that they still meet what they were drawn to.
constexpr double half_thickness = 16;
constexpr double lengthening = 256;

IntPoint rounded(Point point) {
  // This limit is far outside any grid, and inside what Clipper takes.
  constexpr double limit = 1e17;
  return {std::llround(std::clamp(point.x, -limit, limit)),
          std::llround(std::clamp(point.y, -limit, limit))};
}

bool meets_a_node(const Grid& grid, Point from, Point to) {
  const bool runs_along_x = std::abs(to.x - from.x) >= std::abs(to.y - from.y);
  if (!runs_along_x) std::tie(from, to) = std::pair(Point{from.y, from.x}, Point{to.y, to.x});
  const double nodes = (runs_along_x ? grid.x : grid.y).n;
  const auto node_at = [&](double place) {
    return static_cast<cInt>(std::clamp(std::ceil(place / lattice_cell), 0.0, nodes));
  };
  const cInt last = node_at(std::max(from.x, to.x) + lengthening);
  for (cInt node = node_at(std::min(from.x, to.x) - lengthening); node < last; ++node) {
    const double share = (static_cast<double>(node * lattice_cell) - from.x) / (to.x - from.x);
    const double across = std::remainder(std::lerp(from.y, to.y, share), lattice_cell);
    if (std::abs(across) < 2 * half_thickness) return true;
  }
  return false;
}

/// Returns the least shift that takes a line off the nodes, to keep what symmetry a case has.
Point shift_off_nodes(const Grid& grid, const Outline& line) {
  for (const Point shift : {Point{0, 0}, {40, 0}, {0, 90}}) {
    const auto meets = [&](Point a, Point b) { return meets_a_node(grid, a + shift, b + shift); };
    if (std::ranges::adjacent_find(line, meets) == line.end()) return shift;
  }
  return {40, 90};
}

Path lengthened_line(const Grid& grid, const Outline& outline) {
  Outline line;
  for (const Point point : in_cells(grid, outline, false)) {
    const Point next = lattice_cell * point;
    if (line.empty() || (next - line.back()).length() >= 1) line.push_back(next);
  }
  if (line.size() < 2) return {};
  const Point shift = shift_off_nodes(grid, line);
  const auto beyond = [](Point end, Point before) {
    return end + lengthening / (end - before).length() * (end - before);
  };
  line.front() = beyond(line.front(), line[1]);
  line.back() = beyond(line.back(), line[line.size() - 2]);
  Path path;
  for (const Point point : line) path.push_back(rounded(point + shift));
  return path;
}

Paths thickened(const Grid& grid, const std::vector<Outline>& lines) {
  ClipperLib::ClipperOffset offset;
  for (const Outline& line : lines) {
    offset.AddPath(lengthened_line(grid, line), ClipperLib::jtSquare, ClipperLib::etOpenButt);
  }
  Paths rings;
  offset.Execute(rings, half_thickness);
  return rings;
}

/// Clips rings to the domain. What crosses a periodic side comes in at the other.
Paths wrapped_into(const Grid& grid, const Paths& rings) {
  const LatticeBox box{{-lattice_cell, -lattice_cell},
                       {grid.x.n * lattice_cell, grid.y.n * lattice_cell}};
  Paths inside = clipped(rings, box, ClipperLib::pftEvenOdd);
  if (inside.empty() || (!grid.x.periodic && !grid.y.periodic)) return inside;
  ClipperLib::Clipper all;
  for (cInt b = grid.y.periodic ? -1 : 0; b <= (grid.y.periodic ? 1 : 0); ++b) {
    for (cInt a = grid.x.periodic ? -1 : 0; a <= (grid.x.periodic ? 1 : 0); ++a) {
      Paths copies = rings;
      for (Path& ring : copies) {
        for (IntPoint& p : ring) p = {p.X + a * box.upper.X, p.Y + b * box.upper.Y};
      }
      all.AddPaths(clipped(copies, box, ClipperLib::pftEvenOdd), ClipperLib::ptSubject, true);
    }
  }
  Paths joined;
  all.Execute(ClipperLib::ctUnion, joined, ClipperLib::pftNonZero);
  return joined;
}

/// Closes a gap by a thin wall across each mouth, and fills the way between them.
std::vector<Structure> plugs_of(const Gap& gap) {
  const auto edge = [&](int mouth, double side) {
    return gap.mouths.at(mouth).at + 0.55 * side * gap.mouths.at(mouth).across;
  };
  std::vector<Structure> plugs{{{{edge(0, -1), edge(0, 1)}}, true}};
  if (gap.resistance == 0) return plugs;
  plugs.push_back({{{edge(1, -1), edge(1, 1)}}, true});
  plugs.push_back({{{edge(0, -1), edge(0, 1), edge(1, 1), edge(1, -1)}}});
  return plugs;
}

}  // namespace

LatticeBox box_of(const Grid& grid, int i0, int j0, int i1, int j1) {
  const auto edge = [](const Axis& axis, int node) {
    const cInt place = node * lattice_cell - lattice_cell / 2;
    return axis.periodic || axis.n == 1 ? place
                                        : std::clamp(place, cInt{0}, (axis.n - 1) * lattice_cell);
  };
  return {{edge(grid.x, i0), edge(grid.y, j0)}, {edge(grid.x, i1), edge(grid.y, j1)}};
}

IntPoint to_lattice(const Grid& grid, Point point) {
  return rounded(lattice_cell * in_cells(grid, point));
}

Paths rings_of(const Grid& grid, const std::vector<Outline>& outlines) {
  Paths rings;
  for (const Outline& outline : outlines) {
    Path& ring = rings.emplace_back();
    for (const Point point : in_cells(grid, outline, true))
      ring.push_back(rounded(lattice_cell * point));
  }
  return rings;
}

Point lattice_way(const Grid& grid, IntPoint from, IntPoint to) {
  const auto way = [](const Axis& axis, cInt first, cInt last) {
    const auto cells = [](cInt units) { return static_cast<double>(units) / lattice_cell; };
    return axis.is_even() ? cells(last - first) * axis.mean_spacing()
                          : axis.at(cells(last)) - axis.at(cells(first));
  };
  return {way(grid.x, from.X, to.X), way(grid.y, from.Y, to.Y)};
}

Paths clipped(const Paths& rings, const LatticeBox& box, ClipperLib::PolyFillType fill) {
  ClipperLib::Clipper clipper;
  clipper.AddPaths(rings, ClipperLib::ptSubject, true);
  clipper.AddPath(box.path(), ClipperLib::ptClip, true);
  Paths inside;
  clipper.Execute(ClipperLib::ctIntersection, inside, fill);
  return inside;
}

bool encloses(const Paths& rings, IntPoint point) {
  bool is_inside = false;
  for (const Path& ring : rings) {
    const int place = ClipperLib::PointInPolygon(point, ring);
    if (place < 0) return true;
    if (place > 0) is_inside = !is_inside;
  }
  return is_inside;
}

BoxedRing::BoxedRing(Path corners)
    : corners_(std::move(corners)), boxes_(2 * std::bit_ceil(corners_.size())) {
  if (!corners_.empty()) fill_boxes(1, 0, corners_.size());
}

LatticeBox BoxedRing::fill_boxes(std::size_t n, std::size_t first, std::size_t last) {
  const auto at = [&](std::size_t corner) {
    return LatticeBox{corners_[corner % corners_.size()], corners_[corner % corners_.size()]};
  };
  const std::size_t middle = (first + last) / 2;
  const LatticeBox a = middle == first ? at(first) : fill_boxes(2 * n, first, middle);
  const LatticeBox b = middle == first ? at(last) : fill_boxes(2 * n + 1, middle, last);
  return boxes_[n] = {{std::min(a.lower.X, b.lower.X), std::min(a.lower.Y, b.lower.Y)},
                      {std::max(a.upper.X, b.upper.X), std::max(a.upper.Y, b.upper.Y)}};
}

void BoxedRing::add_run(std::size_t n, std::size_t first, std::size_t last, IntPoint point,
                        Path& ring) const {
  const std::size_t middle = (first + last) / 2;
  if (middle == first || !boxes_[n].holds(point)) return ring.push_back(corners_[first]);
  add_run(2 * n, first, middle, point, ring);
  add_run(2 * n + 1, middle, last, point, ring);
}

Path BoxedRing::seen_from(IntPoint point) const {
  Path ring;
  if (!corners_.empty()) add_run(1, 0, corners_.size(), point, ring);
  return ring;
}

Solids::Solids(const Grid& grid, const Obstacles& obstacles)
    : domain_(box_of(grid, 0, 0, grid.x.n, grid.y.n)),
      land_(rings_of(grid, obstacles.shore)),
      shore_reflection_(obstacles.shore_reflection),
      side_reflections_(obstacles.side_reflections) {
  const auto solid_of = [&](const Structure& structure) {
    const auto& [outlines, is_thin, reflection] = structure;
    const Paths rings = wrapped_into(grid, (is_thin ? thickened : rings_of)(grid, outlines));
    return Solid{rings, std::vector<BoxedRing>(rings.begin(), rings.end()), reflection};
  };
  for (const Structure& region : obstacles.shore_regions) regions_.push_back(solid_of(region));
  for (const Gap& gap : obstacles.gaps) {
    for (const Structure& plug : plugs_of(gap)) structures_.push_back(solid_of(plug));
  }
  for (const Structure& body : obstacles.structures) structures_.push_back(solid_of(body));
}

Paths Solids::water() const {
  ClipperLib::Clipper clipper;
  clipper.AddPath(domain_.path(), ClipperLib::ptSubject, true);
  clipper.AddPaths(land_, ClipperLib::ptClip, true);
  for (const Solid& solid : structures_) clipper.AddPaths(solid.rings, ClipperLib::ptClip, true);
  Paths rings;
  clipper.Execute(ClipperLib::ctDifference, rings, ClipperLib::pftNonZero);
  return rings;
}

Reflection Solids::reflection_at(IntPoint point) const {
  const auto holds = [&](const Solid& solid) {
    Paths rings;
    for (const BoxedRing& ring : solid.boxed) {
      if (ring.may_hold(point)) rings.push_back(ring.seen_from(point));
    }
    return encloses(rings, point);
  };
  // Structures come before the domain's sides, as a structure's face may lie along one.
  const auto body = std::find_if(structures_.rbegin(), structures_.rend(), holds);
  if (body != structures_.rend()) return body->reflection;
  if (point.X < domain_.lower.X) return side_reflections_[0];
  if (point.X > domain_.upper.X) return side_reflections_[1];
  if (point.Y < domain_.lower.Y) return side_reflections_[2];
  if (point.Y > domain_.upper.Y) return side_reflections_[3];
  const auto region = std::find_if(regions_.rbegin(), regions_.rend(), holds);
  if (region != regions_.rend()) return region->reflection;
  return land_.empty() ? Reflection{} : shore_reflection_;
}

}  // namespace undula
