#include "setup/bed_channels.hpp"

#include <set>

namespace undula::input {
namespace {

/// A node, or the square of four nodes of which it is the first.
using Node = std::array<int, 2>;

/// The way between two nodes is searched in so many looks, so a narrower channel may be lost.
constexpr int looks = 16;
constexpr std::array<Node, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
/// The way over the side from each of those corners to the next.
constexpr std::array<Node, 4> over_sides{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

Node moved(Node node, Node way) {
  return {node[0] + way[0], node[1] + way[1]};
}

class ChannelSearch {
 public:
  ChannelSearch(const Site& site, const Field& bed, const Field& wall_depth)
      : grid_(site.grid), bed_(bed), wall_depth_(wall_depth), is_wet_(grid_.columns()) {
    for_each_node(grid_, [&](int i, int j) {
      const Point at = node_at(grid_, i, j);
      is_wet_[grid_.index(i, j)] = site.depth[grid_.index(i, j)] >= bank_depth(at);
    });
  }

  std::vector<BedChannel> channels() {
    std::vector<BedChannel> found;
    for_each_node(grid_, [&](int i, int j) {
      const Node square{i, j};
      if (!is_square(square) || seen_.contains(square)) return;
      const int wet = wet_corners(square);
      if (wet == 0 || wet == 4) return;
      if (const Course course = follow(square); leads_through(course))
        found.push_back(traced(course));
    });
    return found;
  }

 private:
  /// Squares that thin water joins.
  struct Course {
    std::vector<Node> squares;
    bool is_hidden = false;  ///< Somewhere the nodes miss it, or show it too wide.
  };

  [[nodiscard]] bool is_square(Node at) const {
    return at[0] >= 0 && at[1] >= 0 && at[0] + 1 < grid_.x.n && at[1] + 1 < grid_.y.n;
  }
  [[nodiscard]] bool is_wet(Node node) const { return is_wet_[column_at(grid_, node[0], node[1])]; }
  [[nodiscard]] int wet_corners(Node square) const {
    return static_cast<int>(
        std::ranges::count_if(corners, [&](Node corner) { return is_wet(moved(square, corner)); }));
  }
  /// Whether a node lies in water that is at least two nodes wide.
  [[nodiscard]] bool is_open(Node node) const {
    return is_wet(node) && std::ranges::any_of(corners, [&](Node corner) {
             const Node square{node[0] - corner[0], node[1] - corner[1]};
             return wet_corners(square) == 4;
           });
  }
  [[nodiscard]] Point place_of(Node node) const { return node_at(grid_, node[0], node[1]); }
  [[nodiscard]] double spacing_at(Point at) const {
    if (grid_.is_even()) return grid_.least_spacing();
    const auto [i, j] = nearest_node(grid_, at);
    return grid_.least_spacing(i, j);
  }
  /// Where the shore moves, less water than this is a puddle.
  [[nodiscard]] double bank_depth(Point at) const {
    const double depth = wall_depth_(at.x, at.y);
    return depth > 0 ? depth : 0.05 * spacing_at(at);
  }
  /// Walls must not stand on a flat that floods, so there a channel needs banks that are steep.
  [[nodiscard]] bool is_cut_between(Node from, Node to) const {
    const Segment way{place_of(from), place_of(to)};
    if (wall_depth_(way.at(0.5).x, way.at(0.5).y) > 0) return true;
    const auto bed = [&](double share) {
      return bed_(std::clamp(way.at(share).x, grid_.x.lower, grid_.x.upper),
                  std::clamp(way.at(share).y, grid_.y.lower, grid_.y.upper));
    };
    double deepest = 0;
    for (int n = 1; n < looks; ++n) deepest = std::fmax(deepest, bed(1.0 * n / looks));
    return !(deepest - std::fmax(bed(0), bed(1)) < 0.4 * spacing_at(way.at(0.5)));
  }
  /// The metres by which the water is deeper than at a bank. A gap in a survey is land.
  [[nodiscard]] double excess(Point at) const {
    const double x = std::clamp(at.x, grid_.x.lower, grid_.x.upper);
    const double y = std::clamp(at.y, grid_.y.lower, grid_.y.upper);
    return std::fmax(bed_(x, y), 0) - bank_depth({x, y});
  }
  [[nodiscard]] bool has_water_between(Node from, Node to) const {
    const Segment way{place_of(from), place_of(to)};
    // Nodes in the water may have been raised, to keep a narrow spit closed.
    if (excess(way.from) >= 0 || excess(way.to) >= 0) return false;
    for (int n = 1; n < looks; ++n) {
      if (excess(way.at(1.0 * n / looks)) >= 0) return true;
    }
    return false;
  }

  /// Whether the water at a node is under a cell wide along an axis.
  [[nodiscard]] bool is_narrow(Node node) const {
    const auto reach = [&](Node way) {
      const Segment line{place_of(node), place_of(moved(node, way))};
      int wet = 0;
      while (wet < looks && excess(line.at((wet + 0.5) / looks)) >= 0) ++wet;
      return wet;
    };
    return std::ranges::any_of(std::array{Node{1, 0}, Node{0, 1}}, [&](Node way) {
      const Node back{-way[0], -way[1]};
      return reach(way) + reach(back) < looks &&
             is_cut_between(moved(node, back), moved(node, way));
    });
  }

  Course follow(Node first) {
    Course course{{first}};
    seen_.insert(first);
    for (std::size_t n = 0; n < course.squares.size(); ++n) {
      const Node square = course.squares[n];
      const auto corner = [&](int c) { return moved(square, corners.at(c % 4)); };
      for (int c = 0; c < 4; ++c) {
        const bool are_dry = !is_wet(corner(c)) && !is_wet(corner(c + 1));
        const bool is_hidden = are_dry && has_water_between(corner(c), corner(c + 1));
        // Land that touches at corners would be joined.
        const bool is_saddle = is_wet(corner(c)) && is_wet(corner(c + 2)) &&
                               !is_wet(corner(c + 1)) && !is_wet(corner(c + 3));
        course.is_hidden |= is_hidden && is_cut_between(corner(c), corner(c + 1));
        course.is_hidden |= is_saddle && has_water_between(corner(c + 1), corner(c + 3)) &&
                            is_cut_between(corner(c + 1), corner(c + 3));
        const bool is_thin = !are_dry && !is_open(corner(c)) && !is_open(corner(c + 1));
        course.is_hidden |= is_thin && is_wet(corner(c)) && is_narrow(corner(c));
        const Node next = moved(square, over_sides.at(c));
        if ((is_hidden || is_thin) && is_square(next) && seen_.insert(next).second)
          course.squares.push_back(next);
      }
    }
    return course;
  }

  /// A creek has one mouth, and a runnel along a beach saves no way.
  [[nodiscard]] bool leads_through(const Course& course) const {
    if (!course.is_hidden) return false;
    std::set<Node> mouths = nodes_of(course);
    std::erase_if(mouths, [&](Node node) { return !is_open(node); });
    if (mouths.empty()) return false;
    std::set<Node> reached{*mouths.begin()};
    std::vector<Node> front{*mouths.begin()};
    const auto is_met = [&](Node mouth) { return reached.contains(mouth); };
    for (std::size_t way = 0; way < 3 * course.squares.size() + 6; ++way) {
      if (std::ranges::all_of(mouths, is_met)) return false;
      for (const Node from : std::exchange(front, {})) {
        for (const Node step : over_sides) {
          const Node to{image_of(from[0] + step[0], grid_.x), image_of(from[1] + step[1], grid_.y)};
          if (is_open(to) && reached.insert(to).second) front.push_back(to);
        }
      }
    }
    return !std::ranges::all_of(mouths, is_met);
  }

  static std::set<Node> nodes_of(const Course& course) {
    std::set<Node> nodes;
    for (const Node square : course.squares) {
      for (const Node corner : corners) nodes.insert(moved(square, corner));
    }
    return nodes;
  }

  /// A finer grid over the cells of some nodes, with `fine` of its own cells to each of theirs.
  [[nodiscard]] Grid lattice_over(const std::set<Node>& nodes, int& fine) const {
    constexpr double most_points = 2e7;
    std::array<Extremes, 2> span;
    for (const Node node : nodes) {
      for (const int axis : {0, 1}) span.at(axis).add(node.at(axis));
    }
    const double cells = (span[0].width() + 1) * (span[1].width() + 1);
    fine = std::clamp(static_cast<int>(std::sqrt(most_points / cells)), 2, looks);
    const auto finer = [&](const Axis& axis, const Extremes& ends) {
      return axis.subdivided(ends.least - 0.5, ends.greatest + 0.5, fine);
    };
    return {finer(grid_.x, span[0]), finer(grid_.y, span[1])};
  }

  [[nodiscard]] BedChannel traced(const Course& course) const {
    std::set<Node> nodes = nodes_of(course);
    // Nodes on a moving shore beside a mouth would take up its water.
    for (const Node node : nodes_of(course)) {
      for (const Node way : over_sides)
        nodes.insert({std::clamp(node[0] + way[0], 0, grid_.x.n - 1),
                      std::clamp(node[1] + way[1], 0, grid_.y.n - 1)});
    }
    int fine = 0;
    const Grid lattice = lattice_over(nodes, fine);
    std::vector<double> excesses(lattice.columns(), -1);
    BedChannel channel;
    for (const Node node : nodes) {
      const Point low = in_metres(grid_, {node[0] - 0.5, node[1] - 0.5});
      const Point high = in_metres(grid_, {node[0] + 0.5, node[1] + 0.5});
      channel.cells.outlines.push_back({low, {high.x, low.y}, high, {low.x, high.y}});
      const auto i0 = static_cast<int>(std::lround(lattice.x.place_of(low.x)));
      const auto j0 = static_cast<int>(std::lround(lattice.y.place_of(low.y)));
      double sum = 0;
      int wet = 0;
      for (int n = 0; n < (fine + 1) * (fine + 1); ++n) {
        const int i = i0 + n % (fine + 1);
        const int j = j0 + n / (fine + 1);
        const double found = excesses[lattice.index(i, j)] = excess(node_at(lattice, i, j));
        sum += std::max(found, 0.0);
        wet += found >= 0 ? 1 : 0;
      }
      if (is_wet(node) || wet == 0) continue;
      channel.depths.emplace_back(grid_.index(node[0], node[1]),
                                  sum / wet + bank_depth(place_of(node)));
    }
    channel.banks = trace_shore(lattice, excesses, 0, [&](double x, double y) {
      return excess({x, y});
    });
    return channel;
  }

  const Grid& grid_;
  const Field& bed_;
  const Field& wall_depth_;
  std::vector<bool> is_wet_;
  std::set<Node> seen_;
};

}  // namespace

std::vector<BedChannel> find_bed_channels(const Site& site, const Field& bed,
                                          const Field& wall_depth) {
  return ChannelSearch(site, bed, wall_depth).channels();
}

}  // namespace undula::input
