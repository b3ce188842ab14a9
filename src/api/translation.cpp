#include "api/translation.hpp"

#include <iostream>

#include "store/result.hpp"

namespace undula_api {
namespace {

undula::ArraySource on_grid(const undula_v1::Case::Array& array) {
  if (!array) return {};
  return [&array](const undula::Grid& grid) { return array(nodes_of(grid.x), nodes_of(grid.y)); };
}

}  // namespace

std::vector<double> nodes_of(const undula::Axis& axis) {
  std::vector<double> nodes(axis.n);
  for (int i = 0; i < axis.n; ++i) nodes[i] = axis.node(i);
  return nodes;
}

undula_v1::Placement placement_of(const undula::Grid& grid, const undula::GridSetting& setting) {
  return {.origin = grid.frame.origin(),
          .rotation = grid.frame.rotation(),
          .crs = setting.crs_wkt,
          .periodic = {grid.x.periodic, grid.y.periodic},
          .water_level = setting.water_level,
          .is_provisional = setting.is_provisional};
}

undula::CaseSource source_of(const undula_v1::Case& setup) {
  if (setup.file.empty() && setup.text.empty()) {
    throw undula::InputError("the case has neither a file nor a text. Give one");
  }
  undula::Arrays arrays{on_grid(setup.depth), on_grid(setup.eta), on_grid(setup.phi)};
  if (setup.place) {
    arrays.place = [&setup](const undula::Grid& grid, const undula::GridSetting& setting) {
      setup.place(placement_of(grid, setting));
    };
  }
  return {.file = setup.file.empty() ? "<case>" : setup.file,
          .text = setup.text.empty() ? std::nullopt : std::optional(setup.text),
          .overrides = setup.overrides,
          .arrays = arrays};
}

void warn(const undula_v1::Options& options, const std::string& warning) {
  if (options.warn) return options.warn(warning);
  std::cerr << "warning: " + warning + '\n';
}

}  // namespace undula_api

std::string undula_v1::version() {
  return std::string(undula::program_version());
}
