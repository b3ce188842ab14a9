// Beds in NetCDF, classic or HDF5, as GEBCO, GMT, GDAL and ocean models write them.
#include <algorithm>
#include <cmath>

#include "formats/cells.hpp"
#include "formats/netcdf_file.hpp"
#include "input/gis/place_columns.hpp"
#include "input/survey/bed_file.hpp"

namespace undula::input {
namespace {

const Words usual_names = {"elevation", "z", "depth", "topo", "band1", "bathymetry", "bathy", "h"};

bool is_one_of(const Words& names, const std::string& name) {
  return std::ranges::count(names, lower_case(name)) > 0;
}

/// Those of more than one value.
std::vector<Dimension> long_dimensions(const NetcdfFile& data, int variable) {
  std::vector<Dimension> all = data.dimensions(variable);
  std::erase_if(all, [](const Dimension& one) { return one.size == 1; });
  return all;
}

/// 'x' or 'y' if the variable holds such coordinates, and else 0.
char axis_of(const NetcdfFile& data, const std::string& name) {
  const int id = data.variable(name);
  const std::string said =
      lower_case(fmt::format("{} {}", data.text(id, "units"), data.text(id, "standard_name")));
  const std::string stem = name.substr(0, name.find('_'));
  const std::string axis = data.text(id, "axis");
  if (axis == "X" || holds(said, "_east") || holds(said, "projection_x")) return 'x';
  if (axis == "Y" || holds(said, "_north") || holds(said, "projection_y")) return 'y';
  return is_one_of(x_names, stem) ? 'x' : is_one_of(y_names, stem) ? 'y' : 0;
}

std::string choose_variable(const Entry& entry, const NetcdfFile& data) {
  const std::vector<std::string> all = data.variable_names();
  Words maps;
  Words usual;
  for (const std::string& name : all) {
    if (data.rank(name) != 2 || holds(name, "bnds") || holds(name, "bounds")) continue;
    maps.push_back(name);
    if (is_one_of(usual_names, name)) usual.push_back(name);
  }
  if (maps.size() == 1 || usual.size() == 1)
    entry.set_default(maps.size() == 1 ? maps[0] : usual[0]);
  if (maps.empty()) data.refuse("has no variable of two dimensions. Save the bed as a grid.");
  if (!entry.given() || std::ranges::count(maps, entry.text()) == 0) {
    entry.refuse("must name the file's grid that holds the bed: {}.", listed(maps, "or"));
  }
  return entry.text();
}

/// The names of the variables that hold x and y: those of every value if it lists such, as a turned
/// or curved grid does, and else those of its dimensions.
std::array<std::string, 2> find_coordinates(const NetcdfFile& data, int variable) {
  const std::vector<Dimension> axes = long_dimensions(data, variable);
  const bool has_axes = data.rank(axes[0].name) == 1 && data.rank(axes[1].name) == 1;
  const std::array<char, 2> roles = {has_axes ? axis_of(data, axes[0].name) : '\0',
                                     has_axes ? axis_of(data, axes[1].name) : '\0'};
  const bool are_the_maps =
      has_axes && !data.text(data.variable(axes[0].name), "standard_name").empty();
  std::array<std::string, 2> listed_ones;
  const std::string attribute = data.text(variable, "coordinates");
  for (const std::string_view word : cells_of(attribute, ' ')) {
    const std::string name(word);
    const char role = data.rank(name) == 2 ? axis_of(data, name) : '\0';
    if (role != 0) listed_ones[role - 'x'] = name;
  }
  if (!are_the_maps && !listed_ones[0].empty() && !listed_ones[1].empty()) return listed_ones;
  if (!has_axes) {
    data.refuse(
        fmt::format("has no coordinates for its dimensions {} and {}. Add variables of "
                    "those names.",
                    axes[0].name, axes[1].name));
  }
  if (roles[0] == 'x' || roles[1] == 'y') return {axes[0].name, axes[1].name};
  return {axes[1].name, axes[0].name};
}

std::string read_direction(const NetcdfFile& data, int variable, const std::string& name) {
  std::string positive = lower_case(data.text(variable, "positive"));
  if (positive == "up" || positive == "down") return positive;
  const std::string standard = direction_in_name(data.text(variable, "standard_name"));
  return standard.empty() ? direction_in_name(name) : standard;
}

/// Empty if there is none. One that is named in a way that cannot be read gives that name, so that
/// it is refused.
std::string read_grid_mapping(const NetcdfFile& data, int variable) {
  const std::string name = data.text(variable, "grid_mapping");
  if (data.rank(name) < 0) return {};
  for (const char* attribute : {"crs_wkt", "spatial_ref", "epsg_code", "esri_pe_string"}) {
    std::string text = data.text(data.variable(name), attribute);
    if (!text.empty()) return text;
  }
  std::string kind = data.text(data.variable(name), "grid_mapping_name");
  return kind == "latitude_longitude" ? "" : kind;
}

std::vector<double> read_coordinates(const NetcdfFile& data, const std::string& name) {
  std::vector<double> values = data.all_values(data.variable(name));
  if (std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) return values;
  data.refuse(name + " has missing values. Give every coordinate.");
}

}  // namespace

BedFile read_netcdf_bed(const Entry& section, InputFile file) {
  const NetcdfFile data(std::move(file), "Save the bed as a grid with coordinates.");
  const std::string name = choose_variable(section["variable"], data);
  const int variable = data.variable(name);
  const auto [x, y] = find_coordinates(data, variable);
  BedFile bed;
  bed.format = "NetCDF variable " + name;
  bed.x = read_coordinates(data, x);
  bed.y = read_coordinates(data, y);
  bed.values = data.all_values(variable);
  const Dimension slowest = long_dimensions(data, variable)[0];
  if (data.rank(x) == 2) {
    bed.kind = BedFile::Kind::soundings;
    for (const std::string& one : {x, y}) {
      if (long_dimensions(data, data.variable(one)) == long_dimensions(data, variable)) continue;
      data.refuse(
          fmt::format("{} and {} differ in their dimensions. Give them the same.", one, name));
    }
  } else if (bed.x.size() * bed.y.size() != bed.values.size()) {
    data.refuse(fmt::format("{} and {} do not fit the dimensions of {}.", x, y, name));
  } else if (slowest.name == x) {
    bed.values = transposed(bed.values, slowest.size);
  }
  bed.positive = read_direction(data, variable, name);
  bed.units = data.text(variable, "units");
  bed.crs = read_grid_mapping(data, variable);
  const std::string x_units = data.text(data.variable(x), "units");
  if (x_units.starts_with("deg") || names_longitude(x)) {
    if (bed.crs.empty()) bed.crs = "EPSG:4326";
  } else {
    bed.xy_units = x_units;
  }
  return bed;
}

}  // namespace undula::input
