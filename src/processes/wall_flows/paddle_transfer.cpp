#include "processes/wall_flows/paddle_transfer.hpp"

#include "model/geometry.hpp"
#include "processes/wall_flows/wall_filter.hpp"
#include "waves/dispersion.hpp"
#include "waves/paddle_order.hpp"
#include "waves/wavemaker.hpp"

namespace undula {

PaddleTransfer::PaddleTransfer(const Model& model, const ColumnBasis& basis, Side side,
                               bool is_velocity, double depth)
    : side_(side),
      is_velocity_(is_velocity),
      hinge_(model.site->paddle(side)->hinge),
      depth_(depth),
      gravity_(model.site->gravity),
      wall_(basis, water_at_paddle(model, side, depth)),
      forcing_(
          wall_.forcing([&](double sigma) { return paddle_shape(hinge_, (sigma - 1) * depth); })) {}

std::complex<double> PaddleTransfer::local_waves(double omega) {
  const auto [local, is_new] = local_waves_.try_emplace(omega);
  if (is_new) local->second = std::conj(wall_.elevation(forcing_, std::abs(omega)).local);
  return local->second;
}

std::complex<double> PaddleTransfer::plain(Point k, double omega, double inward,
                                           const SentWave& free) {
  const double velocity = omega * inward * bound_wave_factor(k.length(), free.k, depth_) /
                          paddle_transfer(hinge_, free.k, depth_);
  if (is_velocity_) return velocity;
  // Local waves stand before the paddle, as far as its shape differs from the wave's own.
  const double unlike = std::min(1.0, k.dot(k) / (free.k * free.k));
  return 1.0 + velocity * unlike * local_waves(free.omega);
}

std::complex<double> PaddleTransfer::of_wave(Point k, double omega, const SentWave& free) {
  if (free.k == 0 || k.length() == 0) return 0;
  // No motion is needed to cancel a free wave that the grid cannot carry.
  if (free.omega > wall_.omega_at(3) && k.length() < 0.9 * free.k) return is_velocity_ ? 0 : 1;
  return plain(k, omega, inward_part(k, side_) / k.length(), free);
}

std::complex<double> PaddleTransfer::harmonic_factor(double omega) {
  const auto [factor, is_new] = harmonic_factors_.try_emplace(bin_of(omega));
  if (!is_new) return factor->second;
  const double twice = std::exp(factor->first / 100.0);
  const FreeWave first{twice / 2, {wavenumber_of(twice / 2, depth_, gravity_)}};
  const SentWave free{twice, wavenumber_of(twice, depth_, gravity_), 0};
  const auto [velocity, elevation] =
      PaddleOrder(hinge_, first.omega, depth_, gravity_).second_harmonic();
  const std::complex<double> moved =
      paddle_transfer(hinge_, free.k, depth_) / twice + local_waves(twice);
  const double bound = bound_to(first, first, depth_, gravity_).eta / 2;
  return factor->second = (is_velocity_ ? velocity : elevation + velocity * moved) /
                          (bound * plain(2 * first.k, twice, 1, free));
}

std::complex<double> PaddleTransfer::of_harmonic(Point k, double omega, const SentWave& free) {
  const bool is_carried = free.k > 0 && free.omega < wall_.omega_at(3);
  return of_wave(k, omega, free) * (is_carried ? harmonic_factor(free.omega) : 1);
}

std::complex<double> PaddleTransfer::of_long_wave(const BoundWave& bound, const SentWave& free) {
  const std::complex<double> own = bound.eta * of_wave(bound.k, bound.omega, free);
  if (is_velocity_) return own;
  const auto [level, is_new] = mean_levels_.try_emplace(bin_of(bound.free_omega));
  if (is_new) {
    level->second =
        PaddleOrder(hinge_, std::exp(level->first / 100.0), depth_, gravity_).mean_level();
  }
  return own + bound.count * level->second;
}

}  // namespace undula
