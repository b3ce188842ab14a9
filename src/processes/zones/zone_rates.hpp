// Where the zones lie, how fast they relax, and the mean level and current that they ask for.
#pragma once

#include "kernels/layout.hpp"
#include "model/model.hpp"

namespace undula {

std::array<Side, 2> sides_of(int axis);

bool has_zone(const Site& site, int axis);

Region strip_of(const Site& site, Side side);

/// In 1/s. A long wave crosses the zone and back with exp(-24 cos angle) of its height.
double rate_at_wall(const Model& model, Side side);

/// The rate of relaxation in 1/s at each node of an axis, in the zones at its two ends.
std::vector<double> relaxation_rates(const Model& model, int axis);

/// The mean current in m/s that a zone asks for along the axis that crosses it.
double drift_in(const Model& model, Side side);

/// The set-down of the highest lasting waves in a zone, over their mean squared elevation, in 1/m.
double own_set_down_in(const Model& model, const Region& strip);

/// The factor chi of (Z1), in 1/m, with which groups that die in a zone send no long waves back.
double release_in(const Model& model, const Region& strip);

/// Whether a side's zone absorbs irregular waves.
bool absorbs_groups(const Model& model, Side side);

}  // namespace undula
