// Fields that the program which runs a case gives as arrays, where the case says `array`.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grid/grid.hpp"

namespace undula {

/// Gives a value for every column of the grid.
using ArraySource = std::function<std::vector<double>(const Grid&)>;

/// What a case says of its grid and its bed, beyond the `Grid`.
struct GridSetting {
  std::string crs_wkt;          ///< The map's coordinate system, or empty if it has none.
  double water_level = 0;       ///< The metres that will be added to the depth.
  bool is_provisional = false;  ///< The real grid is yet to be chosen from this one.
};

/// Any source may be empty. The initial fields may hold NaN out of the water. The resolved case
/// names each array by its hash, so that only the same one resumes the run.
struct Arrays {
  ArraySource depth;
  ArraySource eta;
  ArraySource phi;
  /// This is told of each grid before a source is called with it.
  std::function<void(const Grid&, const GridSetting&)> place;
};

}  // namespace undula
