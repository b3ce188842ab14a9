// The section `boundaries`.
#include <algorithm>

#include "input/fields.hpp"
#include "input/resolution.hpp"
#include "input/rounding.hpp"
#include "input/sections.hpp"

namespace undula::input {
namespace {

constexpr double rounding = 1e-9;

/// Empty for a side that is not named.
std::string_view type_of(const Entry& side) {
  if (!side.given()) return {};
  return side.is_map() ? side["type"].word() : side.word();
}

double read_strength(const Entry& entry) {
  if (!entry.given()) return 1;
  const double strength = entry.number();
  if (strength >= 1 && strength <= 1e4) return strength;
  entry.refuse("cannot be {}. Give a value from 1 to 10000.", strength);
}

Zone read_side(const Entry& side, std::string_view default_type) {
  const std::string_view type = type_of(side.or_default(default_type));
  if (!side.is_map()) side.wrap(Value::Shape::map, "type");
  if (type != "generation" && side["flatten"].given()) {
    side["flatten"].refuse("belongs to a generation zone. Remove it.");
  }
  if (type == "generation" || type == "absorption") {
    return {.type = type == "generation" ? Zone::Type::generation : Zone::Type::absorption,
            .strength = read_strength(side["strength"])};
  }
  for (const char* key : {"width", "strength"}) {
    if (!side[key].given()) continue;
    side[key].refuse(
        "a {} side has no {}. Remove it, or make the side a generation or absorption zone.", type,
        key);
  }
  return {};
}

bool is_periodic(const Entry& lower, const Entry& upper) {
  if (type_of(lower) != "periodic" && type_of(upper) != "periodic") return false;
  for (const auto& [side, opposite] : {std::pair(lower, upper), std::pair(upper, lower)}) {
    if (side.given() && type_of(side) != "periodic") {
      side.refuse("cannot be {} while {} is periodic. Make both periodic, or neither.",
                  type_of(side), opposite.name());
    }
  }
  return true;
}

double read_width(const Entry& entry, const Problem& problem, Side side) {
  if (problem.sources.empty() && problem.zones[side].type == Zone::Type::generation) {
    entry.refuse("is a generation zone, but the case has no waves. Add a `waves` section.");
  }
  const Entry width_entry = entry["width"];
  const bool given = width_entry.given();
  if (problem.sources.empty() && !given) {
    width_entry.refuse(
        "is missing, and there are no waves to choose it from. Give it in metres: about twice the "
        "length of the waves to absorb.");
  }
  const Axis& axis = axis_across(problem.grid, side);
  const double for_current = std::min(width_against_current(problem), 0.3 * axis.length());
  const double width =
      width_entry.or_default(std::max(2 * longest_wave_along(problem, side), for_current))
          .positive();
  const char* origin = given ? "" : " (two wavelengths, the default)";
  if (width < 2 * axis.spacing() * (1 - rounding)) {
    width_entry.refuse(
        "{:g} m{} is narrower than two cells. Give at least {:g} m, or refine the grid.", width,
        origin, rounded_up(2 * axis.spacing(), 6));
  }
  if (width > axis.length() * (1 + rounding)) {
    width_entry.refuse(
        "{:g} m{} is wider than the domain's {:g} m. Zones lie inside the domain: narrow the zone "
        "or enlarge the domain.",
        width, origin, axis.length());
  }
  return width;
}

void warn_of_uneven_bed(const Entry& entry, const Problem& problem, Side side) {
  if (entry["flatten"].or_default("false").word() == "true") return;
  const DepthSummary bed = depth_along(problem, side, problem.zones[side].width);
  if (bed.greatest - bed.least <= 0.05 * bed.mean) return;
  entry.warn(
      "the depth under this generation zone varies from {:.4g} to {:.4g} m, but its waves are "
      "those of a flat bed. Level the bed there to within 5%, narrow the zone, or add `flatten: "
      "true`.",
      bed.least, bed.greatest);
}

}  // namespace

Entry side_entry(const Entry& root, Side side) {
  return root["boundaries"][side_names[side]];
}

double longest_wave_along(const Problem& problem, Side side) {
  const double depth = depth_along(problem, side).mean;
  double longest = 0;
  for (const WaveSource& train : problem.sources) {
    longest = std::max(longest, length_at_depth(train.wave, depth, problem.gravity));
  }
  return longest;
}

std::array<Zone, 4> read_sides(const Entry& root, Grid& grid) {
  std::array<Zone, 4> zones;
  const auto read_axis = [&](Axis& axis, Side lower, Side upper) {
    axis.periodic = is_periodic(side_entry(root, lower), side_entry(root, upper));
    for (const Side side : {lower, upper}) {
      zones[side] = read_side(side_entry(root, side), axis.periodic ? "periodic" : "wall");
    }
  };
  read_axis(grid.x, west, east);
  if (!grid.is_flume()) read_axis(grid.y, south, north);
  for (const Side side : {south, north}) {
    if (const Entry entry = side_entry(root, side); grid.is_flume() && entry.given()) {
      entry.refuse("a flume has no such side. Remove it, or give domain.y to make a basin.");
    }
  }
  return zones;
}

void read_zone_widths(const Entry& root, Problem& problem) {
  for (const Side side : {west, east, south, north}) {
    Zone& zone = problem.zones[side];
    if (zone.type == Zone::Type::none) continue;
    const Entry entry = side_entry(root, side);
    zone.width = read_width(entry, problem, side);
    if (zone.type == Zone::Type::generation) warn_of_uneven_bed(entry, problem, side);
  }
  for (const auto& [lower, upper] : {std::pair(west, east), std::pair(south, north)}) {
    const double length = axis_across(problem.grid, lower).length();
    if (problem.zones[lower].width + problem.zones[upper].width <= length * (1 + rounding))
      continue;
    side_entry(root, upper)["width"].refuse(
        "this zone of {:g} m overlaps the {} zone of {:g} m in a domain of {:g} m. Give narrower "
        "widths, or enlarge the domain.",
        problem.zones[upper].width, side_names[lower], problem.zones[lower].width, length);
  }
}

}  // namespace undula::input
