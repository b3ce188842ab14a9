#include "model/passages.hpp"

#include <map>

namespace undula {
namespace {

/// The grid follows a wider gap, in cells, by itself.
constexpr double widest = 1.3;

/// Pairs of sides that are near each other grow as the square of their number, so detail within an
/// eighth of a cell is left out, but for its sharpest corner.
Outline thinned(const Outline& outline, const Grid& grid) {
  if (outline.empty()) return {};
  const auto place = [&](std::size_t n) { return in_cells(grid, outline[n]); };
  Outline kept{outline.front()};
  for (std::size_t from = 0, to = 1; to < outline.size(); from = to++) {
    while (to + 1 < outline.size() && (place(to + 1) - place(from)).length() < 0.125) ++to;
    const Segment chord{place(from), place(to)};
    const auto offset = [&](Point corner) {
      return (chord.nearest_to(in_cells(grid, corner)) - in_cells(grid, corner)).length();
    };
    const Point sharpest =
        std::ranges::max(std::span(outline).subspan(from, to - from), {}, offset);
    if (offset(sharpest) > touching / 10) kept.push_back(sharpest);
    kept.push_back(outline[to]);
  }
  return kept;
}

std::vector<Outline> closed_sides(const Grid& grid) {
  const Axis& x = grid.x;
  const Axis& y = grid.y;
  std::vector<Outline> sides;
  for (const bool is_upper : {false, true}) {
    const Point end{is_upper ? x.upper : x.lower, is_upper ? y.upper : y.lower};
    if (!x.periodic) sides.push_back({{end.x, y.lower}, {end.x, y.upper}});
    if (!y.periodic) sides.push_back({{x.lower, end.y}, {x.upper, end.y}});
  }
  return sides;
}

using Bucket = std::array<int, 2>;

/// Stretches that are near enough to matter begin in neighbouring buckets.
Bucket bucket_of(Point point) {
  constexpr double size = 4;
  return {static_cast<int>(std::floor(point.x / size)),
          static_cast<int>(std::floor(point.y / size))};
}

std::array<Bucket, 9> buckets_around(Point point) {
  const auto [i, j] = bucket_of(point);
  std::array<Bucket, 9> buckets{};
  for (int n = 0; n < 9; ++n) buckets.at(n) = {i + n % 3 - 1, j + n / 3 - 1};
  return buckets;
}

/// The shortest way between two stretches, of which the first belongs to `structure`.
struct Bridge {
  Segment way;
  std::size_t structure;
};

class PassageFinder {
 public:
  explicit PassageFinder(const Walls& walls)
      : walls_(walls), grid_(walls.grid()), sides_(closed_sides(grid_)) {
    const Obstacles& obstacles = walls.obstacles();
    for (std::size_t n = 0; const Structure& structure : obstacles.structures) {
      for (const Outline& outline : structure.outlines)
        add_stretches(outline, !structure.is_thin, n, grid_, stretches_);
      ++n;
    }
    for (const Outline& ring : obstacles.shore)
      add_stretches(ring, true, Passage::no_structure, grid_, stretches_);
    for (const Outline& side : sides_)
      add_stretches(side, false, Passage::no_structure, grid_, stretches_);
    for (const Stretch& one : stretches_) buckets_[bucket_of(one.segment.from)].push_back(&one);
  }

  std::vector<Passage> passages() {
    std::vector<Passage> found;
    for (const Bridge& near : bridges()) {
      const Point middle = near.way.at(0.5);
      const auto covers = [&](const Segment& way) {
        return (way.nearest_to(middle) - middle).length() < near.way.length();
      };
      if (std::ranges::any_of(followed_[bucket_of(middle)], covers) || !spans_water(near.way))
        continue;
      if (const auto passage = passage_at(near)) found.push_back(*passage);
    }
    return found;
  }

 private:
  /// The sides' stretches come last, and each pair is met once. The narrowest is first.
  std::vector<Bridge> bridges() {
    std::vector<Bridge> found;
    for (const Stretch& one : stretches_) {
      if (one.outline == sides_.data()) break;
      for (const Bucket bucket : buckets_around(one.segment.from)) {
        for (const Stretch* other : buckets_[bucket]) {
          if (other <= &one || (other->outline == one.outline && other->along - one.along < 4))
            continue;
          const Segment bridge = one.segment.bridge_to(other->segment);
          if (bridge.length() > touching && bridge.length() < widest)
            found.push_back({bridge, one.structure});
        }
      }
    }
    std::ranges::stable_sort(found, {}, [](const Bridge& one) { return one.way.length(); });
    return found;
  }

