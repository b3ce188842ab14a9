#include "input/field_scale.hpp"

#include <algorithm>
#include <cmath>

#include "input/fields.hpp"

namespace undula::input {
namespace {

template <class Term>
double integral(const Model& model, Term term) {
  const Grid& grid = model.site->grid;
  double sum = 0;
  for (int j = 0; j < grid.y.n; ++j) {
    for (int i = 0; i < grid.x.n; ++i) {
      if (!model.site->is_wet(grid.index(i, j))) continue;
      sum += grid.x.cell_width(i) * grid.y.cell_width(j) * term(i, j);
    }
  }
  return sum;
}

/// The mean square of the differences from a node to its two neighbours. A side is a mirror.
template <class Line, class Joins>
double squared_difference(const Axis& axis, int i, Line value, Joins is_joined) {
  if (axis.n == 1) return 0;
  const int last = axis.n - 1;
  const int before_first = axis.periodic ? last : 1;
  const int after_last = axis.periodic ? 0 : last - 1;
  const double behind = value(i) - value(i == 0 ? before_first : i - 1);
  const double ahead = value(i == last ? after_last : i + 1) - value(i);
  return ((is_joined(i) ? behind * behind : 0) + (is_joined(i + 1) ? ahead * ahead : 0)) / 2;
}

/// The differences of a sinusoid are 2 sin(k dx / 2) times its size.
double wavenumber_from(double squared_ratio, const Axis& axis) {
  return 2 * std::asin(std::min(1.0, std::sqrt(squared_ratio) / 2)) / axis.spacing();
}

}  // namespace

std::optional<FieldScale> scale_of(const std::vector<double>& field, const Model& model) {
  if (field.empty()) return std::nullopt;
  const auto [least, greatest] = std::ranges::minmax(field);
  const double range = greatest - least;
  if (range <= 1e-12 * std::abs(greatest)) return std::nullopt;  // only rounding

  const Grid& grid = model.site->grid;
  const double area = integral(model, [](int, int) { return 1; });
  const double mean = integral(model, [&](int i, int j) { return field[grid.index(i, j)]; }) / area;
  const auto f = [&](int i, int j) { return (field[grid.index(i, j)] - mean) / range; };
  const double variance = integral(model, [&](int i, int j) { return f(i, j) * f(i, j); });
  const double along_x = integral(model, [&](int i, int j) {
    return squared_difference(
        grid.x, i, [&](int n) { return f(n, j); },
        [&](int n) { return is_joined_behind(model, n, j, 0); });
  });
  const double along_y = integral(model, [&](int i, int j) {
    return squared_difference(
        grid.y, j, [&](int n) { return f(i, n); },
        [&](int n) { return is_joined_behind(model, i, n, 1); });
  });
  const double depth = integral(
      model, [&](int i, int j) { return f(i, j) * f(i, j) * model.site->depth[grid.index(i, j)]; });
  // A field may vary on land alone.
  if (!(variance > 1e-24 * area) || along_x + along_y == 0) return std::nullopt;
  return FieldScale{.kx = wavenumber_from(along_x / variance, grid.x),
                    .ky = wavenumber_from(along_y / variance, grid.y),
                    .depth = depth / variance};
}

}  // namespace undula::input
