// What a pressure or an uplift does during a run, from a sample of its nodes and steps.
#include <numeric>

#include "base/numbers.hpp"
#include "setup/steps.hpp"

namespace undula::input {
namespace {

using Peak = ForcingFigures::Peak;

/// These limits keep a sample to a tenth of a second or so.
constexpr double most_samples = 2e5;
constexpr double most_instructions = 4e6;
constexpr double first_steps = 8;

class Sampler {
 public:
  Sampler(const Formula& formula, const Site& site, double step, double steps)
      : formula_(formula), site_(site), grid_(site.grid), step_(step), steps_(steps) {}

  /// Visits every `stride`-th column from `first`, at one step. A zone minds a bed that has risen,
  /// but only a pressure that differs.
  void sweep(double step, std::size_t first, std::size_t stride, bool is_uplift) {
    auto& [all, in_zones] = sweeps_.emplace_back();
    for (std::size_t column = first; column < grid_.columns(); column += stride) {
      if (!site_.is_wet(column)) continue;
      const double value = visit(column, step) - (is_uplift ? at(column, 0) : 0);
      for (const double one : {value, is_uplift ? 0 : value}) {
        all.add(one);
        if (is_in_zone(column)) in_zones.add(one);
      }
    }
  }

  /// A sweep only brushes what is brief or small, so this follows each peak along x, y and t, with
  /// up to `samples` on a line.
  void climb(double samples) {
    for (const Peak* peak : {&highest_, &lowest_, &found_.over_depth, &found_.in_time}) {
      for (int round = 0; round < 2; ++round) {
        cross(*peak, grid_.x.n, 1, samples);
        cross(*peak, grid_.y.n, grid_.x.n, samples);
        trace(peak->column, std::min(steps_, samples));
      }
    }
  }

  [[nodiscard]] ForcingFigures result() const {
    ForcingFigures found = found_;
    found.least = -lowest_.value;
    found.greatest = highest_.value;
    const double width = found.greatest - found.least;
    for (Peak* peak : {&found.in_time, &found.in_space, &found.at_seam}) {
      peak->value = width > 0 ? peak->value / width : 0;
    }
    found.stays_in_a_zone = stays_in_a_zone();
    return found;
  }

 private:
  [[nodiscard]] int i_of(std::size_t column) const { return static_cast<int>(column % grid_.x.n); }
  [[nodiscard]] int j_of(std::size_t column) const { return static_cast<int>(column / grid_.x.n); }
  [[nodiscard]] double at(int i, int j, double t) const { return formula_(grid_.on_map(i, j), t); }
  [[nodiscard]] double at(std::size_t column, double t) const {
    return at(i_of(column), j_of(column), t);
  }

  [[nodiscard]] bool is_in_zone(std::size_t column) const {
    const int i = i_of(column);
    const int j = j_of(column);
    const auto nodes = [&](Side side) {
      const Zone zone = site_.zone(side);
      return zone.width_inside() > 0 ? zone.nodes(grid_, side) : 0;
    };
    return i < nodes(west) || i >= grid_.x.n - nodes(east) || j < nodes(south) ||
           j >= grid_.y.n - nodes(north);
  }

  /// A sweep that met only a fringe of the forcing says nothing.
  [[nodiscard]] bool stays_in_a_zone() const {
    double widest = 0;
    for (const auto& [all, in_zones] : sweeps_) widest = std::max(widest, all.width());
    return widest > 0 && std::ranges::all_of(sweeps_, [&](const auto& sweep) {
             const auto& [all, in_zones] = sweep;
             return all.width() < 0.3 * widest || in_zones.width() > 0.1 * all.width();
           });
  }

  /// Visits the line through a peak, of `count` nodes that lie `apart` columns from each other.
  void cross(Peak peak, std::size_t count, std::size_t apart, double samples) {
    const double step = std::min(std::floor(peak.time / step_), steps_ - 1);
    const std::size_t start = peak.column - peak.column / apart % count * apart;
    const auto stride = static_cast<std::size_t>(std::ceil(static_cast<double>(count) / samples));
    for (std::size_t n = 0; n < count; n += stride) visit(start + n * apart, step);
  }

