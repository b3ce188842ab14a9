// Whether a case needs the scheme of the shallows.
#include "model/resolution.hpp"
#include "setup/steps.hpp"

namespace undula::input {
namespace {

/// Water this share of the waves' height deep does not flow.
constexpr double dry_share = 5e-5;

/// Whether the bed at rest would turn the scheme's order down anywhere, as (H1) has it: at a sharp
/// bend, or where the depth doubles within six cells.
bool is_rough(const Site& site) {
  const Grid& grid = site.grid;
  const auto excess = [&](int i, int j, int axis) {
    const auto depth = [&](int n) {
      return site.depth[column_at(grid, i + n * (1 - axis), j + n * axis)];
    };
    const auto is_joined = [&](int n) {
      return is_joined_behind(site, i + n * (1 - axis), j + n * axis, axis);
    };
    Extremes near;
    near.add(depth(0));
    for (int n = 1; n <= 3 && is_joined(n); ++n) near.add(depth(n));
    for (int n = 0; n > -3 && is_joined(n); --n) near.add(depth(n - 1));
    // A slope that only meets its mirror image in a side keeps the energy positive.
    const Axis& along = axis == 0 ? grid.x : grid.y;
    const int place = axis == 0 ? i : j;
    const bool is_inside = along.periodic || (place > 0 && place < along.n - 1);
    const double bend =
        is_inside && is_joined(0) && is_joined(1) ? depth(-1) - 2 * depth(0) + depth(1) : 0;
    const double spacing = along.spacing(place);
    return std::max(near.greatest - 2 * near.least, std::abs(bend) - 0.3 * spacing);
  };
  return highest_node(grid, [&](int i, int j, std::size_t) {
           return std::max(excess(i, j, 0), grid.is_flume() ? 0 : excess(i, j, 1));
         }).value > 0;
}

/// Whether waves may break because the water is shallow, or a trough come near the bed.
bool feels_the_bed(const Site& site, const SeaState& sea) {
  const double depth = least_depth(site);
  if (depth <= 0.5 * std::ranges::min(site.depth)) return true;
  if (!sea.initial_phi.empty() &&
      steepest_node(site, sea.initial_phi).value > 0.75 * std::sqrt(site.gravity * depth))
    return true;
  double height = 0;
  for (const WaveSource& source : sea.sources) {
    height =
        std::hypot(height, source.largest_height() * shoaling_to(source.wave, depth, site.gravity));
  }
  return std::max(height, height_of_motion(site, sea)) > 0.55 * depth;
}

}  // namespace

void set_shallows(Spec& spec, const SeaState& sea, Site& site) {
  FrictionSpec& friction = spec.friction;
  if (friction.is_map()) set_roughness(friction, site);
  const bool has_friction = !site.roughness.empty();
  if (!has_friction && !site.has_shore() && !feels_the_bed(site, sea) && !is_rough(site)) return;
  // A run that was stored without the key had no friction.
  if (!friction.has_value() && spec.stored() != nullptr && friction.stored() == nullptr)
    friction.set_text("false");
  if (friction.word() == "false") {
    site.surf_roughness = NAN;
    site.roughness.clear();
  }
  const double height = height_of_motion(site, sea);
  site.dry_depth = dry_share * (height > 0 ? height : std::ranges::max(site.depth) / 10);
}

}  // namespace undula::input
