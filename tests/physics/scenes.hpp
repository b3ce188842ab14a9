// Seeded random cases, each of which can be written as seen in a mirror, at another scale, and so
// on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grid/point.hpp"
#include "waves/random_sea.hpp"

namespace undula::testing {

/// The same numbers for a seed on every machine.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : seed_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * unit_fraction(split_mix(seed_, thrown_++));
  }
  int whole(int low, int high) { return static_cast<int>(between(low, high + 1)); }

 private:
  std::uint64_t seed_;
  std::uint64_t thrown_ = 0;
};

/// What is done to a scene, in this order. None of it changes the physics.
struct View {
  bool mirror_x = false;
  bool mirror_y = false;
  bool swap = false;
  double scale = 1;    ///< Of lengths.
  double gravity = 1;  ///< Times 9.81.
  Point shift;
  bool is_graded = false;  ///< The grid is finer in the east and the north. This changes it.
};

enum class Scene {
  hump,        ///< In a closed basin over an uneven bed.
  periodic,    ///< The same between periodic sides.
  zones,       ///< An oblique train and a random sea, between zones.
  paddle,      ///< A flap, before a side that absorbs.
  structures,  ///< A thin wall, a polygon that absorbs, a box and a circle.
  surf,        ///< Waves that break on a beach that ends at a wall.
  swash,       ///< The same with a moving shore.
};

std::string case_of(Scene scene, std::uint64_t seed, const View& view);

/// A field of lengths on the view's grid, as the plain view's grid of nx by ny would have it.
std::vector<double> undo(const View& view, const std::vector<double>& field, int nx, int ny,
                         bool periodic);

}  // namespace undula::testing
