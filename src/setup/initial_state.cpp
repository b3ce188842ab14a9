// The section `initial`: the waves, expressions, arrays, or a table of values on a lattice.
#include <numeric>

#include "base/numbers.hpp"
#include "setup/files/input_file.hpp"
#include "setup/steps.hpp"

namespace undula::input {
namespace {

/// Refuses a field with no value at a column in the water, and zeroes it at the others.
void fill_dry_columns(const Key& key, const Site& site, std::vector<double>& values) {
  for (std::size_t column = 0; column < values.size(); ++column) {
    if (!std::isnan(values[column])) continue;
    values[column] = 0;
    if (!site.is_under_still_water(column)) continue;
    key.refuse("is NaN or masked at {}, which is in the water. Give it a value there.",
               position_of(site.grid, column));
  }
}

void set_field(Function& key, const Site& site, std::vector<double>& values) {
  if (key.is_array()) return fill_dry_columns(key, site, values);
  const Field field = along_grid(expression_of(key, site.grid), site.grid);
  values = sample(key, field, site.grid);
  const auto [least, greatest] = std::ranges::minmax(values);
  check_seams(key, field, site.grid, greatest - least);
}

/// A surface under the bed leaves it dry, but some water must remain.
void check_water_remains(const Key& key, const Site& site, const std::vector<double>& eta) {
  for (std::size_t column = 0; column < eta.size(); ++column) {
    if (site.is_wet(column) && eta[column] + site.depth[column] > 0) return;
  }
  key.refuse(
      "the surface starts under the bed everywhere, which leaves no water. Check its units.");
}

/// The share of a spacing by which a printed coordinate may be rounded.
constexpr double leeway = 0.02;

enum SurfaceColumn { of_x, of_y, of_eta, of_phi };
constexpr NamedColumn surface_columns[] = {{"x"},
                                           {"y", {}, false},
                                           {"eta elevation", {}, true, true},
                                           {"phi", "m2/s m^2/s m2_s m\xC2\xB2/s", false, true}};

/// The evenly spaced places that `values` take, which must cover the grid's axis.
Axis axis_through(const File& file, std::vector<double> values, const Axis& of_grid, char label) {
  if (values.empty()) return {};
  std::ranges::sort(values);
  const std::vector<double> steps = steps_between(values);
  const double widest = steps.empty() ? 0 : std::ranges::max(steps);
  Axis axis{values.front(), values.back(), 1};
  for (const double step : steps) axis.n += step > 0.1 * widest ? 1 : 0;
  if (of_grid.n == 1 && axis.n == 1) return axis;
  if (of_grid.n == 1) {
    file.refuse("has several values of y, but this is a flume. Keep one, or give domain.y.");
  }
  const auto is_near = [&](double a, double b) {
    return std::abs(a - b) < leeway * axis.mean_spacing();
  };
  if (is_near(axis.lower, of_grid.lower)) {
    const Axis wrapped{of_grid.lower, of_grid.upper, axis.n, true};
    if (of_grid.periodic && is_near(axis.upper, wrapped.node(axis.n - 1))) return wrapped;
    axis.lower = of_grid.lower;
  }
  if (is_near(axis.upper, of_grid.upper)) axis.upper = of_grid.upper;
  if (axis.lower <= of_grid.lower && axis.upper >= of_grid.upper) return axis;
  file.refuse("covers {} from {:g} to {:g}, and the domain runs from {:g} to {:g}. Cover it all.",
              label, axis.lower, axis.upper, of_grid.lower, of_grid.upper);
}

/// The column of the lattice that each row gives.
std::vector<std::size_t> lattice_columns(const File& file, const NamedColumns& table,
                                         const Grid& lattice) {
  if (lattice.columns() != table.lines.size()) {
    file.refuse("{} has {} rows for a lattice of {} x {} places. Give each place once.", table.name,
                table.lines.size(), lattice.x.n, lattice.y.n);
  }
  std::vector<std::size_t> places;
  std::vector<bool> is_taken(lattice.columns());
  for (std::size_t row = 0; row < table.lines.size(); ++row) {
    const auto node = [&](const Axis& axis, SurfaceColumn column) {
      if (axis.n == 1) return 0;
      const double place = axis.place_of(table.values[column][row]);
      if (std::abs(place - std::round(place)) < 2 * leeway) return static_cast<int>(lround(place));
      file.refuse("line {} of {} lies between the other places. Space them evenly.",
                  table.lines[row], table.name);
    };
    places.push_back(lattice.index(node(lattice.x, of_x), node(lattice.y, of_y)));
    if (is_taken[places.back()]) {
      file.refuse("line {} of {} repeats a place. Give each once.", table.lines[row], table.name);
    }
    is_taken[places.back()] = true;
  }
  return places;
}

struct Term {
  int node = 0;
  double weight = 1;
};

/// The weights at each node of `to` of the polynomial through the six nearest of `from`. It leans
/// inward at an end, where a table need not be level as the surface at a wall is.
std::vector<std::vector<Term>> interpolation(const Axis& from, const Axis& to) {
  if (from.n == 1) return {static_cast<std::size_t>(to.n), {Term{}}};
  const int width = from.periodic ? 6 : std::min(6, from.n);
  std::vector<double> offsets(width);
  std::iota(offsets.begin(), offsets.end(), 0);
  std::vector<std::vector<Term>> all(to.n);
  for (int i = 0; i < to.n; ++i) {
    const double place = from.place_of(to.node(i));
    // A node that is given is kept, even beside a gap.
    if (std::abs(place - std::round(place)) < 1e-9) {
      all[i] = {{static_cast<int>(std::lround(place)) % from.n}};
      continue;
    }
    int first = static_cast<int>(place) - 2;
    if (!from.periodic) first = std::clamp(first, 0, from.n - width);
    for (const double weight : stencil_weights(offsets, place - first, 0)) {
      all[i].push_back({(first++ + 2 * from.n) % from.n, weight});
    }
  }
  return all;
}

std::vector<double> interpolated(const std::vector<double>& values,
                                 const std::vector<std::size_t>& places, const Grid& lattice,
                                 const Grid& grid) {
  std::vector<double> field(lattice.columns());
  for (std::size_t row = 0; row < values.size(); ++row) field[places[row]] = values[row];
  const auto along_x = interpolation(lattice.x, grid.x);
  std::vector<double> found;
  for (const std::vector<Term>& rows : interpolation(lattice.y, grid.y)) {
    for (const std::vector<Term>& in_row : along_x) {
      double& sum = found.emplace_back();
      for (const Term& j : rows) {
        const double* line = &field[lattice.index(0, j.node)];
        for (const Term& i : in_row) sum += i.weight * j.weight * line[i.node];
      }
    }
  }
  return found;
}

}  // namespace

void start_with_waves(const Site& site, SeaState& sea) {
  const Grid& grid = site.grid;
  sea.starts_with_seas = true;
  // The return current flows along each axis that a generation zone ends.
  const auto along = [&](Side lower, Side upper, double flux) {
    const Side side = site.zone(lower).generates() ? lower : upper;
    return site.zone(side).generates() ? -flux / depth_along(site, side).mean : 0;
  };
  const Point current{along(west, east, sea.returned_flux.x),
                      along(south, north, sea.returned_flux.y)};
  sea.initial_trains = [trains = sea.waves, set_down = sea.set_down, current,
                        corner = node_at(grid, 0, 0)](Point at) {
    SurfaceValue sum{-set_down, current.dot(at - corner)};
    for (const WaveTrain& train : trains) {
      const SurfaceValue own = train.surface(at.x, at.y, 0);
      sum = {sum.eta + own.eta, sum.phi + own.phi};
    }
    return sum;
  };
}

void set_initial_state(Spec& spec, const Site& site, SeaState& sea) {
  InitialSpec& keys = spec.initial;
  if (keys.file.given()) {
    refuse_keys(keys, "eta phi", "cannot stand beside a `file`");
    auto [eta, phi] = read_initial_file(keys.file, site.grid);
    fill_dry_columns(keys.file, site, sea.initial_eta = std::move(eta));
    fill_dry_columns(keys.file, site, sea.initial_phi = std::move(phi));
    check_water_remains(keys.file, site, sea.initial_eta);
  } else if (keys.is_map()) {
    set_field(keys.eta, site, sea.initial_eta);
    set_field(keys.phi, site, sea.initial_phi);
    check_water_remains(keys.eta, site, sea.initial_eta);
  } else if (keys.word() == "waves") {
    if (spec.waves.items().empty()) {
      keys.refuse("starts from the waves, but the case has none. Add a `waves` section.");
    }
    start_with_waves(site, sea);
  }
}

std::array<std::vector<double>, 2> read_initial_file(File& file, const Grid& grid) {
  NamedColumns table = read_named_columns(file, surface_columns);
  std::vector<double>& x = table.values[of_x];
  std::vector<double>& y = table.values[of_y];
  if (y.empty() && grid.frame.is_turned()) {
    file.refuse("{} has no column 'y', which a turned grid needs. Add it.", table.name);
  }
  for (std::size_t row = 0; row < x.size(); ++row) {
    const auto place = grid.frame.to_grid({x[row], y.empty() ? 0 : y[row]});
    x[row] = place[0];
    if (!y.empty()) y[row] = grid.is_flume() && grid.frame.is_turned() ? 0 : place[1];
  }
  const Grid lattice{.x = axis_through(file, x, grid.x, 'x'),
                     .y = axis_through(file, y, grid.y, 'y')};
  const std::vector<std::size_t> places = lattice_columns(file, table, lattice);
  return {interpolated(table.values[of_eta], places, lattice, grid),
          interpolated(table.values[of_phi], places, lattice, grid)};
}

}  // namespace undula::input
