// The slam of a breaker on a pile, by Goda, Haranaka and Kitahata (1966).
//
// With the crest's height H, the curling lambda, and the front's speed C where it rose fastest,
//   (V15)  F = (pi / 2) rho D C^2 lambda H (1 - 2 C t / D),  for t from 0 to D / (2 C)
// It acts down the front, at the height (1 - lambda / 2) H.
#pragma once

#include <algorithm>

#include "base/numbers.hpp"
#include "kernels/flow/loads.hpp"
#include "model/model.hpp"

namespace undula {

/// Follows the fronts that pass a pile. It holds only doubles, so that it can be saved as a list.
struct Slamming {
  double fastest_rise = 0;  ///< In m/s, on the front that is passing,
  Point celerity;           ///< which then travelled with this velocity.
  double is_breaking = 0;
  Load at_first{};    ///< The load with which the last slam began,
  double fading = 0;  ///< the share of it that goes in a second,
  double left = 0;    ///< and the share that is left.

  /// Returns the load at the time of `now`. `next` lies one `step` later.
  Load follow(const PileState& now, const PileState& next, double step, const Pile& pile,
              double datum, const Site& site) {
    const double rise = (next.eta - now.eta) / step;
    const Point slope = 0.5 * Point{now.slope[0] + next.slope[0], now.slope[1] + next.slope[1]};
    if (rise > fastest_rise && slope.length() > 0) {
      fastest_rise = rise;
      // Where fronts cross the surface may rise with little slope, but no wave is faster than this.
      const double speed = std::min(rise / slope.length(), 1.2 * std::sqrt(site.gravity * next.d));
      celerity = -speed / slope.length() * slope;
    }
    if (fastest_rise > 0 && now.damping > 0) is_breaking = 1;
    left = std::max(0.0, left - fading * step);
    if (rise < 0) {
      if (is_breaking > 0) begin(now, pile, datum, site);
      fastest_rise = is_breaking = 0;
    }
    return {left * at_first[0], left * at_first[1], left * at_first[2], left * at_first[3]};
  }

 private:
  void begin(const PileState& crest, const Pile& pile, double datum, const Site& site) {
    const double radius = pile.diameter / 2;
    const double height = pile.curling * std::clamp(crest.eta, 0.0, crest.d);
    const Point force = pi * site.density * radius * height * celerity.length() * celerity;
    const double arm = crest.eta - height / 2 - datum;
    at_first = {force.x, force.y, arm * force.x, arm * force.y};
    fading = celerity.length() / radius;
    left = 1;
  }
};

}  // namespace undula
