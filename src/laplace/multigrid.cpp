#include "laplace/multigrid.hpp"

#include <algorithm>
#include <array>

#include "grid/cells.hpp"
#include "grid/split.hpp"

namespace undula {
namespace {

// These alphas leave the least error in resolved waves after one cycle, which is all that most
// solves get, without over-correcting the shortest.
constexpr Sweeps<double> sweeps_with_coarser{1.35, 1.0};
// They must add up to over 2, or the cycle is indefinite where water stands higher than planned.
constexpr Sweeps<double> sweeps_alone{0.25, 1.85};

/// A sweep smooths only along the finer axis, so cells that are this much wider wait for it.
constexpr double most_aspect = 1.42;

/// The full-order Laplacian is stiffer than the five-point one on the shortest waves, by these
/// factors. Smoothing with a part of the difference keeps them from being over-corrected.
double stiffening(int order) {
  constexpr std::array<double, 4> at_sawtooth{1, 4.0 / 3, 68.0 / 45, 512.0 / 315};
  return 1 + 0.4 * (at_sawtooth.at(order / 2 - 1) - 1);
}

/// A cell goes to the owner of its first child.
Extent merged(const Extent& finer, const Cells& cells) {
  return {cells.count(), finer.periodic, cells.cells_below(finer.first),
          cells.cells_below(finer.last)};
}

struct Plan {
  Cells x;
  Cells y;
  Layout layout;
  int modes;
  double limit;  ///< The spacing in metres from which cells wait.
  std::array<bool, 2> is_graded;

  Plan(const Grid& grid, int finest_modes)
      : x(grid.x, stiffening(grid.order)),
        y(grid.y, stiffening(grid.order)),
        layout(layout_of(grid)),
        modes(finest_modes),
        limit(most_aspect * grid.least_spacing()),
        is_graded{!grid.x.is_even(), !grid.y.is_even()} {}

  [[nodiscard]] double couplings() const {
    const auto of = [](const Cells& cells) {
      return cells.count() > 1 ? 2 / (cells.spacing() * cells.spacing()) : 0;
    };
    return of(x) + of(y);
  }