  /// A bridge may also run through a narrow solid, or along a wall.
  bool spans_water(const Segment& bridge) {
    const Point middle = bridge.at(0.5);
    const auto is_near = [&](const Stretch* stretch) {
      return (stretch->segment.nearest_to(middle) - middle).length() < bridge.length() / 4;
    };
    return walls_.is_water(in_metres(grid_, middle)) &&
           std::ranges::none_of(buckets_around(middle), [&](Bucket bucket) {
             return std::ranges::any_of(buckets_[bucket], is_near);
           });
  }

  /// The share of a short way that is free of walls.
  double free_share(const Segment& way) {
    double share = 1;
    for (const Bucket bucket : buckets_around(way.from)) {
      for (const Stretch* stretch : buckets_[bucket]) {
        // A way must not slip through the joint of two stretches.
        const Segment wall{stretch->segment.at(-1e-6), stretch->segment.at(1 + 1e-6)};
        if (const auto at = way.crossing(wall))
          share = std::min(share, (*at - way.from).length() / way.length());
      }
    }
    return share;
  }

  /// Follows the water from a bridge until it opens out, and adds the resistance of that way.
  /// Nothing if it ends or bends.
  std::optional<Gap::Mouth> mouth_from(const Segment& bridge, double sign, double& resistance) {
    const Point across = 1 / bridge.length() * (bridge.to - bridge.from);
    const double open = std::min(3 * bridge.length(), 1.5 * widest);
    const Point step = sign / 32 * Point{-across.y, across.x};
    Gap::Mouth mouth{.across = in_metres(grid_, bridge.to) - in_metres(grid_, bridge.from)};
    Point at = bridge.at(0.5);
    const auto metres = [&](Point way) {
      return in_metres(grid_, at + 0.5 * way) - in_metres(grid_, at - 0.5 * way);
    };
    const auto note = [&] {
      for (const Bucket bucket : buckets_around(at)) followed_[bucket].push_back({at - step, at});
    };
    for (note(); free_share({at, at + step}) == 1 && is_inside_grid(at + step); note()) {
      const double left = open * free_share({at + step, at + step + open * across});
      const double right = open * free_share({at + step, at + step - open * across});
      if (left + right >= open) {
        mouth.at = in_metres(grid_, at);
        mouth.outward = 1 / metres(step).length() * metres(step);
        mouth.is_beside_wall = std::min(left, right) < 0.75 * bridge.length();
        return mouth;
      }
      if (left + right < 0.9 * bridge.length()) break;
      mouth.across = metres((left + right) * across);
      resistance += metres(step).length() / mouth.across.length();
      at += step + (left - right) / 2 * across;
    }
    return {};
  }

  [[nodiscard]] bool is_inside_grid(Point at) const {
    return at.x > 0 && at.y > 0 && at.x < grid_.x.intervals() && at.y < grid_.y.intervals();
  }

  std::optional<Passage> passage_at(const Bridge& near) {
    const Segment& bridge = near.way;
    double resistance = 0;
    const auto one = mouth_from(bridge, 1, resistance);
    const auto other = mouth_from(bridge, -1, resistance);
    if (!one || !other) return {};
    return Passage{{{*one, *other}, resistance},
                   (in_metres(grid_, bridge.to) - in_metres(grid_, bridge.from)).length(),
                   near.structure};
  }

  const Walls& walls_;
  const Grid& grid_;
  std::vector<Outline> sides_;
  std::vector<Stretch> stretches_;
  std::map<Bucket, std::vector<const Stretch*>> buckets_;
  std::map<Bucket, std::vector<Segment>>
      followed_;  ///< The ways that have been followed near each.
};

}  // namespace

std::vector<Segment> sides_of(const Outline& outline, bool is_closed, const Grid& grid) {
  const std::vector<Point> corners = in_cells(grid, outline, is_closed);
  std::vector<Segment> sides;
  for (std::size_t n = is_closed ? 0 : 1; n < corners.size(); ++n)
    sides.push_back({corners[(n + corners.size() - 1) % corners.size()], corners[n]});
  return sides;
}

void add_stretches(const Outline& outline, bool is_closed, std::size_t structure, const Grid& grid,
                   std::vector<Stretch>& stretches) {
  const Point far{grid.x.intervals() + touching, grid.y.intervals() + touching};
  double along = 0;
  for (const Segment& side : sides_of(thinned(outline, grid), is_closed, grid)) {
    if (const auto inside = side.within({-touching, -touching}, far)) {
      const int count = std::max(1, static_cast<int>(std::ceil(inside->length())));
      for (int n = 0; n < count; ++n) {
        const Segment piece{inside->at(1.0 * n / count), inside->at((n + 1.0) / count)};
        stretches.push_back(
            {piece, structure, &outline, along + (piece.from - side.from).length()});
      }
    }
    along += side.length();
  }
}

std::vector<Passage> narrow_passages(const Walls& walls) {
  if (walls.obstacles().structures.empty() && !walls.has_land()) return {};
  return PassageFinder(walls).passages();
}

}  // namespace undula
