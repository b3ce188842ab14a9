// Where the water ends, and the bed beside it.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "walls/walls.hpp"

namespace undula {

/// Returns the contour of `least_depth` metres, as rings with the land on their left. It crosses
/// between two nodes where `bed` says, or without that where a line between their depths does.
std::vector<Outline> trace_shore(const Grid& grid, std::span<const double> depth,
                                 double least_depth,
                                 const std::function<double(double x, double y)>& bed = {});

/// The number of nodes that `fit_bed_to_walls` has deepened, and the most by which, in metres.
struct Deepening {
  std::size_t nodes = 0;
  double most = 0;
};

/// Gives the dry nodes the water's greatest depth, which keeps them out of its range. With land, it
/// also deepens each node to two thirds of its neighbours' depth: beside a cliff the equations have
/// growing modes otherwise.
Deepening fit_bed_to_walls(const Walls& walls, std::span<double> depth);

}  // namespace undula
