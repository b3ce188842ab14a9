// The bed in a file, placed on the map.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/gis.hpp"
#include "grid/grid.hpp"
#include "input/survey/bed_surface.hpp"

namespace undula::input {

struct Survey {
  std::unique_ptr<BedSurface> surface;
  std::optional<Crs> map;
  std::optional<Crs> own;  ///< The surface's system, if that is not the map's.
  double middle_x = 0;     ///< Of the surface, which tells how its longitudes count.
  bool is_scattered = false;
  std::string extent;  ///< In its own coordinates, for messages.
};

/// Null if the case names no file. Fills in what `domain` leaves to the file.
std::shared_ptr<const Survey> open_survey(const Entry& root);

/// The depth at every node, which on land is zero or less. `note` is told how it was come by.
std::vector<double> bed_from_survey(const Entry& section, const Survey& survey, const Grid& grid,
                                    std::string& note);

/// That of the land that gaps become, or NaN if they are filled.
double depth_of_gaps(const Entry& section);

/// The depth on the way from a node to its neighbour, for placing the shore. It is the file's,
/// unless that contradicts the nodes' `depth`. That and `survey` must outlive it.
std::function<double(double x, double y)> survey_between_nodes(const Entry& section,
                                                               const Survey& survey,
                                                               const Grid& grid,
                                                               std::span<const double> depth,
                                                               double min_depth);

/// Does what `bathymetry.smoothing` says to the nodes at least `min_depth` deep, which stay so.
/// Returns the lines for the summary.
std::string smooth_survey(const Entry& entry, const Grid& grid, double min_depth,
                          std::vector<double>& depth);

}  // namespace undula::input
