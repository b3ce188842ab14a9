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

Boundary read_side(const Entry& side, std::string_view default_type) {
  const std::string_view type = type_of(side.or_default(default_type));
  if (!side.is_map()) side.wrap(Value::Shape::map, "type");
  if (type != "generation" && side["flatten"].given()) {
    side["flatten"].refuse("belongs to a generation zone. Remove it.");
  }
  if (type == "generation" || type == "absorption") {
    return Zone{.type = type == "generation" ? Zone::Type::generation : Zone::Type::absorption,
                .strength = read_strength(side["strength"])};
  }
  for (const char* key : {"width", "strength"}) {
    if (!side[key].given()) continue;
    side[key].refuse(
        "a {} side has no {}. Remove it, or make the side a generation or absorption zone.", type,
        key);
  }
  if (type == "paddle") return Paddle{};
  return type == "periodic" ? Boundary(Periodic{}) : Wall{};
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

double read_width(const Entry& entry, const Model& model, Side side) {
  if (model.sea.sources.empty() && model.site->zone(side).type == Zone::Type::generation) {
    entry.refuse("is a generation zone, but the case has no waves. Add a `waves` section.");
  }
  const Entry width_entry = entry["width"];
  const bool given = width_entry.given();
  if (model.sea.sources.empty() && !given) {
    width_entry.refuse(
        "is missing, and there are no waves to choose it from. Give it in metres: about twice the "
        "length of the waves to absorb.");
  }
  const Axis& axis = axis_across(model.site->grid, side);
  const double for_current = std::min(width_against_current(model), 0.3 * axis.length());
  const double width =
      width_entry.or_default(std::max(2 * longest_wave_along(model, side), for_current)).positive();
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

void warn_of_uneven_bed(const Entry& entry, const Model& model, Side side) {
  if (entry["flatten"].or_default("false").word() == "true") return;
  const DepthSummary bed = depth_along(model, side, model.site->zone(side).width);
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

double longest_wave_along(const Model& model, Side side) {
  const double depth = depth_along(model, side).mean;
  double longest = 0;
  for (const WaveSource& train : model.sea.sources) {
    longest = std::max(longest, length_at_depth(train.wave, depth, model.site->gravity));
  }
  return longest;
}

std::array<Boundary, 4> read_sides(const Entry& root, Grid& grid) {
  std::array<Boundary, 4> sides;
  const auto read_axis = [&](Axis& axis, Side lower, Side upper) {
    axis.periodic = is_periodic(side_entry(root, lower), side_entry(root, upper));
    for (const Side side : {lower, upper}) {
      sides[side] = read_side(side_entry(root, side), axis.periodic ? "periodic" : "wall");
    }
  };
  read_axis(grid.x, west, east);
  if (!grid.is_flume()) read_axis(grid.y, south, north);
  for (const Side side : {south, north}) {
    if (const Entry entry = side_entry(root, side); grid.is_flume() && entry.given()) {
      entry.refuse("a flume has no such side. Remove it, or give domain.y to make a basin.");
    }
  }
  return sides;
}

void read_zone_widths(const Entry& root, Draft& model) {
  for (const Side side : {west, east, south, north}) {
    if (model.site->zone(side).type == Zone::Type::none) continue;
    Zone& zone = std::get<Zone>(model.site->sides[side]);
    const Entry entry = side_entry(root, side);
    zone.width = read_width(entry, model, side);
    if (zone.type == Zone::Type::generation) warn_of_uneven_bed(entry, model, side);
  }
  for (const auto& [lower, upper] : {std::pair(west, east), std::pair(south, north)}) {
    const double length = axis_across(model.site->grid, lower).length();
    if (model.site->zone(lower).width + model.site->zone(upper).width <= length * (1 + rounding))
      continue;
    side_entry(root, upper)["width"].refuse(
        "this zone of {:g} m overlaps the {} zone of {:g} m in a domain of {:g} m. Give narrower "
        "widths, or enlarge the domain.",
        model.site->zone(upper).width, side_names[lower], model.site->zone(lower).width, length);
  }
}

}  // namespace undula::input
