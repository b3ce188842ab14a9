// Where a result lies on the map, in the forms that CF and GDAL read.
#pragma once

#include <vector>

#include "model/model.hpp"
#include "store/netcdf.hpp"

namespace undula {

struct PlanAxes {
  netcdf::Dimension x;
  netcdf::Dimension y;
};

Patch whole_grid(const Model& setup);

/// Adds x and y to a group, with the map's system if there is one. They are the map's own unless
/// the grid is turned. Then they are along the grid, and each node's place is added.
PlanAxes add_plan_axes(hid_t group, const Model& setup, const Patch& patch);

/// What those take in the file at most, besides x and y.
std::size_t placement_bytes(const Model& setup, const Patch& patch);

/// A variable over those axes, with the attributes that lead to its place.
netcdf::Quantity placed(netcdf::Quantity quantity, const Model& setup);

/// The group of their outlines, and what it takes in the file at most.
void add_structures(hid_t file, const Model& setup);
std::size_t structure_bytes(const Model& setup);

/// With the map's x and y.
std::vector<Gauge> on_map(std::vector<Gauge> sites, const Model& setup);

}  // namespace undula
