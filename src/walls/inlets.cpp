#include "walls/inlets.hpp"

#include <algorithm>
#include <cmath>

#include "walls/solids.hpp"

namespace undula {
namespace {

/// The radius of the widest inlet, in the units of a lattice that is the same along both axes.
constexpr double inlet_radius = 1e7;
constexpr double mouth_thickness = 1e-3 * inlet_radius;

Paths grown_by(const Paths& rings, double distance) {
  ClipperLib::ClipperOffset offset;
  offset.AddPaths(rings, ClipperLib::jtMiter, ClipperLib::etClosedPolygon);
  Paths grown;
  offset.Execute(grown, distance);
  return grown;
}

Paths combination(ClipperLib::ClipType how, const Paths& subject, const Paths& other) {
  ClipperLib::Clipper clipper;
  clipper.AddPaths(subject, ClipperLib::ptSubject, true);
  clipper.AddPaths(other, ClipperLib::ptClip, true);
  Paths rings;
  clipper.Execute(how, rings, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
  return rings;
}

double perimeter_of(const Path& ring) {
  double sum = 0;
  for (std::size_t n = 0; n < ring.size(); ++n) {
    const IntPoint next = ring[(n + 1) % ring.size()];
    sum += std::hypot(next.X - ring[n].X, next.Y - ring[n].Y);
  }
  return sum;
}

/// `unit` is the metres in one of the lattice's.
Inlet inlet_of(const Path& ring, const Grid& grid, double unit) {
  const double area = ClipperLib::Area(ring);
  const double side = perimeter_of(ring) / 4;
  const double length = side + std::sqrt(std::max(0.0, side * side - area));
  const auto [west, east] = std::ranges::minmax(ring, {}, &IntPoint::X);
  const auto [south, north] = std::ranges::minmax(ring, {}, &IntPoint::Y);
  const auto place = [&](IntPoint x, IntPoint y) {
    return Point{grid.x.lower + unit * static_cast<double>(x.X),
                 grid.y.lower + unit * static_cast<double>(y.Y)};
  };
  return {place(west, south), place(east, north), unit * area / length, unit * length};
}

}  // namespace

std::vector<Inlet> narrow_inlets(const Grid& grid, const Obstacles& obstacles, double widest) {
  const double unit = widest / 2 / inlet_radius;
  Paths water = Solids(grid, obstacles).water();
  for (Path& ring : water) {
    for (IntPoint& corner : ring) {
      const Point way = (1 / unit) * lattice_way(grid, {0, 0}, corner);
      corner = {std::llround(way.x), std::llround(way.y)};
    }
  }
  // Thin walls get a thickness, or the water behind them would pass for a mouth.
  water = grown_by(water, -2 * mouth_thickness);
  // The wide water is where a square of that width fits. It grows a little more, to leave no rim.
  const Paths wide = combination(ClipperLib::ctIntersection, water,
                                 grown_by(grown_by(water, -inlet_radius), 1.0005 * inlet_radius));
  std::vector<Inlet> inlets;
  for (const Path& ring : combination(ClipperLib::ctDifference, water, wide)) {
    if (ClipperLib::Area(ring) < 0.02 * inlet_radius * inlet_radius) continue;
    const Inlet inlet = inlet_of(ring, grid, unit);
    const Paths mouths =
        combination(ClipperLib::ctIntersection, grown_by({ring}, mouth_thickness), wide);
    if (mouths.size() == 1 && unit * perimeter_of(mouths[0]) / 2 < 1.5 * inlet.width) {
      inlets.push_back(inlet);
    }
  }
  return inlets;
}

}  // namespace undula
