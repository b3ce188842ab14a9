#include "input/arrays.hpp"

#include <sha2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/limits.hpp"
#include "input/fields.hpp"
#include "input/gis/map.hpp"

namespace undula::input {
namespace {

std::string name_of(const std::vector<double>& values) {
  std::array<char, SHA256_DIGEST_STRING_LENGTH> digits{};
  SHA256Data(reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(double),
             digits.data());
  return fmt::format("array with sha256 {}", digits.data());
}

void check_source(const Entry& entry, const ArraySource& source) {
  if (is_array(entry) && !source) {
    entry.refuse(
        "is an array, which no case file holds. Pass it from Python or C++, or give an "
        "expression.");
  }
  if (source && !is_array(entry)) {
    entry.refuse("is passed as an array, but the case says otherwise. Write `array` for it.");
  }
}

double water_level(const Entry& root) {
  return root["bathymetry"]["water_level"].or_default(0).number();
}

void tell_place(const Entry& root, const Arrays& arrays, const Grid& grid, bool is_provisional) {
  if (!arrays.place) return;
  const std::optional<Crs> map = read_map_crs(root);
  arrays.place(grid, {map ? map->wkt : "", arrays.depth ? water_level(root) : 0, is_provisional});
}

std::vector<double> ask_for(const Entry& entry, const ArraySource& source, const Grid& grid) {
  std::vector<double> values = source(grid);
  if (values.size() != grid.columns()) {
    entry.refuse("has {} values. Give one for each of the grid's {} x {} nodes.", values.size(),
                 grid.x.n, grid.y.n);
  }
  for (std::size_t column = 0; column < values.size(); ++column) {
    // NaNs differ in their bits, and the hash must not.
    if (std::isnan(values[column])) values[column] = std::numeric_limits<double>::quiet_NaN();
    if (std::abs(values[column]) > limits::metres) {
      entry.refuse("is {:g} at {}, and the limit is {:g}. Check its units and its fill value.",
                   values[column], position_of(grid, column), limits::metres);
    }
  }
  return values;
}

std::vector<double> read_array(const Entry& entry, const ArraySource& source, const Grid& grid) {
  std::vector<double> values = ask_for(entry, source, grid);
  const std::string name = name_of(values);
  if (entry.text() != "array" && entry.text() != name) {
    entry.refuse("names another array than the {} that is passed. Pass that, or write `array`.",
                 name);
  }
  entry.erase();
  entry.set_default(name);
  return values;
}

std::vector<double> with_water_level(const Entry& root, std::vector<double> depth,
                                     const Grid& grid) {
  const Entry section = root["bathymetry"];
  const double level = water_level(root);
  for (std::size_t column = 0; column < depth.size(); ++column) {
    if (std::isnan(depth[column])) {
      section["depth"].refuse("is NaN or masked at {}. Fill the gaps; land has a negative depth.",
                              position_of(grid, column));
    }
    depth[column] += level;
  }
  if (std::ranges::max(depth) <= 0) {
    section["depth"].refuse("leaves no water. Depth is positive down, and must be so somewhere.");
  }
  return depth;
}

}  // namespace

bool is_array(const Entry& entry) {
  if (!entry.given() || entry.is_list() || entry.is_map()) return false;
  Value copy;  // Reading it as text would put a number in quotes.
  const std::string text = entry.copied_into(copy).text();
  return text == "array" || text.starts_with("array with sha256 ");
}

void check_arrays(const Entry& root, const Arrays& arrays) {
  check_source(root["bathymetry"]["depth"], arrays.depth);
  if (root["initial"].is_map() || arrays.eta || arrays.phi) {
    check_source(root["initial"]["eta"], arrays.eta);
    check_source(root["initial"]["phi"], arrays.phi);
  }
}

std::vector<double> provisional_depth(const Entry& root, const Arrays& arrays, const Grid& grid) {
  tell_place(root, arrays, grid, true);
  return with_water_level(root, ask_for(root["bathymetry"]["depth"], arrays.depth, grid), grid);
}

void read_arrays(const Entry& root, const Arrays& arrays, Draft& model) {
  const Grid& grid = model.site->grid;
  tell_place(root, arrays, grid, false);
  if (arrays.depth) {
    model.site->depth =
        with_water_level(root, read_array(root["bathymetry"]["depth"], arrays.depth, grid), grid);
  }
  if (arrays.eta) model.sea.initial_eta = read_array(root["initial"]["eta"], arrays.eta, grid);
  if (arrays.phi) model.sea.initial_phi = read_array(root["initial"]["phi"], arrays.phi, grid);
}

void fill_dry_columns(const Entry& entry, const Model& model, std::vector<double>& values) {
  for (std::size_t column = 0; column < values.size(); ++column) {
    if (!std::isnan(values[column])) continue;
    if (model.site->is_wet(column)) {
      entry.refuse("is NaN or masked at {}, which is in the water. Give it a value there.",
                   position_of(model.site->grid, column));
    }
    values[column] = 0;
  }
}

}  // namespace undula::input
