// The outlines of `structures` and of `coast.regions`, as a case draws them or a file holds them.
#include "base/numbers.hpp"
#include "setup/files/map.hpp"
#include "setup/steps.hpp"

namespace undula::input {
namespace {

/// Refuses an outline that reaches too far from the grid for the integers on which walls are cut.
void check_reach(const Key& blamed, const Outline& outline, const Grid& grid) {
  for (const Point point : outline) {
    if (std::hypot(grid.x.place_of(point.x), grid.y.place_of(point.y)) <= limits::cells_away) {
      continue;
    }
    blamed.refuse("reaches {}, over {:g} cells from the grid. Correct it.",
                  position_of(grid, point), limits::cells_away);
  }
}

Outline line_of(List<Numbers>& key, const Grid& grid) {
  if (!key.is_list()) key.refuse("must be a list of points. Write it as [[x, y], [x, y], ...].");
  Outline line;
  for (Numbers& item : key.items()) {
    const Point point = point_of(item, grid);
    if (line.empty() || point != line.back()) line.push_back(point);
  }
  check_reach(key, line, grid);
  return line;
}

/// The band of the map between two values of x, as far as it crosses the domain.
Outline band_of(Numbers& key, const Grid& grid) {
  const auto [east, north] = grid.on_map(grid.x.n / 2, grid.y.n / 2);
  const double reach = grid.x.length() + grid.y.length() + 10;
  // Its ends belong to it.
  const double slack = 1e-9 * reach;
  const auto [lower, upper] = std::minmax({std::clamp(key()[0], east - reach, east + reach),
                                           std::clamp(key()[1], east - reach, east + reach)});
  Outline ring;
  for (const Point corner : {Point{lower - slack, north - reach},
                             {upper + slack, north - reach},
                             {upper + slack, north + reach},
                             {lower - slack, north + reach}}) {
    const auto [x, y] = grid.frame.to_grid({corner.x, corner.y});
    ring.push_back({x, y});
  }
  return ring;
}

/// A polygon that has the circle's area, with sides of at most a quarter of a cell.
Outline circle_of(CircleSpec& keys, const Grid& grid) {
  const Point centre = point_of(keys.center, grid);
  const double cells = two_pi * keys.radius() / grid.least_spacing();
  const int sides = 4 * static_cast<int>(std::clamp(std::ceil(1.01 * cells), 8.0, 1e5));
  const double turn = two_pi / sides;
  const double reach = keys.radius() * std::sqrt(turn / std::sin(turn));
  Outline ring;
  for (int n = 0; n < sides; ++n) {
    ring.push_back(centre + reach * Point{std::cos((n + 0.5) * turn), std::sin((n + 0.5) * turn)});
  }
  return ring;
}

/// A drawing's circle closes only to within rounding.
bool is_closed(const Outline& line) {
  return line.size() > 2 &&
         (line.front() - line.back()).length() <= 1e-6 * (line[1] - line[0]).length();
}

/// A table or a drawing has no other way to give a polygon than as a line that ends where it
/// begins. A table's other lines may be either.
bool is_polygon(File& file, Word& shape, const Places& read, const Outline& line) {
  if (shape.given()) return shape() == "polygon";
  if (read.is_table && line.size() > 2 && !is_closed(line)) {
    shape.refuse(
        "is missing, and {} does not end where it begins. Give `shape: polygon` to close it, or "
        "`shape: wall` for a thin line.",
        file());
  }
  return (read.is_table || read.is_drawing) && is_closed(line);
}

/// GIS programs list a polygon's holes after its outline.
bool is_hole_of(const Structure& body, const Outline& ring) {
  const auto is_within = [&](Point corner) { return is_inside(body.outlines.front(), corner); };
  return !body.is_thin && std::ranges::all_of(ring, is_within);
}

std::vector<Structure> structures_of(File& file, Word* shape, const Places& read,
                                     const Grid& grid) {
  const char* or_else = shape != nullptr ? ", or draw it as a line" : "";
  if (read.is_table && read.shapes.lines.size() > 1) {
    or_else = ", or `parts: one` if the table is one outline";
  }
  std::vector<Structure> structures;
  for (const std::vector<Shapes::Path>& rings : read.shapes.polygons) {
    Structure& polygon = structures.emplace_back();
    for (const Shapes::Path& ring : rings) {
      polygon.outlines.push_back(checked_ring(file, on_grid(ring, grid), grid, or_else));
    }
  }
  for (const Shapes::Path& path : read.shapes.lines) {
    Outline line = on_grid(path, grid);
    if (shape != nullptr && !is_polygon(file, *shape, read, line)) {
      if (line.size() < 2) file.refuse("a line has no length. Give it two different points.");
      structures.push_back({.outlines = {std::move(line)}, .is_thin = true});
      continue;
    }
    line = checked_ring(file, line, grid, or_else);
    const bool may_be_hole = (read.is_table || read.is_drawing) && !structures.empty();
    if (!may_be_hole || !is_hole_of(structures.back(), line)) structures.emplace_back();
    structures.back().outlines.push_back(std::move(line));
  }
  return structures;
}

/// The shapes in a file that reach the domain. Without a `shape` key, all its lines are closed.
std::vector<Structure> read_outline_file(OutlineFile& file, Word* shape, const Grid& grid) {
  const Places read = read_places(file, grid, &file.parts);
  std::vector<Structure> structures = structures_of(file, shape, read, grid);
  if (structures.empty()) file.refuse("{} holds no corners. Check its rows.", file());
  const std::size_t thin = std::ranges::count_if(structures, &Structure::is_thin);
  const std::size_t solid = structures.size() - thin;
  if (read.is_table && shape != nullptr && !shape->given() && thin * solid == 0) {
    shape->set_text(thin > 0 ? "wall" : "polygon");
  }
  const Point first = structures.front().outlines.front().front();
  const auto outside = std::erase_if(structures, [&](const Structure& one) {
    return !reaches_domain(std::span(one.outlines).first(1), grid);
  });
  if (structures.empty()) {
    file.refuse(
        "has nothing in the domain: its first point is at {} on the map. Give its `crs` or "
        "`xy_units`, or check that x comes before y.",
        position_of(grid, first));
  }
  file.reading = fmt::format("{}; {} and {}", read.shapes.source, counted(solid, "polygon"),
                             counted(thin, "line"));
  if (outside > 0) file.reading += fmt::format(", {} outside the domain", outside);
  return structures;
}

/// A band with a `transmission`, or with no width, is a thin wall along its middle.
Structure band_or_wall(StructureSpec& item, const Grid& grid) {
  const Outline ring = band_of(item.x, grid);
  if (item.transmission() == 0 && item.x()[0] != item.x()[1]) return {.outlines = {ring}};
  return {.outlines = {{0.5 * (ring[0] + ring[1]), 0.5 * (ring[2] + ring[3])}}, .is_thin = true};
}

Reflection reflection_of(StructureSpec& item, const Structure& drawn) {
  refuse_keys(item, "slope porosity stone", "belongs to a mound. Give the structure a `crest`");
  const double passed = item.transmission();
  if (passed == 0) return {item.reflection(), item.long_wave_reflection()};
  if (!drawn.is_thin) {
    item.transmission.refuse(
        "is for a thin wall. Draw the mound's middle line as a `wall`, or give it a `crest`, a "
        "`porosity` and a `stone` to have its flow computed.");
  }
  refuse_keys(item, "long_wave_reflection",
              "conflicts with `transmission`, with which all periods fare alike");
  if (!item.reflection.given())
    item.reflection.refuse("is missing. Give {}, beside `transmission`.",
                           item.reflection.meaning());
  if (item.reflection() + passed > 1 + 1e-9) {
    item.transmission.refuse(
        "and `reflection` add up to {:g}, and a wall can give no more than 1. Lower one of them.",
        item.reflection() + passed);
  }
  return {item.reflection(), item.reflection(), passed};
}

/// What a stretch of thin wall becomes if it is drawn along a side of the domain: a solid whose
/// face is that side, or a wall on the seam of a periodic axis. Left as it is, it would fall just
/// outside the domain, or cut off the outermost nodes.
std::optional<Structure> along_a_side(const Segment& segment, const Grid& grid) {
  for (const Side side : all_sides) {
    const Axis& axis = axis_across(grid, side);
    const double cell = axis.spacing(is_lower(side) ? 0 : axis.n - 1);
    const auto is_on_it = [&](Point at) {
      return std::abs(distance_from(grid, side, at)) < 0.01 * cell;
    };
    // A short stretch of a curve that crosses the side is near it too.
    const bool is_parallel =
        std::abs(inward_part(segment.to - segment.from, side)) < 0.1 * segment.length();
    if (!is_parallel || !is_on_it(segment.from) || !is_on_it(segment.to)) continue;
    const double face = is_lower(side) || axis.periodic ? axis.lower : axis.upper;
    const double back = face + (is_lower(side) ? -2 : 2) * cell;
    const auto moved = [&](Point at, double to) {
      return ends_x(side) ? Point{to, at.y} : Point{at.x, to};
    };
    Outline ring{moved(segment.from, face), moved(segment.to, face)};
    if (axis.periodic) return Structure{.outlines = {ring}, .is_thin = true};
    ring.insert(ring.end(), {moved(segment.to, back), moved(segment.from, back)});
    if (signed_area(ring) < 0) std::swap(ring[1], ring[3]);
    return Structure{.outlines = {ring}};
  }
  return {};
}

/// Parts a thin wall, which is drawn as one line, into its stretches along the sides, and the rest.
std::vector<Structure> fitted_to_sides(const Structure& structure, const Grid& grid) {
  if (!structure.is_thin || grid.is_flume()) return {structure};
  std::vector<Structure> parts;
  Structure rest{.is_thin = true};
  const Outline& line = structure.outlines.front();
  bool is_begun = false;
  for (std::size_t n = 1; n < line.size(); ++n) {
    const std::optional<Structure> part = along_a_side({line[n - 1], line[n]}, grid);
    if (part) parts.push_back(*part);
    if (!part && !is_begun) rest.outlines.push_back({line[n - 1]});
    if (!part) rest.outlines.back().push_back(line[n]);
    is_begun = !part;
  }
  if (!rest.outlines.empty()) parts.push_back(std::move(rest));
  return parts;
}

}  // namespace

Outline polygon_of(List<Numbers>& key, const Grid& grid) {
  Outline ring = line_of(key, grid);
  if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
  if (ring.size() < 3) {
    key.refuse("has only {}. Give at least three corners.",
               counted(ring.size(), "different point"));
  }
  if (const std::optional<Point> at = self_crossing(ring)) {
    key.refuse("crosses itself at {}. List the corners in their order around it.",
               position_of(grid, *at));
  }
  if (!is_flat(ring)) return ring;
  key.refuse("has no area, as its corners lie on a line. For a thin structure use `wall`.");
}

Outline checked_ring(const File& file, Outline ring, const Grid& grid, std::string_view or_else) {
  if (is_closed(ring)) ring.pop_back();
  if (const std::optional<Point> at = ring.size() < 3 ? std::nullopt : self_crossing(ring)) {
    file.refuse("a polygon crosses itself at {}. List the corners in their order around it.",
                position_of(grid, *at));
  }
  if (ring.size() >= 3 && !is_flat(ring)) return ring;
  file.refuse("a polygon has no area. Give it three corners that are not on a line{}.", or_else);
}

std::vector<Structure> shapes_of(StructureSpec& item, const Grid& grid) {
  std::vector<const Key*> given{&item.x, &item.polygon, &item.circle, &item.wall, &item.file};
  std::erase_if(given, [](const Key* key) { return !key->given(); });
  if (given.empty())
    item.refuse("has no shape. Give it one of polygon, circle, wall or file, or in a flume x.");
  if (given.size() > 1) {
    given[1]->refuse("conflicts with its {}. Begin each structure with a dash of its own.",
                     given[0]->name());
  }
  if (item.x.given()) return {band_or_wall(item, grid)};
  if (grid.is_flume()) {
    given[0]->refuse(
        "a flume has no room for it. Give `x: [lower, upper]`, or domain.y to make a basin.");
  }
  if (item.file.given()) return read_outline_file(item.file, &item.shape, grid);
  if (item.circle.given()) return {{.outlines = {circle_of(item.circle, grid)}}};
  if (item.polygon.given()) return {{.outlines = {polygon_of(item.polygon, grid)}}};
  const Outline line = line_of(item.wall, grid);
  if (line.size() < 2) item.wall.refuse("has no length. Give at least two different points.");
  return {{.outlines = {line}, .is_thin = true}};
}

std::vector<Structure> areas_of(AreaSpec& keys, const Grid& grid) {
  List<Numbers>& polygon = keys.polygon;
  OutlineFile& file = keys.file;
  const Key& shape = either<Key>(keys.x, either<Key>(polygon, file));
  if (&shape == &keys.x && (keys.x.given() || grid.is_flume()))
    return {{.outlines = {band_of(keys.x, grid)}}};
  if (grid.is_flume())
    shape.refuse(
        "a flume has no room for it. Give `x: [lower, upper]`, or domain.y to make a basin.");
  if (!file.given()) return {{.outlines = {polygon_of(polygon, grid)}}};
  std::vector<Structure> areas = read_outline_file(file, nullptr, grid);
  for (const Structure& area : areas) {
    for (const Outline& ring : area.outlines) check_reach(file.section, ring, grid);
  }
  return areas;
}

Area area_within(std::vector<Structure> areas) {
  return [areas = std::move(areas)](Point at) {
    return std::ranges::any_of(areas, [&](const Structure& area) { return is_inside(area, at); });
  };
}

void add_structures(Spec& spec, const Grid& grid, Obstacles& obstacles,
                    std::vector<std::size_t>& items) {
  std::size_t corners = 0;
  for (std::size_t n = 0; n < spec.structures.items().size(); ++n) {
    StructureSpec& item = spec.structures.items()[n];
    if (item.crest.given()) continue;
    for (const Structure& drawn : shapes_of(item, grid)) {
      for (const Outline& outline : drawn.outlines) {
        check_reach(item, outline, grid);
        corners += outline.size();
      }
      if (corners > limits::corners) {
        item.refuse("takes the structures past the limit of {} corners. Simplify their outlines.",
                    limits::corners);
      }
      for (Structure& structure : fitted_to_sides(drawn, grid)) {
        structure.reflection = reflection_of(item, drawn);
        obstacles.structures.push_back(std::move(structure));
      }
    }
    items.resize(obstacles.structures.size(), n);
  }
}

}  // namespace undula::input
