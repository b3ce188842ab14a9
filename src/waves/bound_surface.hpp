// The bound waves of a sea over the whole grid at t = 0.
#pragma once

#include "grid/grid.hpp"
#include "waves/sea.hpp"

namespace undula {

/// Adds their elevation and potential to values at every column.
void add_bound_surface(const Sea& sea, const Grid& grid, std::vector<double>& eta,
                       std::vector<double>& phi);

}  // namespace undula
