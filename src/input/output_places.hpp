// The places at which outputs are taken. Each is refused if it lies outside the domain.
#pragma once

#include <string_view>
#include <vector>

#include "input/entry.hpp"
#include "reading/read_case.hpp"

namespace undula::input {

/// A list of [x, y], or a map from names to them. Messages call one a `noun`.
std::vector<Gauge> read_gauges(const Entry& places, const Grid& grid, std::string_view noun);

/// Those in `output.gauges.file`.
std::vector<Gauge> read_gauge_file(const Entry& root, const Grid& grid);

/// As `read_gauges`, with a z.
std::vector<Gauge> read_flow_points(const Entry& places, const Model& model);

/// The nodes within the ranges `x` and `y`, which default to the domain's.
Patch read_region(const Entry& region, const Grid& grid);

/// Warns of places on land, in a structure or on a thin wall, and of flow beside an absorbing one.
void advise_on_dry_places(const Entry& output, const Model& model, const OutputPlan& plan);

/// Warns if the flow is wanted so near a paddle that the stencils cross its wall.
void advise_on_paddles(const Entry& output, const Model& model, const OutputPlan& plan);

}  // namespace undula::input
