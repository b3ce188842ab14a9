// Changes to a bed on the grid. Smoothing reads and writes only water, where the depth is above
// zero, and keeps it water, so the coast stays where it is.
#pragma once

#include <vector>

#include "grid/grid.hpp"

namespace undula {

/// Replaces NaN by a membrane stretched between the other nodes, of which there must be one.
void fill_gaps(const Grid& grid, std::vector<double>& depth);

/// Takes a Gaussian mean of deviation `length` metres. A plane stays a plane up to the coast.
void smooth_bed(const Grid& grid, double length, std::vector<double>& depth);

/// Rounds the corners that are too rough for the grid, and leaves all else as it is.
void tame_bed(const Grid& grid, std::vector<double>& depth);

}  // namespace undula
