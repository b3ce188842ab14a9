#include "model/faces.hpp"

#include "model/geometry.hpp"

namespace undula {
namespace {

double cell_near(const Grid& grid, Point at) {
  const auto [i, j] = nearest_node(grid, at);
  return grid.least_spacing(i, j);
}

/// Brings a point back across periodic sides. Returns nothing if it lies beyond any other.
std::optional<Point> in_domain(const Grid& grid, Point at) {
  for (const auto& [axis, place] : {std::pair(&grid.x, &at.x), {&grid.y, &at.y}}) {
    if (axis->n == 1) continue;
    if (axis->periodic)
      *place -= axis->length() * std::floor((*place - axis->lower) / axis->length());
    if (*place < axis->lower || *place > axis->upper) return {};
  }
  return at;
}

/// Joins short bits of an outline into faces, and drops those that no water touches.
class FaceList {
 public:
  explicit FaceList(const Site& site) : site_(site) {}

  void add(Point middle, Point facing) {
    const double length = facing.length();
    const double cell = cell_near(grid_, in_domain(grid_, middle).value_or(middle));
    const Point at = middle - 0.02 * cell / length * facing;
    const std::optional<Point> inside = in_domain(grid_, at);
    if (!inside || (site_.walls && !site_.walls->is_water(*inside))) return finish();
    if (length_ > 0.7 * cell || facing.dot(first_) < 0.97 * length * first_.length()) finish();
    if (length_ == 0) first_ = facing;
    sum_ = {sum_.at + length * at, sum_.facing + facing};
    length_ += length;
  }

  void finish() {
    const auto at = length_ > 0 ? in_domain(grid_, 1 / length_ * sum_.at) : std::nullopt;
    if (at && (!site_.walls || site_.walls->anchor(*at))) faces.push_back({*at, sum_.facing});
    sum_ = {};
    length_ = 0;
  }

  /// Adds a line that has the water on its right, or with a `way` of -1 on its left.
  void add_line(const Outline& line, bool is_closed, int way) {
    for (std::size_t n = 0; n + (is_closed ? 0 : 1) < line.size(); ++n)
      add_edge({line[n], line[(n + 1) % line.size()]}, way);
    finish();
  }

  std::vector<Face> faces;

 private:
  void add_edge(Segment edge, int way) {
    if (grid_.is_flume()) {
      if ((edge.from.y > 0) == (edge.to.y > 0)) return;
      add({edge.at(edge.from.y / (edge.from.y - edge.to.y)).x, 0},
          {edge.to.y > 0 ? -1.0 * way : 1.0 * way, 0});
      return finish();
    }
    const auto reach = [](const Axis& axis) { return axis.periodic ? axis.length() : 0; };
    const Point beyond{reach(grid_.x), reach(grid_.y)};
    const std::optional<Segment> part = edge.within(Point{grid_.x.lower, grid_.y.lower} - beyond,
                                                    Point{grid_.x.upper, grid_.y.upper} + beyond);
    if (!part || part->length() == 0) return;
    const double bits = std::ceil(4 * part->length() / grid_.least_spacing());
    const Point along = way / bits * (part->to - part->from);
    for (int bit = 0; bit < bits; ++bit) add(part->at((bit + 0.5) / bits), {-along.y, along.x});
  }

  const Site& site_;
  const Grid& grid_ = site_.domain().grid;
  Face sum_;  ///< Of the bits that are being joined. Each place counts by its length.
  Point first_;
  double length_ = 0;
};

/// A side is a mirror, so the trapezoidal rule over its nodes has the grid's order.
std::vector<Face> faces_of_side(Side side, const Site& site) {
  const Grid& grid = site.domain().grid;
  const Axis& across = axis_across(grid, side);
  const Axis& along = axis_along(grid, side);
  const double place = is_lower(side) ? across.lower : across.upper;
  std::vector<Face> faces;
  for (int n = 0; n < along.n; ++n) {
    const double length = (is_lower(side) ? -1 : 1) * (along.n == 1 ? 1 : along.cell_width(n));
    const Face face = ends_x(side) ? Face{{place, along.node(n)}, {length, 0}}
                                   : Face{{along.node(n), place}, {0, length}};
    if (!site.walls || site.walls->anchor(face.at)) faces.push_back(face);
  }
  return faces;
}

/// Moves each face out to the first node at the foot of its cliff, and drops those that have none.
std::vector<Face> before_cliff(const std::vector<Face>& faces, double crest, const Site& site) {
  const Grid& grid = site.grid;
  std::vector<Face> moved;
  for (const auto& [at, facing] : faces) {
    for (const double cells : {0.0, 0.5, 1.0, 1.5}) {
      const Point place = at - cells * cell_near(grid, at) / facing.length() * facing;
      const auto [i, j] = nearest_node(grid, in_domain(grid, place).value_or(at));
      const std::size_t column = column_at(grid, i, j);
      if (!site.is_wet(column) || site.depth[column] + crest < 1e-6 * grid.least_spacing())
        continue;
      moved.push_back({node_at(grid, i, j), facing});
      break;
    }
  }
  return moved;
}

}  // namespace

std::vector<Face> faces_of(const LoadedBody& body, const Site& site) {
  if (body.side) return faces_of_side(*body.side, site);
  FaceList list(site);
  for (const Structure& part : body.parts) {
    for (const Outline& line : part.outlines) {
      const bool is_hole = &line != &part.outlines.front();
      const int way = part.is_thin || (signed_area(line) > 0) != is_hole ? 1 : -1;
      list.add_line(line, !part.is_thin, way);
      if (part.is_thin) list.add_line(line, false, -1);
    }
  }
  return body.crest < HUGE_VAL ? before_cliff(list.faces, body.crest, site) : std::move(list.faces);
}

}  // namespace undula
