// The shoreline as it was cut from the grid, for maps.
#pragma once

#include "model/model.hpp"
#include "output/netcdf.hpp"

namespace undula {

/// Does nothing in a flume, or with no land.
void add_shore_group(hid_t file, const Model& model);

/// No less than what its values take.
std::size_t shore_bytes(const Model& model);

}  // namespace undula
