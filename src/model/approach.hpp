// The straight way by which waves come from the side that makes them to a place.
#pragma once

#include <complex>

#include "model/geometry.hpp"

namespace undula {

/// A distance s is in metres along the waves, and is zero at the place.
class Approach {
 public:
  /// Nothing if the place is outside the domain, the waves graze the side, or land or a structure
  /// is in the way. `direction` is in radians.
  static std::optional<Approach> to(const Site& site, Side side, double direction, Point place);

  [[nodiscard]] double length() const { return length_; }
  /// The part of the way that is square to the side.
  [[nodiscard]] double cosine() const { return cosine_; }
  /// The point on the grid. Beyond the domain it is the nearest one inside.
  [[nodiscard]] Point point_at(double s) const;
  /// In metres. The bed is level behind the side.
  [[nodiscard]] double depth_at(double s) const;
  /// Whether the bed is within 0.1% of a depth all the way.
  [[nodiscard]] bool is_level_at(double depth) const;

  /// The seconds in which waves of `omega` rad/s bring their energy over the last `metres`.
  [[nodiscard]] double travel_time(double omega, double metres) const;
  /// The factor on a wave's complex amplitude at the place, over that which it would have on a
  /// level bed of `depth` metres, by linear theory for contours that are parallel to the side.
  [[nodiscard]] std::complex<double> change_of(double omega, double depth) const;

 private:
  Approach(const Site& site, Point place, Point way) : site_(&site), place_(place), way_(way) {}

  const Site* site_;
  Point place_;
  Point way_;
  double length_ = 0;
  double cosine_ = 1;
  std::vector<double> depths_;  ///< At the middles of equal pieces, from the place back.
};

}  // namespace undula
