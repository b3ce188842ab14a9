// From the typed description of a case, and the files that it names, to a model.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/model.hpp"
#include "setup/common_choices.hpp"

namespace undula {

/// Gives a value for every column of the grid.
using ArraySource = std::function<std::vector<double>(const Grid&)>;

/// What a case says of its grid and its bed, beyond the `Grid`.
struct GridSetting {
  std::string crs_wkt;          ///< The map's coordinate system, or empty if it has none.
  double water_level = 0;       ///< The metres that will be added to the depth.
  bool is_provisional = false;  ///< The real grid is yet to be chosen from this one.
};

/// Fields that the calling program gives where the case says `array`. Any source may be empty. The
/// initial fields may hold NaN out of the water. The resolved case names each array by its hash, so
/// that only the same one resumes the run.
struct Arrays {
  ArraySource depth;
  ArraySource eta;
  ArraySource phi;
  /// This is told of each grid before a source is called with it.
  std::function<void(const Grid&, const GridSetting&)> place;
  /// The depth on any part of a finer grid, or no values if only that at the nodes is known.
  ArraySource finer_depth;
};

/// A check of the grid before anything of its size is allocated. It may throw, or be empty.
using Admit = std::function<void(const Grid&, const SolverOptions&)>;

namespace input {

struct Spec;

/// Builds the model. What is chosen on the way goes into `spec`, as do warnings of how a file was
/// read or a value was changed. `stored_depth` is the bed of a run that is resumed. Throws
/// InputError.
Model set_up(Spec& spec, const Arrays& arrays, const Admit& admit,
             std::span<const double> stored_depth = {}, const CommonChoices* common = nullptr);

/// Makes only the choices that a study's members share, on a provisional grid. Throws InputError.
CommonChoices own_choices(Spec& spec, const Admit& admit);

/// Widens a finished model's site by the layers outside its open sides, if it has any.
void add_layers(Model& model);

}  // namespace input
}  // namespace undula
