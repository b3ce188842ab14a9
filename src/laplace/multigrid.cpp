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
constexpr Sweeps<double> sweeps_alone{0.2, 1.6};

/// Whether an axis coarsens. A sweep smooths only along the finer axis, so the other waits for it.
bool halves(int count, double spacing, int other_count, double other_spacing) {
  return count > 1 && (other_count == 1 || spacing < 1.42 * other_spacing);
}

/// The full-order Laplacian is stiffer than the five-point one on the shortest waves, by these
/// factors. Smoothing with a part of the difference keeps them from being over-corrected.
double stiffening(int order) {
  constexpr std::array<double, 4> at_sawtooth{1, 4.0 / 3, 68.0 / 45, 512.0 / 315};
  return 1 + 0.4 * (at_sawtooth.at(order / 2 - 1) - 1);
}

Layout merged(const Layout& layout, bool along_x, bool along_y) {
  return {along_x ? layout.x.halved() : layout.x, along_y ? layout.y.halved() : layout.y,
          layout.is_split};
}

struct Plan {
  Cells x;
  Cells y;
  Layout layout;
  int modes;

  [[nodiscard]] double couplings() const {
    const auto of = [](const Cells& cells) {
      return cells.count() > 1 ? 2 / (cells.spacing() * cells.spacing()) : 0;
    };
    return of(x) + of(y);
  }

  [[nodiscard]] Plan coarsened(int coarser_modes) const {
    const bool along_x = halves(x.count(), x.spacing(), y.count(), y.spacing());
    const bool along_y = halves(y.count(), y.spacing(), x.count(), x.spacing());
    return {x.coarsened(along_x), y.coarsened(along_y), merged(layout, along_x, along_y),
            coarser_modes};
  }
};

std::vector<Plan> plan_levels(const Grid& grid, const std::vector<double>& stiffness,
                              double depth) {
  const double scale = stiffening(grid.order);
  std::vector<Plan> plans{
      {{grid.x, scale}, {grid.y, scale}, layout_of(grid), static_cast<int>(stiffness.size())}};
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

template <class Real>
Sweeps<Real> rounded(Sweeps<double> sweeps) {
  return {static_cast<Real>(sweeps.before), static_cast<Real>(sweeps.after)};
}

template <class Real>
std::vector<WallLevel<Real>> levels_with(const Walls* walls, const std::vector<Plan>& plans,
                                         Lists& lists, int few_nodes) {
  if (walls == nullptr) {
    std::vector<WallLevel<Real>> levels;
    levels.reserve(plans.size());
    for (const Plan& plan : plans) levels.push_back({plan.layout});
    return levels;
  }
  CycleRules rules{{}, {}, stiffening(walls->grid().order), sweeps_with_coarser, few_nodes};
  for (const Plan& plan : plans) rules.layouts.push_back(plan.layout);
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
                      .halves_x = plan.x.is_halved(),
                      .halves_y = plan.y.is_halved(),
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
  Layout layout = layout_of(grid);
  double dx = grid.x.even_spacing();
  double dy = grid.y.even_spacing();
  const auto of_level = [&](int planes) {
    const std::size_t entries = std::size_t{2} * Layout::line + layout.x.n + layout.y.n;
    const std::size_t tables = AxisWeights<Real>::kinds * entries + std::size_t{2} * max_lanes;
    return Field<Real>::bytes(layout, planes) + tables * sizeof(Real);
  };
  std::size_t total = of_level(grid.nz);
  while (layout.x.n > 1 || layout.y.n > 1) {
    const bool along_x = halves(layout.x.n, dx, layout.y.n, dy);
    const bool along_y = halves(layout.y.n, dy, layout.x.n, dx);
    layout = merged(layout, along_x, along_y);
    dx *= along_x ? 2 : 1;
    dy *= along_y ? 2 : 1;
    total += of_level(2 * grid.nz - 1);
  }
  return total;
}

template <class Real>
void Multigrid<Real>::cycle_coarse_levels() {
  executor_.exchange<Real>({views_[0].layout, walls_[0].u_halo}, {views_[0].u, views_[0].modes},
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
  executor_.exchange<Real>({done.layout, walls_[level].u_halo}, {done.u, done.modes},
                           {done.screening}, walls_[level].extras);
}

template <class Real>
void Multigrid<Real>::ascend_to(int level) {
  const Level<Real>& coarser = views_[level + 1];
  if (const Region nodes = region(level, 1); !walls_[level].is_whole) {
    executor_.for_each_node(nodes, Ascend<Real>{.level = views_[level],
                                                .coarser = coarser,
                                                .stiffness = stiffness_.data(),
                                                .is_layered = nodes.layers > 1});
  }
  const AscentLists<Real>& lists = walls_[level].ascent;
  for_each_listed(executor_, lists.list,
                  AscendBesideWalls<Real>{views_[level], coarser, stiffness_.data(), lists,
                                          walls_[level].is_whole},
                  views_[level].modes);
  const Level<Real>& done = views_[level];
  executor_.exchange<Real>({done.layout, walls_[level].e_halo}, {done.e, done.modes}, {},
                           walls_[level].extras);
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
