// The section `boundaries`: the kind of each side, and the widths and the beds of zones.
#include "base/numbers.hpp"
#include "model/incident.hpp"
#include "model/resolution.hpp"
#include "setup/steps.hpp"

namespace undula::input {
namespace {

constexpr double width_slack = 1e-9;
constexpr std::pair<Side, Side> opposites[] = {{west, east}, {south, north}};

Paddle paddle_of(SideSpec& keys) {
  Paddle paddle;
  const bool replays = keys.file.given();
  if (replays && keys.order.given()) {
    keys.order.refuse("a measured motion is replayed as it is. Remove `order`, or the `file`.");
  }
  // A run that was stored without these keys had a plain paddle of first order.
  const bool is_plain = replays || keys.type.stored() != nullptr;
  paddle.absorbs = keys.absorb.or_choose(is_plain ? "false" : "true") == "true";
  if (!replays) paddle.order = static_cast<int>(keys.order.or_choose(is_plain ? 1 : 2));
  if (!replays || !paddle.absorbs) return paddle;
  keys.absorb.refuse(
      "a paddle that replays a measured motion cannot absorb. Remove `absorb`, or give the case "
      "`waves` in the place of the `file`.");
}

Boundary boundary_of(SideSpec& keys) {
  const std::string_view type = keys.type();
  if (type == "wall") return Wall{{keys.reflection(), keys.long_wave_reflection()}};
  if (type == "periodic") return Periodic{};
  if (type == "paddle") return paddle_of(keys);
  if (type == "open") return Zone{.type = Zone::Type::open, .strength = keys.strength()};
  return Zone{.type = type == "generation" ? Zone::Type::generation : Zone::Type::absorption,
              .strength = keys.strength()};
}

/// A side that is left out is periodic if the opposite one is.
void choose_type(SideSpec& side, SideSpec& opposite) {
  const bool must_wrap = opposite.given() && opposite.type() == "periodic";
  side.type.or_choose(must_wrap ? "periodic" : side.rules().usual);
  if (!must_wrap || side.type() == "periodic") return;
  side.refuse("cannot be {} while {} is periodic. Make both periodic, or neither.", side.type(),
              opposite.name());
}

double width_of(SideSpec& keys, const Model& model, Side side) {
  Number& key = keys.width;
  // Another release may derive the default otherwise, so a resumed run keeps its own.
  if (keys.type.stored() != nullptr && keys.type.stored()->text == keys.type()) key.keep_stored();
  if (model.sea.sources.empty() && keys.type() == "generation") {
    keys.refuse("is a generation zone, but the case has no waves. Add a `waves` section.");
  }
  if (model.sea.sources.empty() && !key.has_value()) {
    key.refuse(
        "is missing, and there are no waves to choose it from. Give it in metres: about twice the "
        "length of the waves to absorb.");
  }
  const char* origin = key.has_value() ? "" : " (two wavelengths, the default)";
  const Axis& axis = axis_across(model.site->grid, side);
  const double for_current = std::min(width_against_current(model), 0.3 * axis.length());
  const double width = key.or_choose(std::max(2 * longest_wave_along(model, side), for_current));
  const double least = 2 * axis.spacing(is_lower(side) ? 0 : axis.n - 1);
  if (width < least * (1 - width_slack)) {
    key.refuse("{:g} m{} is narrower than two cells. Give at least {:g} m, or refine the grid.",
               width, origin, rounded_up(least, 6));
  }
  if (width <= axis.length() * (1 + width_slack)) return width;
  key.refuse(
      "{:g} m{} is wider than the domain's {:g} m. Zones lie inside the domain: narrow the zone or "
      "enlarge the domain.",
      width, origin, axis.length());
}

/// The bed becomes level in the outer half of the zone, which does 15/16 of its work, and blends
/// into the true bed over the inner half.
void flatten(Site& site, Side side, double level_depth) {
  const Axis& axis = axis_across(site.grid, side);
  for_each_node(site.grid, [&](int i, int j) {
    const int node = ends_x(side) ? i : j;
    const double from_wall = is_lower(side) ? axis.way(0, node) : axis.way(node, axis.n - 1);
    const double s = std::clamp(2 * (1 - from_wall / site.zone(side).width), 0.0, 1.0);
    double& depth = site.depth[site.grid.index(i, j)];
    if (depth > 0) depth = std::lerp(depth, level_depth, s * s * (3 - 2 * s));
  });
}

}  // namespace

void set_sides(BoundariesSpec& keys, Site& site) {
  for (const auto& [lower, upper] : opposites) {
    if (lower == south && site.grid.is_flume()) break;
    choose_type(keys[lower], keys[upper]);
    choose_type(keys[upper], keys[lower]);
    (ends_x(lower) ? site.grid.x : site.grid.y).periodic = keys[lower].type() == "periodic";
    for (const Side side : {lower, upper}) site.sides[side] = boundary_of(keys[side]);
  }
  for (const Side side : {south, north}) {
    if (!site.grid.is_flume() || !keys[side].given()) continue;
    keys[side].refuse("a flume has no such side. Remove it, or give domain.y to make a basin.");
  }
}

void open_lateral_sides(BoundariesSpec& keys, const SeaState& sea, Site& site) {
  for (const WaveSource& source : sea.sources) {
    if (site.grid.is_flume() || !is_oblique(source) || !site.zone(*source.side).generates())
      continue;
    for (const Side side : ends_of(*source.side)) {
      SideSpec& own = keys[side];
      // A resumed run keeps the walls that an earlier release gave it.
      if (own.given() || own.type() != "wall" || own.type.stored() != nullptr) continue;
      own.type.set_text("open");
      site.sides[side] = boundary_of(own);
    }
  }
}

void size_zones(BoundariesSpec& keys, const Model& model, Site& site) {
  for (const Side side : all_sides) {
    Zone* zone = std::get_if<Zone>(&site.sides[side]);
    if (zone == nullptr) continue;
    if (zone->type == Zone::Type::open) {
      size_layer(keys[side], model, side, *zone);
      continue;
    }
    zone->width = width_of(keys[side], model, side);
    zone->is_flattened = zone->type == Zone::Type::generation && keys[side].flatten();
  }
  for (const auto& [lower, upper] : opposites) {
    const double length = axis_across(site.grid, lower).length();
    if (site.zone(lower).width_inside() + site.zone(upper).width_inside() <=
        length * (1 + width_slack))
      continue;
    keys[upper].width.refuse(
        "this zone of {:g} m overlaps the {} zone of {:g} m in a domain of {:g} m. Give narrower "
        "widths, or enlarge the domain.",
        site.zone(upper).width, side_names[lower], site.zone(lower).width, length);
  }
}

void flatten_zones(const SeaState& sea, Site& site) {
  for (const Side side : all_sides) {
    if (!site.zone(side).is_flattened) continue;
    const auto inward = [&](const WaveSource& train) { return inward_part(train.direction, side); };
    flatten(site, side, std::ranges::max_element(sea.sources, {}, inward)->wave.depth);
  }
}

}  // namespace undula::input
