// The section `output.loads`: the bodies and the piles on which loads are found.
#include <set>

#include "model/faces.hpp"
#include "setup/steps.hpp"
#include "walls/sites.hpp"

namespace undula::input {
namespace {

LoadedBody structures_named(Spec& spec, Text& key, const Grid& grid) {
  LoadedBody body{key()};
  Words known{"west", "east", "south", "north"};
  for (StructureSpec& item : spec.structures.items()) {
    if (!item.name.given()) continue;
    known.push_back(item.name());
    if (item.name() != key()) continue;
    if (item.crest.given() && (item.slope() > 0 || item.porosity() > 0)) {
      key.refuse(
          "{} is a mound with a slope or pores, and loads are found on solid, upright walls. Take "
          "its pressures from output.kinematics.",
          in_quotes(key()));
    }
    const double crest =
        item.crest.given() ? item.crest() - spec.bathymetry.water_level() : HUGE_VAL;
    if (!body.parts.empty() && crest != body.crest)
      key.refuse("the structures {} differ in their `crest`. Give each its own name.",
                 in_quotes(key()));
    body.crest = crest;
    std::ranges::copy(shapes_of(item, grid), std::back_inserter(body.parts));
  }
  if (!body.parts.empty()) return body;
  key.refuse("{} is no structure or side. Give a structure that `name`, or use one of: {}.",
             in_quotes(key()), fmt::join(known, ", "));
}

/// A structure may take the name of a side.
LoadedBody body_of(Spec& spec, Text& key, const Site& site) {
  const auto is_it = [&](StructureSpec& item) { return item.name.given() && item.name() == key(); };
  for (const Side side : all_sides) {
    if (key() != spec.boundaries[side].name() ||
        std::ranges::any_of(spec.structures.items(), is_it))
      continue;
    const Axis& across = axis_across(site.grid, side);
    const bool is_wall = std::holds_alternative<Wall>(site.sides[side]) || site.paddle(side);
    if (is_wall && across.n > 1 && !across.periodic) return {key(), side};
    key.refuse("the {} side is no wall or paddle, so it takes no load. Leave it out.", key());
  }
  return structures_named(spec, key, site.grid);
}

Pile pile_of(PileSpec& keys, std::string name, const Site& site) {
  Gauge place{.name = std::move(name)};
  const Point at = point_of(keys.at, site.grid);
  place.x = at.x;
  place.y = at.y;
  if (const auto fault = bring_inside(place, site.grid, "pile")) keys.at.refuse("{}", *fault);
  if (footing_of(site.walls.get(), {place.x, place.y}) == Footing::dry) {
    keys.at.refuse(
        "lies in a structure, or behind a wall. Move the pile into the water, or name the "
        "structure under `bodies`.");
  }
  return {place.name,
          {place.x, place.y},
          keys.diameter(),
          keys.cm(),
          keys.cd(),
          keys.curling(),
          keys.acceleration() == "material"};
}

/// Beyond a fifth of a wavelength a pile scatters the waves, and Morison's force is too high.
void warn_if_wide(PileSpec& keys, const SeaState& sea) {
  const WaveSource* waves = sea.highest();
  if (waves == nullptr || keys.diameter() <= 0.2 * waves->wave.length()) return;
  keys.diameter.warn(
      "is over a fifth of the waves' length of {:.3g} m, so the pile would scatter them. Make it a "
      "`circle` among the structures, and name it under `bodies`.",
      waves->wave.length());
}

}  // namespace

void plan_loads(LoadsSpec& keys, const Model& model, OutputPlan& plan) {
  std::set<std::string> names;
  const auto take = [&](const Key& key, const std::string& name) {
    if (name.empty() || !names.insert(name).second)
      key.refuse("the name {} is empty or taken. Give each load its own.", in_quotes(name));
  };
  for (Text& key : keys.bodies.items()) {
    take(key, key());
    plan.bodies.push_back(body_of(keys.root(), key, *model.site));
    if (faces_of(plan.bodies.back(), *model.site).empty())
      key.refuse("no water in the domain touches {}. Check its place.", in_quotes(key()));
  }
  for (PileSpec& item : keys.piles.items()) {
    const std::string name =
        keys.piles.is_map() ? item.name() : std::to_string(plan.piles.size() + 1);
    take(item, name);
    plan.piles.push_back(pile_of(item, name, *model.site));
    warn_if_wide(item, model.sea);
  }
  if (names.empty()) keys.refuse("names nothing. Give `bodies` or `piles`.");
}

}  // namespace undula::input
