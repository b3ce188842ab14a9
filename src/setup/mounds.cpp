// Structures with a crest, which raise the bed and may be porous.
#include "base/numbers.hpp"
#include "setup/steps.hpp"

namespace undula::input {
namespace {

/// Nikuradse's roughness of a layer of stones, over their size.
constexpr double roughness_of_stone = 2.5;

/// The metres from each node near a mound to its crest, which are 0 on it.
class Distances {
 public:
  /// Nodes that are further away than `reach` may be left out.
  Distances(const Grid& grid, double reach) : grid_(grid), reach_(reach) {}

  void add(const Structure& shape) {
    const auto images = [](const Axis& axis) {
      return axis.periodic ? std::vector{-axis.length(), 0.0, axis.length()} : std::vector{0.0};
    };
    for (const double y : images(grid_.y)) {
      for (const double x : images(grid_.x)) {
        const std::vector<Segment> edges = edges_of(shape, {x, y});
        if (!shape.is_thin) fill_inside(edges);
        for (const Segment& edge : edges) measure_from(edge);
        for (const Segment& edge : edges) close_along(edge);
      }
    }
  }

  std::map<std::size_t, double> of_column;

 private:
  static std::vector<Segment> edges_of(const Structure& shape, Point shift) {
    std::vector<Segment> edges;
    for (const Outline& line : shape.outlines) {
      for (std::size_t n = 0; n + (shape.is_thin ? 1 : 0) < line.size(); ++n)
        edges.push_back({line[n] + shift, line[(n + 1) % line.size()] + shift});
    }
    return edges;
  }

  static std::pair<int, int> nodes_between(const Axis& axis, double one, double other,
                                           double margin) {
    if (axis.n == 1) return {0, 1};
    const auto node = [&](double at) { return std::clamp(axis.place_of(at), -1.0, 1.0 * axis.n); };
    return {std::max(0, static_cast<int>(std::ceil(node(std::min(one, other) - margin) - 1e-9))),
            std::min(axis.n,
                     static_cast<int>(std::floor(node(std::max(one, other) + margin) + 1e-9)) + 1)};
  }

  template <class Visit>
  void for_nodes_near(const Segment& edge, double margin, Visit visit) const {
    const auto [i0, i1] = nodes_between(grid_.x, edge.from.x, edge.to.x, margin);
    const auto [j0, j1] = nodes_between(grid_.y, edge.from.y, edge.to.y, margin);
    for (int j = j0; j < j1; ++j) {
      for (int i = i0; i < i1; ++i) visit(i, j);
    }
  }

  void lower(std::size_t column, double distance) {
    double& own = of_column.try_emplace(column, distance).first->second;
    own = std::min(own, distance);
  }

  [[nodiscard]] bool is_crest(std::size_t column) const {
    const auto found = of_column.find(column);
    return found != of_column.end() && found->second == 0;
  }

  void fill_inside(const std::vector<Segment>& edges) {
    for (int j = 0; j < grid_.y.n; ++j) {
      const double y = grid_.y.node(j);
      std::vector<double> crossings;
      for (const Segment& edge : edges) {
        if ((edge.from.y > y) != (edge.to.y > y))
          crossings.push_back(edge.at((y - edge.from.y) / (edge.to.y - edge.from.y)).x);
      }
      std::ranges::sort(crossings);
      for (std::size_t n = 0; n + 1 < crossings.size(); n += 2) {
        const auto [first, last] = nodes_between(grid_.x, crossings[n], crossings[n + 1], 0);
        for (int i = first; i < last; ++i) lower(grid_.index(i, j), 0);
      }
    }
  }

  void measure_from(const Segment& edge) {
    const double rounding = 1e-6 * grid_.least_spacing();
    for_nodes_near(edge, reach_ + rounding, [&](int i, int j) {
      const Point node = node_at(grid_, i, j);
      const double distance = (edge.nearest_to(node) - node).length();
      if (distance <= reach_ + rounding)
        lower(grid_.index(i, j), distance > rounding ? distance : 0);
    });
  }

