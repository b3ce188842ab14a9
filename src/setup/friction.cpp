// The section `friction`: the bed's roughness at every node.
#include "grid/bed.hpp"
#include "setup/survey/survey.hpp"

namespace undula::input {
namespace {

/// The key's values at every column. Those of a file are NaN in gaps that are not filled.
std::vector<double> values_of(RoughnessSpec& key, bool is_manning, const Grid& grid) {
  if (!key.is_map())
    return sample(key, along_grid(suited_to(grid, key, key.expression()), grid), grid);
  const bool fills = key.gaps.given();
  if (fills && key.gaps() != "fill") key.gaps.refuse("can only be `fill` for a roughness.");
  std::vector<double> values = values_from_survey(key, !is_manning, grid);
  if (std::ranges::all_of(values, is_nan)) {
    key.file.refuse("has no value in the domain, which reaches from {} to {}. Check its places.",
                    position_of(grid, 0), position_of(grid, grid.columns() - 1));
  }
  if (fills) fill_gaps(grid, values);
  return values;
}

/// Sets `Site::roughness` as the keys give it, within an area. Returns whether that holds a node.
bool lay_roughness(RoughnessKeys& keys, const Area& holds, Site& site) {
  const Grid& grid = site.grid;
  RoughnessSpec& key = either(keys.roughness, keys.manning);
  if (!key.given()) key.refuse("is missing. Give {}, or `manning`.", key.meaning());
  const bool is_manning = &key == &keys.manning;
  const std::vector<double> values = values_of(key, is_manning, grid);
  bool is_used = false;
  for_each_node(grid, [&](int i, int j) {
    const std::size_t column = grid.index(i, j);
    if (!site.is_wet(column) || !holds(node_at(grid, i, j))) return;
    const double value = values[column];
    if (std::isnan(value)) {
      key.gaps.refuse(
          "is missing, and the file has no value at {}. Give `gaps: fill` to interpolate, or use "
          "the file only in one of the `regions`.",
          position_of(grid, column));
    }
    if (value < 0 || value > (is_manning ? 1 : 20)) {
      key.refuse(
          "is {:g} at {}. Give {}.", value, position_of(grid, column),
          is_manning ? "0 to 1; a sandy bed has about 0.02" : "0 to 20 m; sand has about 0.001");
    }
    site.roughness[column] = !is_manning ? value : value > 0 ? -value : NAN;
    is_used = true;
  });
  return is_used;
}

}  // namespace

void set_roughness(FrictionSpec& keys, Site& site) {
  const std::vector<double> of_mounds = site.roughness;
  site.roughness.assign(site.grid.columns(), site.surf_roughness);
  if (keys.bed.roughness.given() || keys.bed.manning.given() || keys.regions.items().empty()) {
    lay_roughness(
        keys.bed, [](Point) { return true; }, site);
  }
  for (std::size_t column = 0; column < of_mounds.size(); ++column) {
    if (std::isfinite(of_mounds[column])) site.roughness[column] = of_mounds[column];
  }
  for (FrictionRegionSpec& region : keys.regions.items()) {
    if (lay_roughness(region.bed, area_within(areas_of(region, site.grid)), site)) continue;
    region.warn("holds no node of the grid, and has no effect. Move or widen it.");
  }
}

}  // namespace undula::input
