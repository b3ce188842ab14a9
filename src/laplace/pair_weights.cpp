#include "laplace/pair_weights.hpp"

#include "grid/discretisation.hpp"
#include "kernels/shore/long_pairs.hpp"

namespace undula {
namespace {

int weights_of(const Grid& grid) {
  return (grid.is_flume() ? 1 : 2) * grid.order / 2;
}

template <class Real>
Pairs<Real> open_pairs(const Grid& grid) {
  const Differences<Real> differences = differences_of<Real>(grid);
  const double dx = grid.x.mean_spacing();
  const double dy = grid.is_flume() ? dx : grid.y.mean_spacing();
  return {.radius = grid.order / 2,
          .row = differences.row,
          .spacings = {{dx, dy}, {1 / dx, 1 / dy}},
          .open = {differences.second_x, differences.second_y},
          .plane = layout_of(grid).plane};
}

template <class Real>
Field<Real> maps_of_spacings(Executor& executor, const Grid& grid) {
  using Plane = Spacings<Real>;
  const Layout layout = layout_of(grid);
  Field<Real> maps(executor, layout, Plane::planes);
  for (const int axis : {0, 1}) {
    const bool is_x = axis == 0 || grid.is_flume();
    const Axis& along = is_x ? grid.x : grid.y;
    const auto fill = [&](int plane, auto value) {
      maps.fill(plane + axis, layout.margin(),
                [&](int i, int j) { return static_cast<Real>(value(is_x ? i : j)); });
    };
    fill(Plane::gaps, [&](int node) { return along.gap(node); });
    fill(Plane::per_gaps, [&](int node) { return 1 / along.gap(node); });
    fill(Plane::per_widths, [&](int node) { return 1 / along.spacing(node); });
  }
  maps.fill(Plane::areas, layout.margin(),
            [&](int i, int j) { return static_cast<Real>(grid.relative_area(i, j)); });
  return maps;
}

/// `walls` may be null.
template <class Real>
void fill_clearance(const Walls* walls, Field<Real>& field, int first_plane) {
  for (const int axis : {0, 1}) {
    field.fill(first_plane + axis, max_halo, [&](int i, int j) {
      return static_cast<Real>(walls != nullptr ? walls->clearance(i, j, axis) : 1);
    });
  }
}

}  // namespace

template <class Real>
PairWeights<Real>::PairWeights(Executor& executor, const Grid& grid, const Walls* walls)
    : executor_(executor),
      grid_(grid),
      walls_(walls),
      layout_(layout_of(grid)),
      pairs_(open_pairs<Real>(grid)),
      lists_(executor) {
  if (!grid.is_even()) {
    spacings_ = maps_of_spacings<Real>(executor, grid);
    pairs_.spacings.maps = spacings_.data();
    pairs_.spacings.plane = layout_.plane;
  } else if (walls == nullptr) {
    return;
  }
  allocate();
  fill_clearance(walls, planes_, clearance_planes);
  const auto weigh = [&]<int Axis>() {
    planes_.fill(0, max_halo, [&](int i, int j) {
      return static_cast<Real>(walls != nullptr ? walls->opening(i, j, Axis) : 1);
    });
    weigh_long_pairs<Axis>(pairs_.plane_of(Axis, 1), planes_.data(0));
  };
  weigh.template operator()<0>();
  if (!grid.is_flume()) weigh.template operator()<1>();
  per_share_ = {executor, layout_};
  per_share_.fill(0, max_halo, [&](int i, int j) {
    const double share = (walls != nullptr ? walls->share(i, j) : 1) * grid.relative_area(i, j);
    return share > 0 ? 1 / share : 0;
  });
  pairs_.per_share = per_share_.data();
  if (walls == nullptr) return;
  links_ =
      link_lists<Real>(lists_, *walls, Places(*walls, grid, halo_of(grid)), crooked_links(*walls));
}

template <class Real>
std::size_t PairWeights<Real>::bytes(const Grid& grid, bool has_walls, bool has_shallows) {
  if (!has_walls && !has_shallows && grid.is_even()) return 0;
  const Layout layout = layout_of(grid);
  const int for_shallows = !has_shallows ? 0 : has_walls ? 4 : 2;
  const int maps = grid.is_even() ? 0 : int{Spacings<Real>::planes};
  return Field<Real>::bytes(layout, weight_planes + weights_of(grid) + for_shallows + maps) +
         Field<double>::bytes(layout, has_walls || !grid.is_even() ? 1 : 0);
}

template <class Real>
void PairWeights<Real>::allocate() {
  planes_ = {executor_, layout_, weight_planes + weights_of(grid_)};
  pairs_.weights = planes_.data(weight_planes);
}

template <class Real>
void PairWeights<Real>::allow_shallows(const Real* low_order, const Real* per_inertia) {
  low_order_ = low_order;
  pairs_.per_inertia = per_inertia;
  for_shallows_ = {executor_, layout_, walls_ != nullptr ? 4 : 2};
  if (pairs_.weights == nullptr) allocate();
  if (walls_ != nullptr) fill_clearance(walls_, for_shallows_, 2);
}

template <class Real>
void PairWeights<Real>::fade(Tiles lively) const {
  FindClearance<Real> find{
      .lively = lively,
      .row = layout_.row,
      .low_order = low_order_,
      .clearance = {planes_.data(clearance_planes), planes_.data(clearance_planes + 1)}};
  if (walls_ != nullptr) find.between_walls = {for_shallows_.data(2), for_shallows_.data(3)};
  executor_.for_each_node(Region::with_halo(layout_, max_halo - 1, 1), find);
  weigh_long_pairs<0>(for_shallows_.data(0), nullptr, lively);
  if (!grid_.is_flume()) weigh_long_pairs<1>(for_shallows_.data(1), nullptr, lively);
}

template <class Real>
template <int Axis>
void PairWeights<Real>::weigh_long_pairs(Real* nearest, const Real* conductance,
                                         Tiles lively) const {
  WeighLongPairs<Real, Axis> weigh{.lively = lively,
                                   .row = layout_.row,
                                   .radius = pairs_.radius,
                                   .spacings = pairs_.spacings,
                                   .clearance = clearance()[Axis],
                                   .conductance = conductance,
                                   .weights = {nearest}};
  for (int apart = 2; apart <= pairs_.radius; ++apart) {
    weigh.weights.at(apart - 1) = pairs_.plane_of(Axis, apart);
  }
  executor_.for_each_node(Region::with_halo(layout_, halo_of(grid_), 1), weigh);
}

template class PairWeights<float>;
template class PairWeights<double>;

}  // namespace undula
