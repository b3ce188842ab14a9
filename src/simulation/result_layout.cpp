#include "store/placement.hpp"

#include <fmt/format.h>

#include "simulation/grid_mapping.hpp"
#include "store/quantities.hpp"

namespace undula {
namespace {

using namespace quantities;
using netcdf::Storage;

// With CF's names and axes, GDAL would take these for the map's and ignore the turn.
constexpr Quantity turned_x{"x", "x along the turned grid", "m"};
constexpr Quantity turned_y{"y", "y along the turned grid", "m"};
constexpr Quantity easting{"easting", "x on the map", "m", x_axis.standard_name};
constexpr Quantity northing{"northing", "y on the map", "m", y_axis.standard_name};

bool has_mapping(const Model& setup) {
  return !setup.site->crs_wkt.empty() || setup.site->grid.frame.is_turned();
}

std::span<const Structure> structures_of(const Model& setup) {
  if (!setup.site->walls) return {};
  return setup.site->walls->obstacles().structures;
}

std::vector<double> shifted(std::vector<double> values, double by) {
  for (double& value : values) value += by;
  return values;
}

/// It counts from the corner of the first cell that is stored.
std::string geo_transform(const Grid& grid, const Patch& patch) {
  const double dx = grid.x.spacing();
  const double dy = grid.y.spacing();
  const auto [x, y] =
      grid.frame.to_map({grid.x.node(patch.i0) - dx / 2, grid.y.node(patch.j0) - dy / 2});
  const auto column = grid.frame.vector_to_map({dx, 0});
  const auto row = grid.frame.vector_to_map({0, dy});
  return fmt::format("{} {} {} {} {} {}", x, column[0], row[0], y, column[1], row[1]);
}

void add_mapping(hid_t group, const Model& setup, const Patch& patch) {
  constexpr std::array nothing{0.0};
  netcdf::add_variable(group, {"crs", "coordinate system of the map"}, Storage::int32, {}, nothing);
  const netcdf::Handle crs(H5Dopen2(group, "crs", H5P_DEFAULT));
  // GDAL reads the transform only beside a system.
  const char* wkt =
      setup.site->crs_wkt.empty()
          ? R"(LOCAL_CS["local",UNIT["metre",1],AXIS["Easting",EAST],AXIS["Northing",NORTH]])"
          : setup.site->crs_wkt.c_str();
  describe_projection(crs, setup.site->crs_wkt);
  netcdf::set_word(crs, "crs_wkt", wkt);
  netcdf::set_word(crs, "spatial_ref", wkt);
  if (!setup.site->grid.frame.is_turned()) return;
  netcdf::set_word(crs, "GeoTransform", geo_transform(setup.site->grid, patch).c_str());
}

void add_places(hid_t group, const Grid& grid, const Patch& patch, const PlanAxes& axes) {
  for (const int part : {0, 1}) {
    std::vector<double> values;
    for (int j = patch.j0; j < patch.j0 + patch.ny; ++j) {
      for (int i = patch.i0; i < patch.i0 + patch.nx; ++i)
        values.push_back(grid.on_map(i, j)[part]);
    }
    netcdf::add_variable(group, part == 0 ? easting : northing, Storage::float64,
                         {&axes.y, &axes.x}, values);
  }
}

}  // namespace

Patch whole_grid(const Model& setup) {
  return {0, 0, setup.site->grid.x.n, setup.site->grid.y.n};
}

PlanAxes add_plan_axes(hid_t group, const Model& setup, const Patch& patch) {
  const Grid& grid = setup.site->grid;
  const bool is_turned = grid.frame.is_turned();
  const auto [east, north] = is_turned ? MapFrame::Point{} : grid.frame.origin();
  PlanAxes axes{netcdf::add_coordinate(group, is_turned ? turned_x : x_axis,
                                       shifted(nodes(grid.x, patch.i0, patch.nx), east)),
                netcdf::add_coordinate(group, is_turned ? turned_y : y_axis,
                                       shifted(nodes(grid.y, patch.j0, patch.ny), north))};
  if (has_mapping(setup)) add_mapping(group, setup, patch);
  if (is_turned) add_places(group, grid, patch, axes);
  return axes;
}

std::size_t placement_bytes(const Model& setup, const Patch& patch) {
  const std::size_t places = setup.site->grid.frame.is_turned() ? patch.columns() : 0;
  return 2 * (setup.site->crs_wkt.size() + sizeof(double) * places);
}

Quantity placed(Quantity quantity, const Model& setup) {
  if (has_mapping(setup)) quantity.grid_mapping = "crs";
  if (setup.site->grid.frame.is_turned()) quantity.coordinates = "easting northing";
  return quantity;
}

void add_structures(hid_t file, const Model& setup) {
  const std::span<const Structure> structures = structures_of(setup);
  if (structures.empty()) return;
  std::array<std::vector<double>, 2> places;
  std::vector<double> counts;
  std::vector<double> owners;
  std::vector<double> thin;
  for (std::size_t n = 0; n < structures.size(); ++n) {
    for (const Outline& outline : structures[n].outlines) {
      counts.push_back(static_cast<double>(outline.size()));
      owners.push_back(static_cast<double>(n));
      thin.push_back(structures[n].is_thin ? 1 : 0);
      for (const Point point : outline) {
        const MapFrame::Point place = setup.site->grid.frame.to_map({point.x, point.y});
        for (const int part : {0, 1}) places[part].push_back(place[part]);
      }
    }
  }
  const netcdf::Handle group = netcdf::add_group(file, "structures");
  const auto corner = netcdf::add_dimension(group, "corner", places[0].size());
  const auto outline = netcdf::add_dimension(group, "outline", counts.size());
  netcdf::add_variable(group, {"x", "x", "m", x_axis.standard_name}, Storage::float64, {&corner},
                       places[0]);
  netcdf::add_variable(group, {"y", "y", "m", y_axis.standard_name}, Storage::float64, {&corner},
                       places[1]);
  netcdf::add_variable(group, {"corners", "number of corners", "1"}, Storage::int32, {&outline},
                       counts);
  netcdf::add_variable(group, {"structure", "index of the structure", "1"}, Storage::int32,
                       {&outline}, owners);
  netcdf::add_variable(group, {"thin", "1 for a line, 0 for a ring", "1"}, Storage::int32,
                       {&outline}, thin);
}

std::size_t structure_bytes(const Model& setup) {
  std::size_t values = 0;
  for (const Structure& structure : structures_of(setup)) {
    for (const Outline& outline : structure.outlines) values += 2 * outline.size() + 3;
  }
  return sizeof(double) * values;
}

std::vector<Gauge> on_map(std::vector<Gauge> sites, const Model& setup) {
  for (Gauge& site : sites) {
    const auto [x, y] = setup.site->grid.frame.to_map({site.x, site.y});
    site.x = x;
    site.y = y;
  }
  return sites;
}

}  // namespace undula
