#include "grid/bed.hpp"

#include <algorithm>
#include <cmath>

namespace undula {
namespace {

/// Lists the values of `along_x` for the axes that the grid has.
std::span<const bool> axes_of(const Grid& grid) {
  static constexpr std::array both{true, false};
  return std::span(both).first(grid.is_flume() ? 1 : 2);
}

/// Returns the mean of the known values in each block of two by two nodes.
std::vector<double> halved(const std::vector<double>& values, int nx, int ny) {
  const std::size_t width = (nx + 1) / 2;
  std::vector<double> sums(width * ((ny + 1) / 2));
  std::vector<double> counts(sums.size());
  for (std::size_t n = 0; n < values.size(); ++n) {
    if (std::isnan(values[n])) continue;
    const std::size_t block = n / nx / 2 * width + n % nx / 2;
    sums[block] += values[n];
    ++counts[block];
  }
  for (std::size_t n = 0; n < sums.size(); ++n) sums[n] = counts[n] > 0 ? sums[n] / counts[n] : NAN;
  return sums;
}

/// Solves Laplace's equation in the gaps, from the solution on a grid half as fine.
void fill(std::vector<double>& values, int nx, int ny, double y_weight) {
  constexpr int sweeps = 200;
  constexpr double over_relaxation = 1.8;
  std::vector<std::size_t> gaps;
  for (std::size_t n = 0; n < values.size(); ++n) {
    if (std::isnan(values[n])) gaps.push_back(n);
  }
  if (gaps.empty() || gaps.size() == values.size()) return;
  std::vector<double> coarse = halved(values, nx, ny);
  fill(coarse, (nx + 1) / 2, (ny + 1) / 2, y_weight);
  for (const std::size_t n : gaps) values[n] = coarse[n / nx / 2 * ((nx + 1) / 2) + n % nx / 2];
  const double x_share = nx == 1 ? 0 : ny == 1 ? 1 : 1 / (1 + y_weight);
  const auto mean_beside = [&](std::size_t n, std::size_t at, std::size_t count,
                               std::size_t stride) {
    if (count == 1) return 0.0;
    return (values[at > 0 ? n - stride : n + stride] +
            values[at + 1 < count ? n + stride : n - stride]) /
           2;
  };
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (const std::size_t n : gaps) {
      const double mean =
          x_share * mean_beside(n, n % nx, nx, 1) + (1 - x_share) * mean_beside(n, n / nx, ny, nx);
      values[n] += over_relaxation * (mean - values[n]);
    }
  }
}

/// A Gaussian's weight at a distance, and the places that lie so far before and after a node.
struct Tap {
  double weight;
  std::array<double, 2> places;
};

std::vector<Tap> taps_around(const Axis& axis, int node, double length) {
  std::vector<Tap> taps;
  const double spacing = axis.spacing(node);
  for (int k = 1; k < axis.n && k * spacing < 5 * length; ++k) {
    const auto place = [&](int way) {
      return axis.is_even() ? node + way * k : axis.place_of(axis.node(node) + way * k * spacing);
    };
    taps.push_back({std::exp(-std::pow(k * spacing / length, 2) / 2), {place(-1), place(1)}});
  }
  return taps;
}

/// Returns the weighted mean along a line. The window shrinks on both sides where it meets land.
template <class Depth>
double gaussian_mean(double centre, const std::vector<Tap>& taps, Depth depth) {
  const auto between = [&](double place) {
    const double below = std::floor(place);
    const double first = depth(static_cast<int>(below));
    if (place == below) return first;
    const double second = depth(static_cast<int>(below) + 1);
    return std::min(first, second) <= 0 ? 0 : std::lerp(first, second, place - below);
  };
  double change = 0;
  double total = 1;
  for (const auto& [weight, places] : taps) {
    const double before = between(places[0]);
    const double after = between(places[1]);
    if (centre <= 0 || before <= 0 || after <= 0) break;
    change += weight * (before + after - 2 * centre);
    total += 2 * weight;
  }
  return centre + change / total;
}

}  // namespace

void fill_gaps(const Grid& grid, std::vector<double>& depth) {
  fill(depth, grid.x.n, grid.y.n, std::pow(grid.x.mean_spacing() / grid.y.mean_spacing(), 2));
}

void smooth_bed(const Grid& grid, double length, std::vector<double>& depth) {
  for (const bool along_x : axes_of(grid)) {
    const Axis& axis = along_x ? grid.x : grid.y;
    const std::vector<double> old = depth;
    for (int node = 0; node < axis.n; ++node) {
      const std::vector<Tap> taps = taps_around(axis, node, length);
      for (int line = 0; line < (along_x ? grid.y : grid.x).n; ++line) {
        const auto column = [&](int at) {
          return along_x ? grid.index(image_of(at, axis), line)
                         : grid.index(line, image_of(at, axis));
        };
        depth[column(node)] =
            gaussian_mean(old[column(node)], taps, [&](int at) { return old[column(at)]; });
      }
    }
  }
}

}  // namespace undula
