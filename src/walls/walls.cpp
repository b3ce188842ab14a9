#include "walls/walls.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "grid/sampling.hpp"
#include "walls/cut_cells.hpp"

namespace undula {
namespace {

constexpr double off_the_face = 6;  // This is in lattice units, less than a thin wall is thick.

IntPoint moved(IntPoint point, Point way) {
  return {point.X + std::llround(way.x), point.Y + std::llround(way.y)};
}

IntPoint node_of(const Owner& owner) {
  return {owner.i * lattice_cell, owner.j * lattice_cell};
}

/// A short length of a wall that absorbs, and the place just in front of it.
struct WallBit {
  IntPoint place;
  double length;
  Reflection reflection;
  IntPoint behind;  ///< The place across it, if it is a thin wall.
};

/// Turns a reflection into the flow that it lets through, or that flow back into the reflection.
double admittance_of(double reflection) {
  return (1 - reflection) / (1 + reflection);
}

/// Appends the bits of an edge of the water that do not reflect fully.
void add_absorbing_bits(const Grid& grid, const Solids& solids, IntPoint from, IntPoint to,
                        std::vector<WallBit>& found) {
  constexpr double bits_in_a_cell = 8;
  constexpr double through_the_wall = 0.005 * lattice_cell;
  const Point edge{static_cast<double>(to.X - from.X), static_cast<double>(to.Y - from.Y)};
  const Point start{static_cast<double>(from.X), static_cast<double>(from.Y)};
  const Point into_water = off_the_face / edge.length() * Point{-edge.y, edge.x};
  // An edge that is one cell long but for rounding must not get an odd bit.
  const auto bits =
      std::max(1LL, std::llround(std::ceil(edge.length() / lattice_cell * bits_in_a_cell - 0.01)));
  for (long long bit = 0; bit < bits; ++bit) {
    const Point along = (static_cast<double>(bit) + 0.5) / static_cast<double>(bits) * edge;
    const Reflection reflection = solids.reflection_at(moved(from, along - into_water));
    if (reflection.is_full()) continue;
    const Point middle = 1.0 / lattice_cell * (start + along);
    const Point half = 0.5 / lattice_cell / static_cast<double>(bits) * edge;
    const Point way = in_metres(grid, middle + half) - in_metres(grid, middle - half);
    found.push_back({moved(from, along + into_water), way.length(), reflection,
                     moved(from, along - through_the_wall / off_the_face * into_water)});
  }
}

/// Gives an edge of the water, in bits, to the nodes beside it.
void add_mirrors(const CutCells& cells, const Graph& graph, IntPoint from, IntPoint to,
                 std::map<Graph::Id, std::vector<Mirror>>& mirrors) {
  const Grid& grid = cells.grid();
  const LatticeBox box = box_of(grid, 0, 0, grid.x.n, grid.y.n);
  if ((from.X == to.X && (to.X == box.lower.X || to.X == box.upper.X)) ||
      (from.Y == to.Y && (to.Y == box.lower.Y || to.Y == box.upper.Y)))
    return;
  const Point edge{static_cast<double>(to.X - from.X), static_cast<double>(to.Y - from.Y)};
  const double bits = std::ceil(2 * edge.length() / lattice_cell);
  for (int bit = 0; bit < bits; ++bit) {
    const IntPoint place = moved(
        from, (bit + 0.5) / bits * edge + off_the_face / edge.length() * Point{-edge.y, edge.x});
    const auto piece = cells.piece_at(place);
    const std::vector<Owner> owners = piece ? owners_of(cells, *piece) : std::vector<Owner>{};
    if (owners.empty()) continue;
    const Owner& main = *std::ranges::max_element(owners, {}, &Owner::weight);
    const Point along = lattice_way(grid, place, moved(place, 1 / bits * edge));
    mirrors[graph.id(main.i, main.j)].push_back(
        {lattice_way(grid, node_of(main), place), {-along.y, along.x}});
  }
}

/// Returns the nodes across a bit of a wall that passes waves.
std::vector<Owner> owners_across(const WallBit& bit, const CutCells& cells) {
  const auto piece = bit.reflection.transmission > 0 ? cells.piece_at(bit.behind) : std::nullopt;
  return piece ? owners_of(cells, *piece) : std::vector<Owner>{};
}

/// Shares out the walls that absorb among the nodes beside them.
std::vector<AbsorbingNode> absorbing_nodes(const std::vector<WallBit>& bits, const CutCells& cells,
                                           const Graph& graph) {
  std::map<Graph::Id, AbsorbingNode> sums;
  std::optional<CutCells::Piece> last_piece;
  std::vector<Owner> owners;
  for (const WallBit& bit : bits) {
    const auto& [place, length, reflection, behind] = bit;
    const auto piece = cells.piece_at(place);
    if (!piece) continue;
    if (piece != last_piece) owners = owners_of(cells, *piece);
    last_piece = piece;
    for (const Owner& owner : owners) {
      const Graph::Id id = graph.id(owner.i, owner.j);
      if (!graph.is_wet(id)) continue;
      AbsorbingNode& sum = sums[id];
      const double own = owner.weight * length;
      sum.exposure += own;
      sum.reflection += own * admittance_of(reflection.of_sea);
      sum.of_long_waves += own * admittance_of(reflection.of_long_waves);
      sum.to_wall += own * lattice_way(cells.grid(), node_of(owner), place);
      for (const Owner& other : owners_across(bit, cells)) {
        sum.across[graph.id(other.i, other.j)] +=
            own * other.weight * reflection.transmission / (1 + reflection.of_sea);
      }
    }
  }
  std::vector<AbsorbingNode> list;
  list.reserve(sums.size());
  for (auto& [id, sum] : sums) {
    std::erase_if(sum.across, [&](const auto& other) { return !sums.contains(other.first); });
    for (auto& [other, part] : sum.across) part /= sum.reflection;
    list.push_back({id, sum.exposure / graph.node(id).area,
                    admittance_of(sum.reflection / sum.exposure),
                    admittance_of(sum.of_long_waves / sum.exposure), 1 / sum.exposure * sum.to_wall,
                    sum.across});
  }
  return list;
}

}  // namespace

Walls::Walls(const Grid& grid, const Obstacles& obstacles)
    : grid_(grid), obstacles_(obstacles), graph_({Axis{}, 1}, {Axis{}, 1}) {
  const Solids solids(grid, obstacles);
  const Paths water = solids.water();
  CutCells cells(grid, water);
  open_channels(cells);
  cells_ = std::make_shared<const CutCells>(std::move(cells));
  std::vector<Conduit> conduits;
  for (const Gap& gap : obstacles.gaps) {
    if (const auto conduit = conduit_of(*cells_, gap)) conduits.push_back(*conduit);
  }
  graph_ = assemble(*cells_, conduits);
  std::vector<WallBit> bits;
  for (const Path& ring : water) {
    for (std::size_t n = 0; n < ring.size(); ++n) {
      add_absorbing_bits(grid, solids, ring[n], ring[(n + 1) % ring.size()], bits);
      add_mirrors(*cells_, graph_, ring[n], ring[(n + 1) % ring.size()], mirrors_);
    }
  }
  absorbing_ = absorbing_nodes(bits, *cells_, graph_);
  for (const AbsorbingNode& node : absorbing_) {
    if (!paddle_at(node.id)) graph_.set_cut(node.id, graph_.node(node.id));
    mirrors_.erase(node.id);
  }
}

std::span<const Mirror> Walls::mirrors_at(Graph::Id id) const {
  const auto found = mirrors_.find(id);
  return found != mirrors_.end() ? found->second : std::span<const Mirror>{};
}

const AbsorbingNode* Walls::absorbing_at(Graph::Id id) const {
  const auto found = std::ranges::lower_bound(absorbing_, id, {}, &AbsorbingNode::id);
  return found != absorbing_.end() && found->id == id ? &*found : nullptr;
}

bool Walls::is_water(Point point) const {
  return cells_->piece_at(to_lattice(grid_, point)).has_value();
}

bool Walls::links(const Gap& gap) const {
  return conduit_of(*cells_, gap).has_value();
}

bool Walls::is_open_end(int node, int axis) const {
  const Axis& along = axis == 0 ? grid_.x : grid_.y;
  const auto absorbs = [&](int end) {
    const int side = 2 * axis + end;
    return !obstacles_.side_reflections.at(side).is_full() && !obstacles_.paddles.at(side);
  };
  return (node == 0 && absorbs(0)) || (node == along.n - 1 && absorbs(1));
}

std::optional<int> Walls::paddle_at(Graph::Id id) const {
  const auto [i, j] = graph_.cell(id);
  if (is_open_end(i, 0) || is_open_end(j, 1)) return {};
  const std::array lies_on{i == 0, i == grid_.x.n - 1, j == 0, j == grid_.y.n - 1};
  for (int side = 0; side < std::ssize(lies_on); ++side) {
    if (lies_on.at(side) && obstacles_.paddles.at(side)) return side;
  }
  return {};
}

double Walls::water_area() const {
  double area = 0;
  for (int j = 0; j < grid_.y.n; ++j) {
    for (int i = 0; i < grid_.x.n; ++i) {
      area += share(i, j) * grid_.x.cell_width(i) * grid_.y.cell_width(j);
    }
  }
  return area;
}

double Walls::share(int i, int j) const {
  const Graph::Id id = graph_.id(i, j);
  if (graph_.kind(id) != Graph::Kind::cut) return graph_.is_wet(id) ? 1 : 0;
  const auto [a, b] = graph_.cell(id);
  return graph_.cut_nodes().at(id).area / (grid_.x.cell_width(a) * grid_.y.cell_width(b));
}

double Walls::opening(int i, int j, int axis) const {
  const Graph::Id id = graph_.id(i, j);
  if (graph_.kind(id) != Graph::Kind::cut) return graph_.is_wet(id) ? 1 : 0;
  if (axis == 1 && grid_.is_flume()) return 1;
  const Graph::Id next = axis == 0 ? graph_.id(i + 1, j) : graph_.id(i, j + 1);
  const auto [a, b] = graph_.cell(id);
  const double apart = axis == 0 ? grid_.x.gap(i) : grid_.y.gap(j);
  const double width = axis == 0 ? grid_.y.cell_width(b) : grid_.x.cell_width(a);
  for (const Graph::Link& link : graph_.cut_nodes().at(id).links) {
    const bool is_straight = link.to == next && link.way.length() < 1.01 * apart;
    if (is_straight) return std::max(link.conductance, 0.0) * apart / width;
  }
  return 0;
}

double Walls::clearance(int i, int j, int axis) const {
  const int node = axis == 0 ? i : j;
  const int last = (axis == 0 ? grid_.x : grid_.y).n - 1;
  if ((node < 0 && is_open_end(0, axis)) || (node >= last && is_open_end(last, axis))) return 0;
  return std::min({share(i, j), share(i + 1 - axis, j + axis), opening(i, j, axis)});
}

double Walls::exposure(int i, int j, int side) const {
  const Graph::Id id = graph_.id(i, j);
  if (graph_.kind(id) != Graph::Kind::cut) return share(i, j);
  constexpr int bits = 32;
  const Point along = side < 2 ? Point{0, 1} : Point{1, 0};
  double length = 0;
  for (int bit = -3 * bits / 2; bit < 3 * bits / 2; ++bit) {
    const IntPoint place = moved(node_of({i, j}), (bit + 0.5) / bits * lattice_cell * along);
    const auto piece = cells_->piece_at(place);
    if (!piece) continue;
    for (const Owner& owner : owners_of(*cells_, *piece)) {
      if (graph_.id(owner.i, owner.j) == id) length += owner.weight / bits;
    }
  }
  const Axis& axis = side < 2 ? grid_.y : grid_.x;
  return length * axis.spacing(side < 2 ? j : i) / axis.cell_width(side < 2 ? j : i) / share(i, j);
}

std::optional<Anchor> Walls::anchor(Point point) const {
  constexpr int directions = 16;
  const IntPoint place = to_lattice(grid_, point);
  for (const double reach : {0.0, 0.005, 0.05}) {
    for (int turn = 0; turn < (reach == 0 ? 1 : directions); ++turn) {
      const double angle = 2 * std::numbers::pi * turn / directions;
      const auto piece = cells_->piece_at(
          moved(place, reach * lattice_cell * Point{std::cos(angle), std::sin(angle)}));
      if (!piece) continue;
      const std::vector<Owner> owners = owners_of(*cells_, *piece);
      if (owners.empty()) continue;
      const Owner& main = *std::ranges::max_element(owners, {}, &Owner::weight);
      const Graph::Id id = graph_.id(main.i, main.j);
      if (graph_.is_wet(id)) return Anchor{id, lattice_way(grid_, place, node_of(main))};
    }
  }
  return {};
}

}  // namespace undula
