// From the points and fields that a case gives on the map, or its caller as arrays, to the grid.
#include <map>

#include "setup/files/input_file.hpp"
#include "setup/steps.hpp"

namespace undula::input {
namespace {

/// `field` takes the coordinate along the periodic axis first.
void check_seam(const Key& blamed, const Field& field, const Axis& along, const Axis& across,
                char label, double scale) {
  double jump = 0;
  double worst_line = 0;
  for (int j = 0; j < across.n; ++j) {
    const double line = across.node(j);
    const double difference = std::abs(field(along.upper, line) - field(along.lower, line));
    if (difference > jump) std::tie(jump, worst_line) = std::pair(difference, line);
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
  if (jump > 0.05 * scale && jump > 2 * largest_step) blamed.refuse("{}", message);
  blamed.warn("{}", message);
}

void check_source(const Function& key, const ArraySource& source) {
  if (key.is_array() && !source) {
    key.refuse(
        "is an array, which no case file holds. Pass it from Python or C++, or give an "
        "expression.");
  }
  if (source && !key.is_array()) {
    key.refuse("is passed as an array, but the case says otherwise. Write `array` for it.");
  }
}

std::vector<double> ask_for(const Key& key, const ArraySource& source, const Grid& grid) {
  std::vector<double> values = source(grid);
  if (values.size() != grid.columns()) {
    key.refuse("has {} values. Give one for each of the grid's {} x {} nodes.", values.size(),
               grid.x.n, grid.y.n);
  }
  for (std::size_t column = 0; column < values.size(); ++column) {
    // NaNs differ in their bits, and the hash must not.
    if (std::isnan(values[column])) values[column] = NAN;
    if (std::abs(values[column]) > limits::metres) {
      key.refuse("is {:g} at {}, and the limit is {:g}. Check its units and its fill value.",
                 values[column], position_of(grid, column), limits::metres);
    }
  }
  return values;
}

/// Asks for an array, and names it in the resolved case by its hash.
std::vector<double> read_array(Function& key, const ArraySource& source, const Grid& grid) {
  std::vector<double> values = ask_for(key, source, grid);
  const std::string name =
      "array with sha256 " +
      sha256({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double)});
  if (key.text() != "array" && key.text() != name) {
    key.refuse("names another array than the {} that is passed. Pass that, or write `array`.",
               name);
  }
  key.set_text(name);
  return values;
}

}  // namespace

Field along_grid(Field on_map, const Grid& grid) {
  if (grid.frame.is_identity()) return on_map;
  return [on_map = std::move(on_map), frame = grid.frame](double x, double y) {
    const auto [east, north] = frame.to_map({x, y});
    return on_map(east, north);
  };
}

Expression expression_of(Function& key, const Grid& grid) {
  return suited_to(grid, key, key());
}

Expression suited_to(const Grid& grid, const Key& key, Expression expression) {
  if (expression.uses("y") && grid.is_flume() && grid.frame.is_identity()) {
    key.warn("uses y, which is 0 in a flume. Give domain.y to make a basin.");
  }
  return expression;
}

std::vector<double> sample(const Key& blamed, const Field& field, const Grid& grid) {
  std::vector<double> values;
  values.reserve(grid.columns());
  for_each_node(grid, [&](int i, int j) {
    const double value = values.emplace_back(field(grid.x.node(i), grid.y.node(j)));
    if (std::abs(value) <= limits::metres) return;
    const std::string where = position_of(grid, grid.index(i, j));
    if (!std::isfinite(value)) refuse_not_finite(blamed, value, where);
    blamed.refuse("is {:g} at {}, and the limit is {:g}. Check its units.", value, where,
                  limits::metres);
  });
  return values;
}

void refuse_not_finite(const Key& blamed, double value, const std::string& where) {
  blamed.refuse(
      "is {} at {}. Look for a division by zero, or a root or logarithm of a negative number.",
      std::isnan(value) ? "not a number" : "infinite", where);
}

void check_seams(const Key& blamed, const Field& field, const Grid& grid, double scale) {
  const auto transposed = [&](double y, double x) { return field(x, y); };
  if (grid.x.periodic) check_seam(blamed, field, grid.x, grid.y, 'x', scale);
  if (grid.y.periodic) check_seam(blamed, transposed, grid.y, grid.x, 'y', scale);
}

Point point_on_grid(const Key& blamed, std::span<const double> on_map, const Grid& grid) {
  const MapFrame& frame = grid.frame;
  if (on_map.size() == 1 && frame.is_turned()) {
    blamed.refuse("needs both x and y on the map, because the grid is turned.");
  }
  const auto [x, y] =
      frame.to_grid({on_map[0], on_map.size() == 1 ? frame.origin()[1] : on_map[1]});
  if (!grid.is_flume()) return {x, y};
  if (frame.is_identity() && y != 0) {
    blamed.refuse(
        "has a y of {}, but a flume has no y. Write it as [x], with a decimal point and not a "
        "decimal comma.",
        y);
  }
  if (std::abs(y) <= 0.01 * grid.x.length()) return {x, 0};
  const auto [east, north] = frame.to_map({x, 0});
  blamed.refuse("lies {:.4g} m beside the flume. Its nearest point is [{:.10g}, {:.10g}].",
                std::abs(y), east, north);
}

Point point_of(Numbers& key, const Grid& grid) {
  return point_on_grid(key, key(grid.is_flume() ? Form{1, 2, "[x]"} : Form{2, 2, "[x, y]"}), grid);
}

Field array_between_nodes(BathymetrySpec& keys, const ArraySource& finer, const Grid& grid) {
  // Only the shore is looked at, so the caller is asked for one small tile at a time.
  static constexpr int cells = 8;
  static constexpr int looks = 16;
  const auto tile_along = [](const Axis& axis, double at) {
    const int last = axis.n - 1;
    const int first = std::clamp(static_cast<int>(axis.place_of(at)), 0, last - 1) / cells * cells;
    const int count = std::min(cells, last - first);
    return Axis{axis.node(first), axis.node(first + count), count * looks + 1};
  };
  const auto tile_at = [=](double x, double y) {
    return Grid{.x = tile_along(grid.x, x), .y = tile_along(grid.y, y), .frame = grid.frame};
  };
  if (!finer || finer(tile_at(grid.x.lower, grid.y.lower)).empty()) return {};
  const auto known = std::make_shared<std::map<std::array<double, 2>, std::vector<double>>>();
  return [=, &key = keys.depth, level = keys.water_level()](double x, double y) {
    const Grid tile = tile_at(x, y);
    std::vector<double>& depths = (*known)[{tile.x.lower, tile.y.lower}];
    if (depths.empty()) depths = ask_for(key, finer, tile);
    const auto [i, j] = nearest_node(tile, {x, y});
    return level + depths[tile.index(i, j)];
  };
}

void check_arrays(Spec& spec, const Arrays& arrays) {
  check_source(spec.bathymetry.depth, arrays.depth);
  check_source(spec.initial.eta, arrays.eta);
  check_source(spec.initial.phi, arrays.phi);
}

void read_arrays(Spec& spec, const Arrays& arrays, bool is_provisional, Site& site, SeaState& sea) {
  if (is_provisional && !arrays.depth) return;
  const Grid& grid = site.grid;
  const double level = arrays.depth ? spec.bathymetry.water_level() : 0;
  if (arrays.place) arrays.place(grid, {site.crs_wkt, level, is_provisional});
  if (Function& key = spec.bathymetry.depth; arrays.depth) {
    site.depth =
        is_provisional ? ask_for(key, arrays.depth, grid) : read_array(key, arrays.depth, grid);
    for (std::size_t column = 0; column < site.depth.size(); ++column) {
      if (!std::isnan(site.depth[column] += level)) continue;
      key.refuse("is NaN or masked at {}. Fill the gaps; land has a negative depth.",
                 position_of(grid, column));
    }
    if (std::ranges::max(site.depth) <= 0) {
      key.refuse("leaves no water. Depth is positive down, and must be so somewhere.");
    }
  }
  if (is_provisional) return;
  if (arrays.eta) sea.initial_eta = read_array(spec.initial.eta, arrays.eta, grid);
  if (arrays.phi) sea.initial_phi = read_array(spec.initial.phi, arrays.phi, grid);
}

}  // namespace undula::input
