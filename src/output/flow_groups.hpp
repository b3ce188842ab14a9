// The layout of the groups /kinematics, /columns, /volume and /statistics.
#pragma once

#include "flow/statistics_maps.hpp"
#include "output/contents.hpp"
#include "output/netcdf.hpp"

namespace undula {

/// The table's variables are in the order of `row_widths`.
netcdf::Table add_flow_group(hid_t file, const Model& setup, FlowGroup group);

void add_statistics_group(hid_t file, const Model& setup, const StatisticsMaps& maps);

}  // namespace undula
