// The key `waves.order`.
#include <cmath>

#include "input/trains.hpp"
#include "waves/current.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {

double second_harmonic_share(double wavenumber, double height, double depth) {
  const double t = std::tanh(wavenumber * depth);
  return wavenumber * height / 8 * (3 - t * t) / (t * t * t);
}

bool is_second_order(const Entry& train) {
  return train["order"].or_default(1).integer(1, 2) == 2;
}

bool runs_along_periodic_axis(double direction, const Grid& grid) {
  return (grid.x.periodic && std::abs(std::cos(direction)) > 1e-9) ||
         (grid.y.periodic && std::abs(std::sin(direction)) > 1e-9);
}

void add_bound_waves(const Entry& train, const Sea& sea, const SecondOrder& theory, Draft& model) {
  const SeaFigures state = figures_of(sea);
  if (state.spread > 0) {
    train["order"].refuse(
        "2 is for long-crested waves, but these have a spread of {:.3g} degrees. Use 1, or give "
        "`spread: 0` and keep the waves square to any periodic axis.",
        state.spread / degree);
  }
  const double k = wavenumber_of(omega_below(sea, 0.5), sea.depth, sea.gravity);
  const double second_harmonic = second_harmonic_share(k, theory.height, sea.depth);
  if (second_harmonic > largest_second_harmonic) {
    train["order"].warn(
        "these waves are too high for second-order theory in {:.3g} m of water: their second "
        "harmonic is {:.0f}% of the first. Generate them in deeper water, or use 1.",
        sea.depth, 100 * second_harmonic);
  }
  const bool is_periodic = runs_along_periodic_axis(state.direction, model.site->grid);
  const auto bound = std::make_shared<BoundWaves>(
      sea, state.direction, theory.range,
      is_periodic ? BoundWaves::Mean::none : BoundWaves::Mean::of_a_long_group);
  model.sea.plane_waves.push_back(
      carried(bound, sea.current.dot({std::cos(state.direction), std::sin(state.direction)})));
}

}  // namespace undula::input
