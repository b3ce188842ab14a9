#include "waves/sea.hpp"

#include <algorithm>
#include <utility>

#include "base/numbers.hpp"
#include "waves/steady_wave.hpp"

namespace undula {
namespace {

double weight_of(const Component& wave, ShareBy weight) {
  return weight == ShareBy::energy ? wave.amplitude * wave.amplitude / 2 : std::abs(wave.amplitude);
}

}  // namespace

SeaFigures figures_of(const Sea& sea) {
  double m0 = 0;
  double m1 = 0;
  Point along;
  for (const Component& wave : sea.components) {
    const double variance = weight_of(wave, ShareBy::energy);
    const double direction = std::atan2(wave.ky, wave.kx);
    m0 += variance;
    m1 += variance * wave.omega;
    along += variance * Point{std::cos(direction), std::sin(direction)};
  }
  if (m0 == 0) return {};
  const double scatter = 1 - std::hypot(along.x, along.y) / m0;
  return {.hm0 = 4 * std::sqrt(m0),
          .mean_period = two_pi * m0 / m1,
          .direction = std::atan2(along.y, along.x),
          .spread = scatter < 1e-10 ? 0 : std::sqrt(2 * scatter)};
}

Point flux_of(const Sea& sea) {
  Point flux;
  for (const Component& wave : sea.components) {
    flux +=
        sea.gravity * wave.amplitude * wave.amplitude / (2 * wave.omega) * Point{wave.kx, wave.ky};
  }
  return 1 / sea.filled * flux;
}

double set_down_of(const Sea& sea) {
  double lowering = 0;
  for (const Component& wave : sea.components)
    lowering += set_down(wave.amplitude, std::hypot(wave.kx, wave.ky), sea.depth);
  return lowering / sea.filled;
}

double share_of(const Sea& sea, ShareBy weight,
                const std::function<bool(const Component&)>& counts) {
  double part = 0;
  double whole = 0;
  for (const Component& wave : sea.components) {
    whole += weight_of(wave, weight);
    if (counts(wave)) part += weight_of(wave, weight);
  }
  return whole > 0 ? part / whole : 0;
}

double quantile_of(const Sea& sea, ShareBy weight, double share,
                   const std::function<double(const Component&)>& measure) {
  std::vector<std::pair<double, double>> ranked;
  double whole = 0;
  for (const Component& wave : sea.components) {
    ranked.emplace_back(measure(wave), weight_of(wave, weight));
    whole += ranked.back().second;
  }
  std::ranges::sort(ranked);
  double below = 0;
  for (const auto& [value, part] : ranked) {
    below += part;
    if (below >= share * whole) return value;
  }
  return ranked.empty() ? 0 : ranked.back().first;
}

double omega_below(const Sea& sea, double share, ShareBy weight) {
  return quantile_of(sea, weight, share, &Component::omega);
}

}  // namespace undula
