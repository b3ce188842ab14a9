// The outlines of what stands in the water, in the grid's coordinates.
#pragma once

#include <array>
#include <vector>

#include "grid/point.hpp"

namespace undula {

using Outline = std::vector<Point>;

/// The shares of a wave's height that a wall sends back.
struct Reflection {
  double of_sea = 1;
  double of_long_waves = 1;  ///< It holds beyond twice the longest train's period.

  double transmission = 0;  ///< The share that a thin wall lets through.

  [[nodiscard]] bool is_full() const { return of_sea == 1 && of_long_waves == 1; }
};

/// A structure with vertical sides, from the bed through the surface.
struct Structure {
  /// Closed rings, of which one inside another is a hole; or the open lines of thin walls.
  std::vector<Outline> outlines;
  bool is_thin = false;
  Reflection reflection;
};

/// A short way between two waters, which is closed and replaced by one link: (W7).
struct Gap {
  struct Mouth {
    Point at;                     ///< Its middle.
    Point across;                 ///< The way from one of its edges to the other.
    Point outward;                ///< The unit vector into the open water.
    bool is_beside_wall = false;  ///< One edge runs on as a wall, which is a mirror to the flow.
  };

  std::array<Mouth, 2> mouths;
  double resistance = 0;  ///< The integral of 1 / width between them.
};

struct Obstacles {
  std::vector<Outline> shore;  ///< Closed rings with the land on their left.
  Reflection shore_reflection{0};
  /// Rings within which the shore has another reflection. A later one overrides an earlier.
  std::vector<Structure> shore_regions;
  std::vector<Structure> structures;
  std::vector<Gap> gaps;
  std::array<Reflection, 4> side_reflections;  ///< West, east, south and north sides.
  /// The sides that absorb as paddles, which stay mirrors as a plain paddle is.
  std::array<bool, 4> paddles{};
};

}  // namespace undula
