#include "setup/common_choices.hpp"

#include "setup/steps.hpp"

namespace undula {
namespace {

/// Stretches that meet, and have nearly the same spacing, become one with the finer.
input::AxisChoice finest_of(std::span<const CommonChoices> members, int axis) {
  constexpr double nearly_the_same = 1.15;
  input::AxisChoice finest{HUGE_VAL, {}};
  std::vector<Refinement> wanted;
  for (const CommonChoices& member : members) {
    if (!member.axes) continue;
    finest.far = std::min(finest.far, member.axes->at(axis).far);
    std::ranges::copy(member.axes->at(axis).stretches, std::back_inserter(wanted));
  }
  std::ranges::sort(wanted, {}, [](const Refinement& stretch) {
    return std::tuple(stretch.spacing, stretch.from, -stretch.to);
  });
  for (const Refinement& stretch : wanted) {
    const auto serves = [&](const Refinement& kept) {
      const bool covers = kept.from <= stretch.from && stretch.to <= kept.to;
      const bool meets = kept.from <= stretch.to && stretch.from <= kept.to;
      return covers || (meets && stretch.spacing < nearly_the_same * kept.spacing);
    };
    if (stretch.spacing >= finest.far) break;
    const auto kept = std::ranges::find_if(finest.stretches, serves);
    if (kept == finest.stretches.end()) {
      finest.stretches.push_back(stretch);
    } else {
      *kept = {std::min(kept->from, stretch.from), std::max(kept->to, stretch.to), kept->spacing};
    }
  }
  return finest;
}

}  // namespace

CommonChoices serving_all(std::span<const CommonChoices> members) {
  CommonChoices all = members.front();
  for (const CommonChoices& member : members) {
    all.levels = std::max(all.levels, member.levels, [](Levels a, Levels b) {
      return std::pair(a.nz, a.stretch) < std::pair(b.nz, b.stretch);
    });
    all.wall_depths.resize(std::max(all.wall_depths.size(), member.wall_depths.size()));
    for (std::size_t n = 0; n < member.wall_depths.size(); ++n) {
      all.wall_depths[n] = std::max(all.wall_depths[n], member.wall_depths[n]);
    }
    all.columns = std::max(all.columns, member.columns);
  }
  if (all.axes) all.axes = {finest_of(members, 0), finest_of(members, 1)};
  return all;
}

namespace input {

std::vector<double> chosen_wall_depths(CoastSpec& keys) {
  const auto chosen = [](Number& key) { return key.has_value() && !key.given() ? key() : 0; };
  std::vector<double> depths{chosen(keys.min_depth)};
  for (RegionSpec& region : keys.regions.items()) depths.push_back(chosen(region.min_depth));
  return depths;
}

void adopt(const CommonChoices& common, Spec& spec) {
  // A stretch is chosen for its number of levels.
  if (spec.grid.nz.or_choose(common.levels.nz) == common.levels.nz)
    spec.grid.stretch.or_choose(common.levels.stretch);
  CoastSpec& coast = spec.coast;
  const auto take = [&](Number& key, std::size_t n) {
    if (n < common.wall_depths.size() && common.wall_depths[n] > 0)
      key.or_choose(common.wall_depths[n]);
  };
  if (coast.reflection.given() || coast.long_wave_reflection.given()) take(coast.min_depth, 0);
  // Regions take the whole coast's depth if the case gives that.
  if (coast.min_depth.given()) return;
  std::size_t n = 0;
  for (RegionSpec& region : coast.regions.items()) take(region.min_depth, ++n);
}

}  // namespace input
}  // namespace undula
