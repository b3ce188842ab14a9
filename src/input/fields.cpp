#include "input/fields.hpp"

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"

namespace undula::input {
namespace {

/// `field` takes the coordinate along the periodic axis first.
void check_seam(const Entry& entry, const Field& field, const Axis& along, const Axis& across,
                char label, double scale) {
  double jump = 0;
  double worst_line = 0;
  for (int j = 0; j < across.n; ++j) {
    const double line = across.node(j);
    const double difference = std::abs(field(along.upper, line) - field(along.lower, line));
    if (difference > jump) {
      jump = difference;
      worst_line = line;
    }
  }
  // A wavenumber typed to four digits misses by this much.
  if (jump <= 0.005 * scale || scale == 0) return;

  double largest_step = 0;
  for (int i = 1; i < along.n; ++i) {
    const double step = field(along.node(i), worst_line) - field(along.node(i - 1), worst_line);
    largest_step = std::max(largest_step, std::abs(step));
  }
  const std::string message = fmt::format(
      "jumps by {:.3g} between {} = {:g} and {:g}, which the periodic axis joins. Make it the same "
      "at both ends, or use walls.",
      jump, label, along.lower, along.upper);
  // A field with steps as large elsewhere may be meant to have one here.
  if (jump > 0.05 * scale && jump > 2 * largest_step) entry.refuse("{}", message);
  entry.warn("{}", message);
}

/// `visit` takes a column and the area of its cell.
template <class Visit>
void for_nodes_along(const Grid& grid, Side side, double width, Visit visit) {
  const bool across_x = side == west || side == east;
  const Axis& across = axis_across(grid, side);
  const Axis& along = across_x ? grid.y : grid.x;
  for (int inward = 0; inward < across.n && inward <= width / across.spacing() + 1e-9; ++inward) {
    const int a = side == west || side == south ? inward : across.n - 1 - inward;
    for (int b = 0; b < along.n; ++b) {
      visit(across_x ? grid.index(a, b) : grid.index(b, a),
            across.cell_width(a) * along.cell_width(b));
    }
  }
}

/// The waves may be read on trial before there are walls.
bool has_water(const Model& model, std::size_t column) {
  return model.site->is_wet(column) && model.site->depth[column] > 0;
}

}  // namespace

Field read_field(const Entry& entry, const Grid& grid) {
  const Expression expression = entry.expression();
  if (expression.uses("y")) warn_of_y_in_flume(entry, grid);
  return along_grid(expression, grid);
}

void warn_of_y_in_flume(const Entry& entry, const Grid& grid) {
  if (!grid.is_flume() || !grid.frame.is_identity()) return;
  entry.warn("uses y, which is 0 in a flume. Give domain.y to make a basin.");
}

Field along_grid(Field on_map, const Grid& grid) {
  if (grid.frame.is_identity()) return on_map;
  return [on_map = std::move(on_map), frame = grid.frame](double x, double y) {
    const auto [east, north] = frame.to_map({x, y});
    return on_map(east, north);
  };
}

std::vector<double> sample(const Entry& entry, const Field& field, const Grid& grid) {
  std::vector<double> values;
  values.reserve(grid.columns());
  for (int j = 0; j < grid.y.n; ++j) {
    for (int i = 0; i < grid.x.n; ++i) {
      values.push_back(field(grid.x.node(i), grid.y.node(j)));
      if (std::abs(values.back()) <= limits::metres) continue;
      if (std::isfinite(values.back())) {
        entry.refuse("is {:g} at {}, and the limit is {:g}. Check its units.", values.back(),
                     position_of(grid, grid.index(i, j)), limits::metres);
      }
      entry.refuse(
          "is {} at {}. Look for a division by zero, or a root or logarithm of a negative number.",
          std::isnan(values.back()) ? "not a number" : "infinite",
          position_of(grid, grid.index(i, j)));
    }
  }
  return values;
}

std::string position_of(const Grid& grid, std::size_t column) {
  return position_of(grid, Point{grid.x.node(static_cast<int>(column % grid.x.n)),
                                 grid.y.node(static_cast<int>(column / grid.x.n))});
}

std::string position_of(const Grid& grid, Point point) {
  const auto [x, y] = grid.frame.to_map({point.x, point.y});
  if (grid.is_flume() && !grid.frame.is_turned()) return fmt::format("x = {:.9g}", x);
  return fmt::format("x = {:.9g}, y = {:.9g}", x, y);
}

void check_seams(const Entry& entry, const Field& field, const Grid& grid, double scale) {
  if (grid.x.periodic) check_seam(entry, field, grid.x, grid.y, 'x', scale);
  if (grid.y.periodic) {
    check_seam(
        entry, [&](double y, double x) { return field(x, y); }, grid.y, grid.x, 'y', scale);
  }
}

bool has_water_along(const Model& model, Side side) {
  bool found = false;
  for_nodes_along(model.site->grid, side, 0,
                  [&](std::size_t column, double) { found = found || has_water(model, column); });
  return found;
}

bool has_walls_along(const Model& model, Side side, double width) {
  bool found = false;
  for_nodes_along(model.site->grid, side, width, [&](std::size_t column, double) {
    found = found ||
            model.site->walls->graph().kind(static_cast<Graph::Id>(column)) != Graph::Kind::open;
  });
  return found;
}

DepthSummary depth_along(const Model& model, Side side, double width) {
  std::vector<double> depths;
  double excess = 0;  // over the first depth, so that the mean of a flat bed is exact
  double area = 0;
  const Axis& across = axis_across(model.site->grid, side);
  for (; depths.empty(); width = std::max(1.5 * width, width + across.spacing())) {
    for_nodes_along(model.site->grid, side, width, [&](std::size_t column, double cell) {
      if (!has_water(model, column)) return;
      depths.push_back(model.site->depth[column]);
      excess += cell * (depths.back() - depths.front());
      area += cell;
    });
  }
  const auto [least, greatest] = std::ranges::minmax(depths);
  return {.least = least, .mean = depths.front() + excess / area, .greatest = greatest};
}

DepthSummary depth_overall(const Model& model) {
  return depth_along(model, south, model.site->grid.y.length());
}

const Axis& axis_across(const Grid& grid, Side side) {
  return side == west || side == east ? grid.x : grid.y;
}

}  // namespace undula::input
