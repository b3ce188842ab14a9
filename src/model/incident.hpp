// The incident sea in a zone that it runs along, as it shoals, turns and breaks over the bed there.
//
// The contours are taken to cross the side squarely. A component has the wavenumber k along the
// side, the angle a to it by Snell's law, and the group speed c; 0 marks the depth in which it is
// made. With the share b that breaking and a zone at the far end leave, its amplitude is multiplied
// by
//   (Z7)  b sqrt(c0 / c) min(sqrt(cos a0 / cos a), 1.5) exp(i integral of (k - k0) along the side)
#pragma once

#include <complex>

#include "model/geometry.hpp"

namespace undula {

/// Whether a source is oblique to the side through which it comes in, or has a spread.
bool is_oblique(const WaveSource& source);

/// Whether the target of a side's zone is the incident sea, and not still water.
bool holds_incident(const Model& model, Side side);

/// The share of their height to which zones and the initial state cut the waves in this depth.
double reach_in(const Model& model, double depth);

/// The places along a side are the nodes of its axis.
class IncidentAlong {
 public:
  /// Nothing unless the side holds waves that come in at one of its ends. `rates` is the zones'
  /// gamma in 1/s at each place.
  static std::optional<IncidentAlong> of(const Model& model, Side side,
                                         const std::vector<double>& rates = {});

  /// Returns the factor at each place on the complex amplitude that a wave has over a level bed.
  /// `omega` is in rad/s, and its wavenumber `k` is that in `depth` metres.
  [[nodiscard]] std::vector<std::complex<double>> factors(double omega, Point k,
                                                          double depth) const;

  [[nodiscard]] int axis() const { return ends_x(from_) ? 0 : 1; }
  /// The metres by which the waves lower the mean level at each place, until they break.
  [[nodiscard]] const std::vector<double>& set_down() const { return set_down_; }
  /// It rises from 0 to 1 where the waves come into the surf, and stays so.
  [[nodiscard]] const std::vector<double>& surf() const { return surf_; }
  /// It falls from 1 to 0 before that, where they grow too high for linear theory.
  [[nodiscard]] const std::vector<double>& calm() const { return calm_; }
  /// The velocity of the highest waves' crests at each place, in m/s.
  [[nodiscard]] const std::vector<Point>& velocity() const { return velocity_; }

 private:
  IncidentAlong(const Model& model, Side side, Side from, const std::vector<double>& rates);
  /// Returns the place that lies so many nodes from where the waves come in.
  [[nodiscard]] std::size_t place(std::size_t nodes) const {
    return is_lower(from_) ? nodes : depth_.size() - 1 - nodes;
  }

  Side from_;
  double gravity_;
  Axis along_;
  std::vector<double> depth_;  ///< It is zero where no wave passes.
  std::vector<double> kept_;   ///< The share of the height that breaking and zones leave.
  std::vector<Point> velocity_;
  std::vector<double> set_down_;
  std::vector<double> surf_;
  std::vector<double> calm_;
};

}  // namespace undula
