#include "waves/wall_response.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "grid/sampling.hpp"

namespace undula {
namespace {

/// The grid's wavenumbers are summed in so many even slices.
constexpr int slices = 1024;

}  // namespace

WallResponse::WallResponse(const ColumnBasis& basis, WaterAtWall water)
    : basis_(basis), water_(water) {
  const std::vector<double> weights = centred_weights(water.order, 2);
  for (int n = 0; n < slices; ++n) {
    double square = 0;
    for (int apart = 1; apart < std::ssize(weights); ++apart) {
      square += weights[apart] *
                std::pow(2 * std::sin(apart * pi * (n + 0.5) / slices / 2) / water.spacing, 2);
    }
    double rise = 0;
    for (int m = 0; m < basis.modes(); ++m) {
      rise += basis.mean[m] * basis.mean[m] * square * water.depth /
              (1 + square * water.depth * water.depth / basis.stiffness[m]);
    }
    squares_.push_back(square);
    dampings_.push_back(water.damping * std::pow(std::sin(pi * (n + 0.5) / slices / 2), 12));
    const double half_turn = pi * (n + 0.5) / slices / 2;
    const double s = water.offset;
    at_node_.push_back(1 / std::hypot(1, 2 * s * std::tan(half_turn)));
    readings_.push_back(at_node_.back() * (1 + s * (2 + 4 * s) * std::pow(std::sin(half_turn), 2)));
    omegas_.push_back(std::sqrt(water.gravity * rise));
  }
}

std::vector<double> WallResponse::forcing(const std::function<double(double)>& profile) const {
  const std::vector<double> parts = basis_.project(profile);
  std::vector<double> fluxes;
  fluxes.reserve(slices);
  for (const double square : squares_) {
    double share = parts.back();
    for (int m = 0; m < basis_.modes(); ++m) {
      share -= parts[m] * basis_.mean[m] * square /
               (square + basis_.stiffness[m] / (water_.depth * water_.depth));
    }
    fluxes.push_back(share * water_.depth);
  }
  return fluxes;
}

WallElevation WallResponse::elevation(const std::vector<double>& forcing, double omega) const {
  const double slice = pi / slices / water_.spacing;
  const auto forced = [&](std::ptrdiff_t n) { return forcing[n] * at_node_[n] * readings_[n]; };
  // Midway between two slices, their large terms cancel as those of a principal value do.
  const auto midway = [&](std::ptrdiff_t above) {
    const double own = (omegas_[above - 1] + omegas_[above]) / 2;
    // The filter hardly touches the wave that goes out, and is kept off its pole.
    const double spared = dampings_[std::min<std::ptrdiff_t>(3 * above / 2 + 1, slices - 1)];
    std::complex<double> sum = 0;
    for (int n = 0; n < slices; ++n) {
      const std::complex rate(std::max(dampings_[n] - spared, 0.0), own);
      const std::complex stiffness = rate * rate + omegas_[n] * omegas_[n];
      sum += forced(n) / std::norm(stiffness) * rate * std::conj(stiffness);
    }
    const double speed = (omegas_[above] - omegas_[above - 1]) / slice;
    const double gain = 1 + water_.excess * std::pow(pi * static_cast<double>(above) / slices, 2);
    return std::pair(own, WallElevation{gain * (forced(above - 1) + forced(above)) / (2 * speed),
                                        2 / pi * slice * sum});
  };
  const auto above = std::clamp<std::ptrdiff_t>(
      std::ranges::upper_bound(omegas_, omega) - omegas_.begin(), 1, slices - 2);
  const auto [low, at_low] = midway(above);
  const auto [high, at_high] = midway(above + 1);
  const double share = std::min((omega - low) / (high - low), 1.0);
  return (1 - share) * at_low + share * at_high;
}

double WallResponse::reading(double omega) const {
  const auto slice = std::ranges::lower_bound(omegas_, omega) - omegas_.begin();
  return readings_[std::min<std::ptrdiff_t>(slice, slices / 2)];
}

double WallResponse::omega_at(double nodes) const {
  return omegas_[std::min(static_cast<int>(2 * slices / nodes), slices - 1)];
}

}  // namespace undula
