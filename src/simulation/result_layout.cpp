// Maps are placed in the forms that CF and GDAL read. Their x and y are the map's own, unless the
// grid is turned. Then they are along the grid, and each node's place is added.
#include <fmt/format.h>

#include "base/numbers.hpp"
#include "formats/gis.hpp"
#include "model/geometry.hpp"
#include "simulation/run.hpp"
#include "stepping/registry.hpp"

namespace undula {
namespace {

/// Sets land and the inside of structures to NaN, in any number of maps of the patch.
Fill dry_blanker(const Site& site, const Patch& patch) {
  if (!site.walls) return {};
  // Each run of dry nodes is its first and its length.
  const auto runs = std::make_shared<std::vector<std::pair<std::size_t, std::size_t>>>();
  std::size_t column = 0;
  for (int j = patch.j0; j < patch.j0 + patch.ny; ++j) {
    for (int i = patch.i0; i < patch.i0 + patch.nx; ++i, ++column) {
      if (site.is_wet(site.grid.index(i, j))) continue;
      const bool goes_on = !runs->empty() && runs->back().first + runs->back().second == column;
      if (!goes_on) runs->emplace_back(column, 0);
      ++runs->back().second;
    }
  }
  return [runs, columns = patch.columns()](std::span<double> maps) {
    for (std::size_t start = 0; start < maps.size(); start += columns) {
      for (const auto& [first, count] : *runs) {
        std::fill_n(&maps[start + first], count, NAN);
      }
    }
  };
}

Variable axis_variable(Quantity quantity, const Axis& axis, int first, int count, double origin) {
  const auto read = [=](std::span<double> room) {
    for (int i = 0; i < count; ++i) room[i] = axis.node(first + i) + origin;
  };
  return {quantity, {{quantity.name, static_cast<std::size_t>(count)}}, Storage::float64, read};
}

/// GDAL's transform counts from the corner of the first cell that is stored.
std::string geo_transform(const Grid& grid, const Patch& patch) {
  const double dx = grid.x.mean_spacing();
  const double dy = grid.y.mean_spacing();
  const auto [x, y] =
      grid.frame.to_map({grid.x.node(patch.i0) - dx / 2, grid.y.node(patch.j0) - dy / 2});
  const auto column = grid.frame.vector_to_map({dx, 0});
  const auto row = grid.frame.vector_to_map({0, dy});
  return fmt::format("{} {} {} {} {} {}", x, column[0], row[0], y, column[1], row[1]);
}

Variable crs_variable(const Site& site, const Patch& patch) {
  // GDAL reads the transform only beside a system.
  const std::string wkt =
      site.crs_wkt.empty()
          ? R"(LOCAL_CS["local",UNIT["metre",1],AXIS["Easting",EAST],AXIS["Northing",NORTH]])"
          : site.crs_wkt;
  Variable crs{{"crs", "coordinate system of the map"}, {}, Storage::int32, [](auto /*zero*/) {}};
  // CF's own words serve readers that know no WKT. A case with no system must not need GDAL.
  if (!site.crs_wkt.empty()) crs.attributes = formats::cf_mapping_of(site.crs_wkt);
  crs.attributes.insert(crs.attributes.end(), {{"crs_wkt", wkt}, {"spatial_ref", wkt}});
  if (site.grid.frame.is_turned() && site.grid.is_even()) {
    crs.attributes.push_back({"GeoTransform", geo_transform(site.grid, patch)});
  }
  return crs;
}

/// Each node's x on the map, or with `part` 1 its y.
Variable node_places(const Quantity& quantity, const Grid& grid, const Patch& patch, int part) {
  const auto read = [=](std::span<double> room) {
    auto next = room.begin();
    for (int j = patch.j0; j < patch.j0 + patch.ny; ++j) {
      for (int i = patch.i0; i < patch.i0 + patch.nx; ++i) *next++ = grid.on_map(i, j).at(part);
    }
  };
  return {quantity, dimensions_of(patch), Storage::float64, read};
}

std::vector<Variable> plan_variables(const Site& site, const Patch& patch) {
  const Grid& grid = site.grid;
  Quantity x = quantities::x;
  Quantity y = quantities::y;
  if (!grid.frame.is_turned()) {
    x.axis = "X";
    y.axis = "Y";
    return {axis_variable(x, grid.x, patch.i0, patch.nx, grid.frame.origin()[0]),
            axis_variable(y, grid.y, patch.j0, patch.ny, grid.frame.origin()[1])};
  }
  // With CF's names and axes, GDAL would take x and y for the map's and ignore the turn.
  return {axis_variable({"x", "x along the turned grid", "m"}, grid.x, patch.i0, patch.nx, 0),
          axis_variable({"y", "y along the turned grid", "m"}, grid.y, patch.j0, patch.ny, 0),
          node_places({"easting", "x on the map", "m", x.standard_name}, grid, patch, 0),
          node_places({"northing", "y on the map", "m", y.standard_name}, grid, patch, 1)};
}

void place_on_map(Group& group, const Site& site, const Patch& patch) {
  const bool is_turned = site.grid.frame.is_turned();
  const bool has_crs = is_turned || !site.crs_wkt.empty();
  const Fill blank = dry_blanker(site, patch);
  for (std::vector<Variable>* variables : {&group.constants, &group.series}) {
    for (Variable& variable : *variables) {
      if (variable.dimensions.size() < 2) continue;
      if (has_crs) variable.quantity.grid_mapping = "crs";
      if (is_turned) variable.quantity.coordinates = "easting northing";
      variable.blank = blank;
    }
  }
  std::vector<Variable> plan = plan_variables(site, patch);
  if (has_crs) plan.push_back(crs_variable(site, patch));
  group.constants.insert(group.constants.begin(), plan.begin(), plan.end());
}

/// The corners of all outlines follow one another, and `corners` says how many each has.
Group outline_group(const char* name, const Grid& grid, const std::vector<Outline>& outlines,
                    const char* dimension, const char* long_name) {
  std::vector<Point> corners;
  std::vector<double> counts;
  for (const Outline& outline : outlines) {
    corners.insert(corners.end(), outline.begin(), outline.end());
    counts.push_back(static_cast<double>(outline.size()));
  }
  Group group{name, place_variables(grid, "corner", corners)};
  group.constants.push_back(
      list_of({"corners", long_name, "1"}, dimension, counts, Storage::int32));
  return group;
}

Group shore_group(const Grid& grid, const Obstacles& obstacles) {
  Group group =
      outline_group("shore", grid, obstacles.shore, "ring", "number of corners of the ring");
  std::vector<double> reflections;
  for (const Outline& ring : obstacles.shore) {
    for (std::size_t n = 0; n < ring.size(); ++n) {
      const Point way = ring[(n + 1) % ring.size()] - ring[n];
      const Point behind =
          ring[n] + 0.5 * way + 1e-3 * grid.least_spacing() / way.length() * Point{-way.y, way.x};
      reflections.push_back(obstacles.shore_reflection.of_sea);
      for (const Structure& region : obstacles.shore_regions) {
        if (is_inside(region, behind)) reflections.back() = region.reflection.of_sea;
      }
    }
  }
  group.constants.push_back(list_of({"reflection", "reflection from this corner to the next", "1"},
                                    "corner", reflections));
  return group;
}

Group structures_group(const Grid& grid, const std::vector<Structure>& structures) {
  std::vector<Outline> outlines;
  std::vector<double> owners;
  std::vector<double> thin;
  std::vector<double> reflections;
  for (std::size_t n = 0; n < structures.size(); ++n) {
    outlines.insert(outlines.end(), structures[n].outlines.begin(), structures[n].outlines.end());
    owners.resize(outlines.size(), static_cast<double>(n));
    thin.resize(outlines.size(), structures[n].is_thin ? 1 : 0);
    reflections.resize(outlines.size(), structures[n].reflection.of_sea);
  }
  Group group = outline_group("structures", grid, outlines, "outline", "number of corners");
  group.constants.push_back(
      list_of({"structure", "index of the structure", "1"}, "outline", owners, Storage::int32));
  group.constants.push_back(
      list_of({"thin", "1 for a line, 0 for a ring", "1"}, "outline", thin, Storage::int32));
  group.constants.push_back(list_of({"reflection", "reflection", "1"}, "outline", reflections));
  return group;
}

Group seas_group(const Grid& grid, const SeaState& state, double start) {
  std::vector<double> trains(state.seas.size());
  for (std::size_t n = 0; n < state.sources.size(); ++n) {
    if (const auto sea = state.sources[n].sea) trains.at(*sea) = static_cast<double>(n);
  }
  std::vector<Point> origins;
  std::vector<double> counts;
  std::vector<double> ends;
  std::array<std::vector<double>, 4> waves;
  auto& [frequencies, amplitudes, phases, directions] = waves;
  for (const Sea& sea : state.seas) {
    origins.push_back({sea.x0, sea.y0});
    counts.push_back(static_cast<double>(sea.components.size()));
    ends.push_back(start + sea.end);
    for (const Component& wave : sea.components) {
      frequencies.push_back(sea.local_omega(wave) / two_pi);
      amplitudes.push_back(wave.amplitude);
      const double at_zero = std::remainder(wave.phase + sea.local_omega(wave) * start, two_pi);
      phases.push_back((start > 0 ? at_zero : wave.phase) / degree);
      directions.push_back(grid.frame.direction_to_map(std::atan2(wave.ky, wave.kx)) / degree);
    }
  }
  std::vector<Variable> places = place_variables(grid, "sea", origins);
  places[0].quantity.long_name = "x at which the phases hold";
  places[1].quantity.long_name = "y at which the phases hold";
  return {"seas",
          {list_of({"train", "index in the case's waves", "1"}, "sea", trains, Storage::int32),
           list_of({"components", "number of components", "1"}, "sea", counts, Storage::int32),
           places[0], places[1],
           list_of({"end", "time from which the water is still", "s"}, "sea", ends),
           list_of({"frequency", "frequency", "Hz"}, "component", frequencies),
           list_of({"amplitude", "amplitude", "m"}, "component", amplitudes),
           list_of({"phase", "phase", "degree"}, "component", phases),
           list_of({"direction", "direction of travel, anticlockwise from the map's x", "degree"},
                   "component", directions)}};
}

}  // namespace

ResultHeader header_of(const Model& model, const std::string& device) {
  return {model.title, model.resolved_yaml, device, model.warnings};
}

Group buffered(const Model& model, const Output& output) {
  const std::int64_t last = model.numerics.steps;
  const bool adds_first = output.includes_ends && !output.when.includes(0);
  const bool adds_last = output.includes_ends && last > 0 && !output.when.includes(last);
  Group group = output.group;
  group.expected_rows = output.when.count() + (adds_first ? 1 : 0) + (adds_last ? 1 : 0);
  // A whole map may be far larger than the first rank's own part of the grid.
  if (output.patch && model.site->grid.ranks > 1) group.buffers = 1;
  return group;
}

std::vector<Group> result_groups(const Registry& registry) {
  const Model& model = registry.model();
  const Site& site = model.site->domain();
  std::vector<Group> groups;
  for (const Output& output : registry.outputs()) {
    groups.push_back(buffered(model, output));
    if (!output.patch) continue;
    Patch patch = *output.patch;
    patch.i0 -= model.site->layers[west];
    patch.j0 -= model.site->layers[south];
    place_on_map(groups.back(), site, patch);
  }
  if (site.has_land() && !site.grid.is_flume()) {
    groups.push_back(shore_group(site.grid, site.walls->obstacles()));
  }
  if (site.walls && !site.walls->obstacles().structures.empty()) {
    groups.push_back(structures_group(site.grid, site.walls->obstacles().structures));
  }
  if (!model.sea.seas.empty())
    groups.push_back(seas_group(site.grid, model.sea, model.numerics.start_time));
  return groups;
}

}  // namespace undula
