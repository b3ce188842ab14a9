#include "simulation/coupling.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "kernels/shore/wet.hpp"
#include "model/geometry.hpp"
#include "stepping/stepper.hpp"
#include "walls/sites.hpp"

namespace undula {
namespace {

/// The most points that are read at once, which bounds the memory that their weights take.
constexpr std::size_t batch = 1 << 16;

/// The share of the depth by which a point that is meant to be on the surface may miss it.
constexpr double surface_slack = 1e-9;

/// Brings a coordinate onto the axis, or gives nothing if it lies outside. A periodic axis wraps.
std::optional<double> inside(const Axis& axis, double value, double slack) {
  if (axis.n == 1) return axis.lower;
  const double turns = axis.periodic ? std::floor((value - axis.lower) / axis.length()) : 0;
  const double place = value - turns * axis.length();
  const double nearest = std::clamp(place, axis.lower, axis.upper);
  if (std::abs(place - nearest) > slack * axis.length()) return std::nullopt;
  return nearest;
}

Gauge on_grid(const Grid& grid, const Position& point, std::size_t number) {
  const auto refusal = [&](const std::string& fault) {
    return InputError(fmt::format("point {}, at x = {:.9g}, y = {:.9g}, z = {:.9g}, {}.", number,
                                  point.x, point.y, point.z, fault));
  };
  const bool needs_y = !grid.is_flume() || grid.frame.is_turned();
  if (needs_y && std::isnan(point.y)) {
    throw InputError(fmt::format("point {} has no y. Give both x and y on the map.", number));
  }
  const double north = needs_y ? point.y : grid.frame.origin()[1];
  if (!std::isfinite(point.x + north + point.z)) throw refusal("is not finite. Leave it out");
  const auto [along, across] = grid.frame.to_grid({point.x, north});
  const double slack = grid.frame.is_turned() ? 1e-5 : 1e-9;
  const std::optional<double> x = inside(grid.x, along, slack);
  const std::optional<double> y = inside(grid.y, across, slack);
  if (x && y) return {.x = *x, .y = *y, .z = point.z};
  throw refusal(fmt::format("lies outside the domain. Move it to between the corners {} and {}",
                            position_of(grid, Point{grid.x.lower, grid.y.lower}),
                            position_of(grid, Point{grid.x.upper, grid.y.upper})));
}

}  // namespace

std::vector<double> Coupling::depth() const {
  std::vector<double> depth = site_.depth;
  for (std::size_t column = 0; column < depth.size(); ++column) {
    if (!site_.is_wet(column)) depth[column] = NAN;
  }
  return depth;
}

std::vector<bool> Coupling::wet_columns() const {
  const std::vector<double> eta = whole_.inside(simulation_.eta());
  const WetTest test{nullptr, site_.dry_depth, site_.film_depth()};
  std::vector<bool> wet(eta.size());
  for_each_node(site_.grid, [&](int i, int j) {
    const std::size_t column = site_.grid.index(i, j);
    wet[column] =
        site_.is_wet(column) &&
        (!site_.has_shallows() ||
         test.excess(eta[column], site_.depth[column] - uplift_at(node_at(site_.grid, i, j))) > 0);
  });
  return wet;
}

std::vector<double> Coupling::where_wet(std::vector<double> values) const {
  const std::vector<bool> wet = wet_columns();
  for (std::size_t column = 0; column < values.size(); ++column) {
    if (!wet[column]) values[column] = NAN;
  }
  return values;
}

void Coupling::prepare(const char* name, std::vector<double>& values,
                       const std::vector<double>& present) const {
  if (values.empty()) values = present;
  const Grid& grid = site_.grid;
  if (values.size() != grid.columns()) {
    throw InputError(fmt::format("{} has {} values. Give one for each of the grid's {} x {} nodes.",
                                 name, values.size(), grid.x.n, grid.y.n));
  }
  const std::vector<bool> wet = wet_columns();
  for (std::size_t column = 0; column < values.size(); ++column) {
    if (!site_.is_wet(column)) values[column] = 0;
    if (!wet[column] && std::isnan(values[column])) values[column] = present[column];
    if (std::isfinite(values[column])) continue;
    throw InputError(fmt::format("{} is {} at {}, which is in the water. Give it a value there.",
                                 name, std::isnan(values[column]) ? "NaN or masked" : "infinite",
                                 position_of(grid, column)));
  }
}

std::vector<double> Coupling::within(std::vector<double> all,
                                     const std::vector<double>& values) const {
  const Patch patch = whole_.inside();
  for_each_node(site_.grid, [&](int i, int j) {
    all[whole_.grid.index(patch.i0 + i, patch.j0 + j)] = values[site_.grid.index(i, j)];
  });
  return all;
}

double Coupling::uplift_at(Point point) const {
  if (!site_.uplift) return 0;
  return site_.uplift(site_.grid.frame.to_map({point.x, point.y}), simulation_.time());
}

void Coupling::set_surface(std::vector<double> eta, std::vector<double> phi) {
  if (eta.empty() && phi.empty()) return;
  prepare("eta", eta, whole_.inside(simulation_.eta()));
  prepare("phi", phi, whole_.inside(simulation_.phi()));
  for_each_node(site_.grid, [&](int i, int j) {
    const std::size_t column = site_.grid.index(i, j);
    const double uplift = site_.is_wet(column) ? uplift_at(node_at(site_.grid, i, j)) : 0;
    const double depth = site_.depth[column] - uplift;
    if (site_.has_shallows()) eta[column] = std::max(eta[column], -depth);
    if (site_.has_shallows() || eta[column] + depth > 0) return;
    throw InputError(fmt::format(
        "eta is {:.4g} m at {}, which is not above the bed at {:.4g} m. Raise the surface there.",
        eta[column], position_of(site_.grid, column), -depth));
  });
  if (kinematics_) kinematics_->forget();
  simulation_.stepper().set_surface(within(simulation_.eta(), eta), within(simulation_.phi(), phi));
}

Coupling::Flow Coupling::flow_at(std::span<const Position> points) {
  Flow flow;
  for (std::vector<double>& quantity : flow) quantity.resize(points.size());
  for (std::size_t first = 0; first < points.size(); first += batch) {
    read_batch(points.subspan(first, std::min(batch, points.size() - first)), first, flow);
  }
  return flow;
}

void Coupling::read_batch(std::span<const Position> points, std::size_t first, Flow& flow) {
  std::vector<Gauge> sites;
  std::vector<std::size_t> buried;
  for (std::size_t n = 0; n < points.size(); ++n) {
    Gauge& site = sites.emplace_back(on_grid(site_.grid, points[n], first + n));
    const Point at{site.x, site.y};
    const double depth = value_at(site_.grid, site_.walls.get(), site_.depth, at) - uplift_at(at);
    if (std::isnan(depth) || site.z < -depth * (1 + bed_slack)) {
      buried.push_back(n);
    } else {
      site.z -= surface_slack * depth;
    }
  }
  std::vector<std::span<double>> row;
  for (std::vector<double>& quantity : flow) row.emplace_back(&quantity[first], points.size());
  if (!kinematics_) kinematics_ = Kinematics::make(simulation_.registry());
  kinematics_->solve();
  kinematics_->read_at(sites, row);
  for (const std::span<double> quantity : row) {
    for (const std::size_t n : buried) quantity[n] = NAN;
  }
}

}  // namespace undula