  /// Follows one column through the run. Where it changes most, halving finds any jump.
  void trace(std::size_t column, double times) {
    const auto change = [&](double from, double to) {
      return std::abs(at(column, to * step_) - at(column, from * step_));
    };
    double greatest = 0;
    double from = 0;
    double to = 1;
    for (int n = 0; n < times; ++n) {
      const double first = std::floor(n * steps_ / times);
      const double next = std::floor((n + 1) * steps_ / times);
      visit(column, first);
      if (const double size = change(first, next); size > greatest) {
        std::tie(greatest, from, to) = std::tuple(size, first, next);
      }
    }
    for (int halving = 0; halving < 64 && to - from > 1; ++halving) {
      const double middle = std::floor((from + to) / 2);
      (change(from, middle) > change(middle, to) ? to : from) = middle;
    }
    visit(column, from);
  }

  /// Measures one column over one step. Returns the value at its start.
  double visit(std::size_t column, double step) {
    if (!site_.is_wet(column)) return 0;
    const double t = step * step_;
    std::array<double, 3> values{};
    for (int half_steps = 0; half_steps <= 2; ++half_steps) {
      const double time = t + half_steps * step_ / 2;
      const double value = values.at(half_steps) = at(column, time);
      if (!(std::abs(value) < 1e100) && (!found_.not_finite || time < found_.not_finite->time)) {
        found_.not_finite = {value, column, time};
      }
      raise(highest_, {value, column, time});
      raise(lowest_, {-value, column, time});
      if (site_.depth[column] > 0)
        raise(found_.over_depth, {value / site_.depth[column], column, time});
    }
    raise(found_.in_time, {std::abs(values[0] - 2 * values[1] + values[2]), column, t});
    compare_with_neighbours(column, t + step_, values[2]);
    return values[0];
  }

  static void raise(Peak& peak, const Peak& other) {
    if (other.value > peak.value) peak = other;
  }

  void compare_with_neighbours(std::size_t column, double time, double value) {
    const int i = i_of(column);
    const int j = j_of(column);
    for (const bool along_x : {true, false}) {
      const Axis& axis = along_x ? grid_.x : grid_.y;
      const int node = along_x ? i : j;
      const auto on_line = [&](int n) { return along_x ? at(n, j, time) : at(i, n, time); };
      if (axis.periodic) {
        raise(found_.at_seam, {std::abs(on_line(axis.n) - on_line(0)), column, time});
      }
      if (node == 0 || node + 1 >= axis.n) continue;
      const double behind = on_line(node - 1);
      const double ahead = on_line(node + 1);
      raise(found_.in_space, {std::abs(behind - 2 * value + ahead), column, time});
      raise(found_.slope, {std::abs(ahead - behind) / (2 * axis.spacing(node)), column, time});
    }
  }

  const Formula& formula_;
  const Site& site_;
  const Grid& grid_;
  double step_;
  double steps_;
  Peak highest_{.value = -HUGE_VAL};
  Peak lowest_{.value = -HUGE_VAL};                    ///< Its value is negated.
  std::vector<std::pair<Extremes, Extremes>> sweeps_;  ///< Each sweep's values, and those in zones.
  ForcingFigures found_;
};

}  // namespace

ForcingFigures sample_forcing(const Formula& formula, const Site& site, double step, double end,
                              bool is_uplift) {
  const auto columns = static_cast<double>(site.grid.columns());
  const double samples =
      std::min(most_samples, most_instructions / static_cast<double>(formula.code.size()));
  const double steps =
      formula.uses(Instruction::Op::t) ? std::max(1.0, std::ceil(end / step - 1e-9)) : 1;
  const double times = std::min(steps, std::floor(samples / std::min(columns, std::sqrt(samples))));
  // A stride that shares no factor with a row's length reaches every x.
  auto stride = static_cast<std::size_t>(std::ceil(columns * times / samples));
  while (std::gcd(stride, static_cast<std::size_t>(site.grid.x.n)) > 1) ++stride;
  Sampler sampler(formula, site, step, steps);
  for (int n = 0; n < times; ++n) {
    // A quake is often over early in its run, so the steps spread out as they go.
    const double share = std::max(0.0, n - first_steps) / std::max(1.0, times - 1 - first_steps);
    sampler.sweep(n + std::floor((steps - times) * share * share),
                  static_cast<std::size_t>(n) * 7919 % stride, stride, is_uplift);
  }
  if (stride > 1 || times < steps) sampler.climb(std::floor(samples / 40));
  return sampler.result();
}

}  // namespace undula::input
