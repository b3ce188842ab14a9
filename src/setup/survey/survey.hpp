// The bed in a file, placed on the map and brought onto a grid.
#pragma once

#include "setup/fields.hpp"
#include "setup/survey/bed_file.hpp"
#include "setup/survey/bed_surface.hpp"

namespace undula::input {

struct Survey {
  std::unique_ptr<BedSurface> surface;
  std::optional<Crs> map;
  std::optional<Crs> own;  ///< The surface's system, if that is not the map's.
  double middle_x = 0;     ///< The x of the surface's middle, which tells how its longitudes count.
  bool is_scattered = false;
  std::string extent;  ///< Its range in its own coordinates, for messages.
};

/// Returns null if the case names no file. Chooses what `domain` leaves to the file.
std::shared_ptr<const Survey> open_survey(Spec& spec);

/// The depth in metres at every node, which on land is zero or less. `note` is told how it was
/// found.
std::vector<double> bed_from_survey(BathymetrySpec& keys, const Survey& survey, const Grid& grid,
                                    std::string& note);

/// The depth on the way from a node to its neighbour, for placing the shore. It is the file's,
/// unless that contradicts the site's nodes. The survey and the site must outlive it.
Field survey_between_nodes(BathymetrySpec& keys, const Survey& survey, const Site& site,
                           double min_depth);

/// Does what `smoothing` says to the nodes at least `min_depth` deep, which stay so. Returns the
/// lines for the summary.
std::string smooth_survey(Number& smoothing, const Grid& grid, double min_depth,
                          std::vector<double>& depth);

}  // namespace undula::input
