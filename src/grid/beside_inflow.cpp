#include "grid/beside_inflow.hpp"

#include <Eigen/QR>

#include "base/numbers.hpp"
#include "grid/sampling.hpp"

namespace undula {
namespace {

/// What differences of an order add to the kink |j| at node j, when they solve for its source.
double ripple_of_kink(int order, int j) {
  constexpr int slices = 64;
  const std::vector<double> weights = centred_weights(order, 2);
  double sum = 0;
  for (int n = 0; n < slices; ++n) {
    const double k = pi * (n + 0.5) / slices;
    const auto square = [&](int apart) { return std::pow(2 * std::sin(apart * k / 2), 2); };
    double seen = 0;
    for (int apart = 1; apart < std::ssize(weights); ++apart)
      seen += weights[apart] * square(apart);
    sum += (1 / square(1) - 1 / seen) * std::cos(j * k);
  }
  return 2 * sum / slices;
}

/// The shape of what the filter takes from that kink: the tenth difference of a spike.
double filtered_kink(int j) {
  constexpr std::array<double, 6> binomials{-252, 210, -120, 45, -10, 1};
  return j < std::ssize(binomials) ? binomials.at(j) / 252 : 0;
}

/// The cells from the side to a position.
double place_from(const Axis& axis, bool is_lower, double position) {
  return is_lower ? axis.place_of(position) : axis.n - 1 - axis.place_of(position);
}

}  // namespace

NodeWeights nodes_beside_inflow(const Axis& axis, bool is_lower, double position) {
  const double place = place_from(axis, is_lower, position);
  // A higher power would magnify the nodes' errors where the fit reaches to one side alone.
  const int width = place < 2.5 ? 7 : 9;
  const int first = std::max(static_cast<int>(std::lround(place)) - width / 2, 0);
  return {.first = is_lower ? first : axis.n - first - width, .width = width};
}

NodeWeights weights_beside_inflow(const Axis& axis, bool is_lower, double position, int order) {
  const double place = place_from(axis, is_lower, position);
  // The fit is in cells. The spacing and its growth turn its derivatives into metres.
  const auto nearest = static_cast<int>(std::lround(axis.place_of(position)));
  const double growth = axis.gap(nearest) - axis.gap(nearest - 1);
  const double spacing = axis.spacing(nearest) + growth * (axis.place_of(position) - nearest);
  NodeWeights weights = nodes_beside_inflow(axis, is_lower, position);
  const int width = weights.width;
  const int top_power = width - 3;
  const int first = is_lower ? weights.first : axis.n - weights.first - width;
  Eigen::MatrixXd shapes(width, top_power + 2);
  for (int n = 0; n < width; ++n) {
    const double ripple = ripple_of_kink(order, first + n);
    shapes(n, 0) = 1;
    // Each power brings the ripple of its own slope at the side.
    for (int power = 1; power <= top_power; ++power) {
      shapes(n, power) =
          std::pow(first + n - place, power) + power * std::pow(-place, power - 1) * ripple;
    }
    shapes(n, top_power + 1) = filtered_kink(first + n);
  }
  const Eigen::MatrixXd fit = shapes.householderQr().solve(Eigen::MatrixXd::Identity(width, width));
  for (int n = 0; n < width; ++n) {
    const int at = is_lower ? n : width - 1 - n;
    weights.value.at(at) = fit(0, n);
    weights.slope.at(at) = (is_lower ? 1 : -1) * fit(1, n) / spacing;
    weights.curvature.at(at) =
        (2 * fit(2, n) - growth * weights.slope.at(at)) / (spacing * spacing);
  }
  return weights;
}

}  // namespace undula
