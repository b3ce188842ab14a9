// Fields that the program which runs a case gives as arrays, where the case says `array`.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "input/draft.hpp"
#include "reading/read_case.hpp"

namespace undula {

/// Gives a value for every column of the grid.
using ArraySource = std::function<std::vector<double>(const Grid&)>;

/// What a case says of its grid and its bed, beyond the `Grid`.
struct GridSetting {
  std::string crs_wkt;  ///< Of the map; empty if it has no coordinate system.
  double water_level = 0;
  bool is_provisional = false;
};

/// Any may be empty. The initial fields may hold NaN out of the water.
struct Arrays {
  ArraySource depth;
  ArraySource eta;
  ArraySource phi;
  /// Is told of each grid before a source is called with it.
  std::function<void(const Grid&, const GridSetting&)> place = {};
};

/// The resolved case names each array by its hash, so that only the same one resumes the run.
Model parse_case(const std::string& yaml, const std::string& name, const ReadOptions& options,
                 const Arrays& arrays);

namespace input {

class Entry;

bool is_array(const Entry& entry);

/// Refuses a case that cannot take these arrays, or needs others.
void check_arrays(const Entry& root, const Arrays& arrays);

/// The depth on the grid from which the real one is chosen. It leaves no hash in the case.
std::vector<double> provisional_depth(const Entry& root, const Arrays& arrays, const Grid& grid);

/// Fills the model's depth and initial fields, where they are arrays.
void read_arrays(const Entry& root, const Arrays& arrays, Draft& model);

/// Refuses an initial field with no value at a column in the water, and zeroes the others.
void fill_dry_columns(const Entry& entry, const Model& model, std::vector<double>& values);

}  // namespace input
}  // namespace undula