  [[nodiscard]] Plan coarsened(int coarser_modes) const {
    const auto coarse = [&](const Cells& own, const Cells& other, bool is_uneven) {
      if (other.count() == 1) return own.coarsened(HUGE_VAL);
      return own.coarsened(is_uneven ? limit : own.spacing() < limit ? HUGE_VAL : 0);
    };
    Plan next = *this;
    next.x = coarse(x, y, is_graded[0]);
    next.y = coarse(y, x, is_graded[1]);
    next.layout = {merged(layout.x, next.x), merged(layout.y, next.y), layout.is_split};
    next.modes = coarser_modes;
    next.limit = is_graded[0] || is_graded[1]
                     ? 2 * limit
                     : most_aspect * std::min(next.x.spacing(), next.y.spacing());
    return next;
  }
};

std::vector<Plan> plan_levels(const Grid& grid, const std::vector<double>& stiffness,
                              double depth) {
  std::vector<Plan> plans{{grid, static_cast<int>(stiffness.size())}};
  while (true) {
    const double limit = plans.back().couplings() * depth * depth;
    const auto modes = std::ranges::count_if(stiffness, [&](double s) { return s < limit; });
    if (modes == 0) return plans;
    plans.push_back(plans.back().coarsened(static_cast<int>(modes)));
  }
}

int first_small_of(const std::vector<Plan>& plans, int most_levels) {
  const auto levels = static_cast<int>(plans.size());
  int first = std::max(1, levels - most_levels);
  while (first < levels &&
         Region::whole(plans[first].layout).count() > Executor::most_nodes_for_a_team) {
    ++first;
  }
  return first;
}

int table_stride(const Cells& cells) {
  return static_cast<int>(round_up(cells.count(), Layout::line));
}

template <class Real>
std::vector<Real> axis_weights(const Cells& cells, const Cells* finer, const Cells* coarser) {
  using Kind = AxisWeights<Real>;
  const std::size_t stride = table_stride(cells);
  std::vector<Real> table(Kind::kinds * stride);
  for (int cell = 0; cell < cells.count(); ++cell) {
    const auto put = [&](int kind, const auto& weights) {
      for (const double weight : weights) table[kind++ * stride + cell] = static_cast<Real>(weight);
    };
    put(Kind::to_lower, std::array{cells.coupling(cell, -1), cells.coupling(cell, 1)});
    if (coarser != nullptr) {
      put(Kind::interpolated, cells.interpolated(cell, *coarser));
      put(Kind::smoothed, cells.smoothed(cell, *coarser, sweeps_with_coarser.after));
    }
    if (finer != nullptr) {
      put(Kind::mean, cells.mean(cell, *finer));
      put(Kind::residual, cells.residual(cell, *finer, sweeps_with_coarser.before));
    }
  }
  return table;
}

template <class Real>
Buffer<Real> axis_weights(Executor& executor, const std::vector<Plan>& plans, std::size_t level,
                          Cells Plan::*axis) {
  const Cells* finer = level > 0 ? &(plans[level - 1].*axis) : nullptr;
  const Cells* coarser = level + 1 < plans.size() ? &(plans[level + 1].*axis) : nullptr;
  return axis_table(executor, axis_weights<Real>(plans[level].*axis, finer, coarser));
}

/// The tables go on for the lanes beyond the end.
Merging merging_of(const Cells& cells, Lists& lists) {
  if (!cells.is_mixed()) return {cells.is_halved()};
  const int finer = cells.first_child(cells.count());
  std::vector<int> parents(finer + max_lanes);
  std::vector<int> children(cells.count() + max_lanes);
  for (int n = 0; n < std::ssize(parents); ++n) parents[n] = cells.parent(std::min(n, finer - 1));
  for (int n = 0; n < std::ssize(children); ++n)
    children[n] = cells.first_child(std::min(n, cells.count() - 1));
  return {false, lists.store(parents), lists.store(children)};
}

template <class Real>
Sweeps<Real> rounded(Sweeps<double> sweeps) {
  return {static_cast<Real>(sweeps.before), static_cast<Real>(sweeps.after)};
}

/// Lists hold one image of a node, and a GPU's packs must fall alike on a cell and on its image.
LevelRule rule_of(const Plan& plan, bool has_walls) {
  const auto is_halved = [](const Cells& cells) { return cells.count() == 1 || cells.is_halved(); };
  const auto suits = [&](const Extent& axis, int lanes) {
    return !axis.periodic || (!has_walls && axis.n >= max_reach && axis.n % lanes == 0);
  };
  const Layout& layout = plan.layout;
  return {layout, is_halved(plan.x) && is_halved(plan.y),
          layout.is_split && suits(layout.x, 2) && suits(layout.y, 1)};
}

/// Cells of an axis that a rank holds `periods` away from their own place.
struct Stretch {
  int first;
  int last;
  int periods;
};

/// Returns a rank's own cells and so many `beyond` them, in one stretch for each period.
std::vector<Stretch> stretches_around(const Extent& axis, int beyond) {
  std::vector<Stretch> all;
  for (const int periods : {-1, 0, 1}) {
    const int shift = periods * axis.n;
    const Stretch part{std::max(0, axis.first - beyond - shift),
                       std::min(axis.n, axis.last + beyond - shift), periods};
    if (part.first < part.last && (periods == 0 || axis.periodic)) all.push_back(part);
  }
  return all;
}

/// Returns a view in which a cell's own number leads to its image.
template <class Real>
Level<Real> moved(Level<Real> level, const Stretch& x, const Stretch& y) {
  if (!level.layout.is_split) return level;
  level.layout.x.first -= x.periods * level.layout.x.n;
  level.layout.y.first -= y.periods * level.layout.y.n;
  return level;
}

template <class Real>
std::vector<WallLevel<Real>> levels_with(const Walls* walls, const std::vector<Plan>& plans,
                                         Lists& lists, int few_nodes) {
  if (walls == nullptr) {
    std::vector<WallLevel<Real>> levels{{plans[0].layout}};
    for (const Plan& plan : std::span(plans).subspan(1)) {
      levels.push_back({plan.layout, {}, Halos{}.under(levels.back().halos, rule_of(plan, false))});
    }
    return levels;
  }
  CycleRules rules{{}, {}, stiffening(walls->grid().order), sweeps_with_coarser, few_nodes};
  for (const Plan& plan : plans) rules.levels.push_back(rule_of(plan, true));
  for (auto plan = plans.begin() + 1; plan != plans.end(); ++plan) {
    rules.coarse_axes.emplace_back(plan->x, plan->y);
  }
  return wall_levels<Real>(lists, walls->graph(), rules);
}

}  // namespace

template <class Real>
Multigrid<Real>::Multigrid(Executor& executor, const Grid& grid,
                           const std::vector<double>& stiffness, double greatest_depth,
                           const Walls* walls)
    : executor_(executor),
      stiffness_(executor, std::vector<Real>(stiffness.begin(), stiffness.end())),
      lists_(executor) {
  std::vector<Plan> plans = plan_levels(grid, stiffness, greatest_depth);
  first_small_ =
      walls == nullptr ? first_small_of(plans, small_.most_levels) : static_cast<int>(plans.size());
  for (Plan& plan : std::span(plans).subspan(first_small_)) plan.layout = plan.layout.whole();
  finest_couplings_ = stiffening(grid.order) * plans[0].couplings();
  if (!grid.is_even()) {
    const auto sum = [](const Cells& cells, int at) {
      return cells.coupling(at, -1) + cells.coupling(at, 1);
    };
    const Cells& x = plans[0].x;
    const Cells& y = plans[0].y;
    local_couplings_ = {executor, plans[0].layout};
    local_couplings_.fill(0, 0,
                          [&](int i, int j) { return static_cast<Real>(sum(x, i) + sum(y, j)); });
  }
  walls_ = levels_with<Real>(walls, plans, lists_, executor.nodes_to_fill() / 4);
  for (std::size_t index = 0; index < plans.size(); ++index) {
    const Plan& plan = plans[index];
    const Layout layout = walls_[index].layout;
    Storage level{axis_weights<Real>(executor, plans, index, &Plan::x),
                  axis_weights<Real>(executor, plans, index, &Plan::y)};
    level.u = Field<Real>(executor, layout, plan.modes);
    level.screening = Field<Real>(executor, layout);
    if (index > 0) level.e = Field<Real>(executor, layout, plan.modes);
    views_.push_back({.layout = layout,
                      .x = {level.weights_x.data(), table_stride(plan.x)},
                      .y = {level.weights_y.data(), table_stride(plan.y)},
                      .merges_x = merging_of(plan.x, lists_),
                      .merges_y = merging_of(plan.y, lists_),
                      .modes = plan.modes,
                      .coarser_modes = index + 1 < plans.size() ? plans[index + 1].modes : 0,
                      .with_coarser = rounded<Real>(sweeps_with_coarser),
                      .alone = rounded<Real>(sweeps_alone),
                      .screening = level.screening.data(),
                      .u = level.u.data(),
                      .e = level.e.data()});
    storage_.push_back(std::move(level));
  }
  views_.push_back({});

  if (first_small_ == levels()) return;
  const Level<Real>& above = views_[first_small_ - 1];
  if (above.layout.is_split) above_small_.emplace(executor, above);
  std::copy(views_.begin() + first_small_, views_.end(), small_.levels.begin() + 1);
  small_.levels[0] = finer_than(first_small_);
  small_.stiffness = stiffness_.data();
}

template <class Real>
std::size_t Multigrid<Real>::bytes(const Grid& grid) {
  const auto of_level = [&](const Layout& layout, int planes) {
    const std::size_t entries = std::size_t{2} * Layout::line + layout.x.n + layout.y.n;
    const std::size_t kinds = AxisWeights<Real>::kinds + (grid.is_even() ? 0 : 3);
    return Field<Real>::bytes(layout, planes) +
           (kinds * entries + std::size_t{4} * max_lanes) * sizeof(Real);
  };
  // Cells for each node of an axis that no machine holds would take long to list.
  if (std::max(grid.x.n, grid.y.n) > 1 << 22) return of_level(layout_of(grid), 3 * grid.nz);
  Plan plan(grid, 0);
  std::size_t total = of_level(plan.layout, grid.nz + (grid.is_even() ? 0 : 1));
  while (plan.x.count() > 1 || plan.y.count() > 1) {
    plan = plan.coarsened(0);
    total += of_level(plan.layout, 2 * grid.nz - 1);
  }
  return total;
}

template <class Real>
void Multigrid<Real>::cycle_coarse_levels() {
  executor_.exchange<Real>({views_[0].layout, walls_[0].halos.u}, {views_[0].u, views_[0].modes},
                           {views_[0].screening});
  for (int l = 1; l < first_small_; ++l) descend_to(l);
  if (first_small_ < levels()) cycle_small_levels();
  for (int l = first_small_ - 1; l > 0; --l) ascend_to(l);
}

template <class Real>
void Multigrid<Real>::cycle_small_levels() {
  if (above_small_) above_small_->gather();
  if (executor_.has_teams()) return executor_.for_each_team(views_[first_small_].modes, small_);
  for (int l = first_small_; l < levels(); ++l) descend_to(l);
  for (int l = levels() - 1; l >= first_small_; --l) ascend_to(l);
}

template <class Real>
const Level<Real>& Multigrid<Real>::finer_than(int level) const {
  return level == first_small_ && above_small_ ? above_small_->whole() : views_[level - 1];
}

template <class Real>
void Multigrid<Real>::descend_to(int level) {
  const Level<Real>& finer = finer_than(level);
  if (const Region nodes = region(level, 2); !walls_[level].is_whole) {
    executor_.for_each_node(nodes, Descend<Real>{.finer = finer,
                                                 .level = views_[level],
                                                 .stiffness = stiffness_.data(),
                                                 .is_layered = nodes.layers > 1});
  }
  const DescentLists<Real>& lists = walls_[level].descent;
  for_each_listed(executor_, lists.list,
                  DescendBesideWalls<Real>{finer, views_[level], stiffness_.data(), lists,
                                           walls_[level].is_whole},
                  views_[level].modes);
  const Level<Real>& done = views_[level];
  executor_.exchange<Real>({done.layout, walls_[level].halos.u}, {done.u, done.modes},
                           {done.screening}, walls_[level].extras);
}

template <class Real>
void Multigrid<Real>::ascend_to(int level) {
  const Level<Real>& coarser = views_[level + 1];
  if (!walls_[level].is_whole) ascend_in_open_water(level);
  const AscentLists<Real>& lists = walls_[level].ascent;
  for_each_listed(executor_, lists.list,
                  AscendBesideWalls<Real>{views_[level], coarser, stiffness_.data(), lists,
                                          walls_[level].is_whole},
                  views_[level].modes);
  if (walls_[level].halos.overlaps) return;
  const Level<Real>& done = views_[level];
  executor_.exchange<Real>({done.layout, walls_[level].halos.e}, {done.e, done.modes}, {},
                           walls_[level].extras);
}

template <class Real>
void Multigrid<Real>::ascend_in_open_water(int level) {
  const Region own = region(level, 1);
  const Ascend<Real> ascend{.level = views_[level],
                            .coarser = views_[level + 1],
                            .stiffness = stiffness_.data(),
                            .is_layered = own.layers > 1};
  const Halos& halos = walls_[level].halos;
  if (!halos.overlaps) return executor_.for_each_node(own, ascend);
  for (const Stretch& y : stretches_around(own.layout.y, halos.e)) {
    for (const Stretch& x : stretches_around(own.layout.x, halos.e)) {
      Ascend<Real> part = ascend;
      part.level = moved(part.level, x, y);
      part.coarser = moved(part.coarser, x, y);
      executor_.for_each_node(
          {part.level.layout, 0, x.first - x.first % 2, y.first, x.last, y.last, own.layers}, part);
    }
  }
}

template <class Real>
Region Multigrid<Real>::region(int level, int halo) const {
  Region nodes{views_[level].layout, halo};
  if (nodes.count() < executor_.nodes_to_fill()) nodes.layers = views_[level].modes;
  return nodes;
}

template class Multigrid<float>;
template class Multigrid<double>;

}  // namespace undula
