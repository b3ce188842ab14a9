// How a generation zone keeps the height of its waves as the tide changes its depth.
//
// The target is made for the depth at t = 0, and would give waves that are 27% off if an ebb halved
// it. A wave has the wavenumber k* across the zone in the target, and k and the group speed c_g in
// the present depth. With n the distance outwards, it comes out with the share
//   (Z4)  (1 + k* / k) / 2 |integral of exp(i (k - k*) n) d exp(-integral of gamma / c_g dn)|
// of its height. The factor is 1 over the rms of those shares, weighted by energy.
#pragma once

#include <vector>

#include "model/model.hpp"

namespace undula {

/// The factor (Z4) on the target's waves, at even steps through `Site::tide_range`. It is empty
/// without a tide or without waves from a zone.
std::vector<double> tide_gains(const Model& model);

}  // namespace undula