  /// A crest that passes between two nodes raises the nearer, so that it holds the water back.
  void close_along(const Segment& edge) {
    const double cell =
        std::max(grid_.x.greatest_spacing(), grid_.is_flume() ? 0 : grid_.y.greatest_spacing());
    for_nodes_near(edge, cell, [&](int i, int j) {
      for (int axis = 0; axis < (grid_.is_flume() ? 1 : 2); ++axis) {
        const Point node = node_at(grid_, i, j);
        const Point way = axis == 0 ? Point{grid_.x.gap(i), 0} : Point{0, grid_.y.gap(j)};
        const std::array ends{grid_.index(i, j), column_at(grid_, i + 1 - axis, j + axis)};
        const Axis& along = axis == 0 ? grid_.x : grid_.y;
        const bool is_last = !along.periodic && (axis == 0 ? i : j) + 1 == along.n;
        const std::optional<Point> at = edge.crossing({node, node + way});
        if (at && !is_last && !is_crest(ends[0]) && !is_crest(ends[1]))
          lower(ends.at((*at - node).length() <= way.length() / 2 ? 0 : 1), 0);
      }
    });
  }

  const Grid& grid_;
  double reach_;
};

/// The part of one mound in a column.
struct Layer {
  double depth;  ///< That of its top, in metres.
  double porosity;
  double stone;
};

void check_mound(StructureSpec& item) {
  refuse_keys(item, "reflection long_wave_reflection transmission",
              "is for a structure with no `crest`. A mound's own shape and stones decide it");
  if (item.porosity() > 0 && !item.stone.given())
    item.stone.refuse("is missing. Give {}, as the mound is porous.", item.stone.meaning());
}

/// The lower of two mounds lies within the higher. Layers of stones pass their flows side by side,
/// each of which goes as the root of the stones' size.
void stack(std::vector<Layer> layers, std::size_t column, Site& site) {
  std::ranges::sort(layers, std::greater{}, &Layer::depth);
  Rubble sums{0, 0, 0};
  for (const Layer& layer : layers) {
    const double height = site.depth[column] - layer.depth;
    site.depth[column] = layer.depth;
    sums = layer.porosity == 0
               ? Rubble{0, 0, 0}
               : Rubble{sums.thickness + height, sums.porosity + height * layer.porosity,
                        sums.size + height * std::sqrt(layer.stone)};
  }
  if (layers.back().stone > 0) {
    site.roughness.resize(site.depth.size(), HUGE_VAL);
    site.roughness[column] = roughness_of_stone * layers.back().stone;
  }
  if (sums.thickness == 0) return;
  site.rubble.resize(site.depth.size());
  site.rubble[column] = {sums.thickness, sums.porosity / sums.thickness,
                         std::pow(sums.size / sums.thickness, 2)};
}

}  // namespace

void raise_mounds(Spec& spec, Site& site) {
  std::map<std::size_t, std::vector<Layer>> columns;
  for (StructureSpec& item : spec.structures.items()) {
    if (!item.crest.given()) continue;
    check_mound(item);
    const double top = spec.bathymetry.water_level() - item.crest();
    Distances distances(site.grid,
                        item.slope() * std::max(std::ranges::max(site.depth) - top, 0.0));
    for (const Structure& shape : shapes_of(item, site.grid)) distances.add(shape);
    bool is_used = false;
    for (const auto& [column, distance] : distances.of_column) {
      const double depth = top + (distance > 0 ? distance / item.slope() : 0);
      if (!(depth < site.depth[column]) || !site.is_wet(column)) continue;
      columns[column].push_back({depth, item.porosity(), item.stone.given() ? item.stone() : 0});
      is_used = true;
    }
    if (is_used) continue;
    item.warn(
        "lies outside the domain or under the bed, so no wave meets it. Check its place, and "
        "its crest, which is a height above the bed's datum.");
  }
  for (auto& [column, layers] : columns) stack(std::move(layers), column, site);
  if (columns.empty()) return;
  find_moving_shore(site);
  if (std::ranges::max(site.depth) <= 0) spec.structures.refuse("leave no water. Lower a crest.");
}

}  // namespace undula::input
