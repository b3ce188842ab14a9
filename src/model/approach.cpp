#include "model/approach.hpp"

#include "waves/dispersion.hpp"

namespace undula {

std::optional<Approach> Approach::to(const Site& site, Side side, double direction, Point place) {
  constexpr double grazing = 0.1;
  constexpr int pieces = 400;
  const Grid& grid = site.grid;
  Approach approach(site, place, {std::cos(direction), std::sin(direction)});
  approach.cosine_ = inward_part(direction, side);
  if (approach.cosine_ < grazing) return {};
  if ((approach.point_at(0) - place).length() > step_slack * grid.least_spacing()) return {};
  approach.length_ = std::max(distance_from(grid, side, place), 0.0) / approach.cosine_;
  for (int n = 0; n < pieces; ++n) {
    const double s = -approach.length_ * (n + 0.5) / pieces;
    approach.depths_.push_back(approach.depth_at(s));
    if (!(approach.depths_.back() > 0) || (site.walls && !site.walls->anchor(approach.point_at(s))))
      return {};
  }
  return approach;
}

Point Approach::point_at(double s) const {
  const Point point = place_ + s * way_;
  const auto within = [](double value, const Axis& axis) {
    return axis.n == 1 ? value : std::clamp(value, axis.lower, axis.upper);
  };
  return {within(point.x, site_->grid.x), within(point.y, site_->grid.y)};
}

double Approach::depth_at(double s) const {
  const Point point = point_at(std::max(s, -length_));
  // A higher order would overshoot at a step.
  Grid bilinear = site_->grid;
  bilinear.order = 2;
  return value_at(bilinear, site_->depth, point.x, point.y);
}

bool Approach::is_level_at(double depth) const {
  return std::ranges::all_of(depths_, [&](double h) { return std::abs(h / depth - 1) < 1e-3; });
}

double Approach::travel_time(double omega, double metres) const {
  const double piece = length_ / static_cast<double>(depths_.size());
  const auto speed = [&](double h) {
    return group_speed(wavenumber_of(omega, h, site_->gravity), h, site_->gravity);
  };
  double time = 0;
  for (const double h : depths_) {
    time += std::clamp(metres, 0.0, piece) / speed(h);
    metres -= piece;
  }
  return time + std::max(metres, 0.0) / speed(depths_.back());
}

std::complex<double> Approach::change_of(double omega, double depth) const {
  const double gravity = site_->gravity;
  const double level_k = wavenumber_of(omega, depth, gravity);
  const double along_side = level_k * level_k * (1 - cosine_ * cosine_);
  // Waves that deeper water would turn back are taken to graze.
  const auto across = [&](double k) {
    return std::sqrt(std::max(k * k - along_side, k * k / 100));
  };
  const auto flux = [&](double h) {
    const double k = wavenumber_of(omega, h, gravity);
    return group_speed(k, h, gravity) * across(k) / k;
  };
  double excess = 0;
  for (const double h : depths_)
    excess += across(wavenumber_of(omega, h, gravity)) - across(level_k);
  return std::polar(std::sqrt(flux(depth) / flux(depth_at(0))),
                    excess * length_ * cosine_ / static_cast<double>(depths_.size()));
}

}  // namespace undula
