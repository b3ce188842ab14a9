// Warnings of a sea that will not be the one that was asked for.
#include <algorithm>
#include <cmath>

#include "input/fields.hpp"
#include "input/resolution.hpp"
#include "input/rounding.hpp"
#include "input/sections.hpp"
#include "input/trains.hpp"
#include "waves/dispersion.hpp"
#include "waves/highest_wave.hpp"

namespace undula::input {
namespace {

constexpr std::array sides = {west, east, south, north};
/// Losing this share of the energy takes 2.5% off Hm0.
constexpr double notable = 0.05;

const char* what_is_shared(const WaveSource& source) {
  return weight_for(source) == Weight::energy ? "this sea's energy" : "this group's crest";
}

/// Of a component's energy, over the bed.
Point velocity_of(const Component& wave, const Sea& sea) {
  const double k = std::hypot(wave.kx, wave.ky);
  return group_speed(k, sea.depth, sea.gravity) / k * Point{wave.kx, wave.ky} + sea.current;
}

double direction_of(const Component& wave, const Sea& sea) {
  const Point velocity = velocity_of(wave, sea);
  return std::atan2(velocity.y, velocity.x);
}

/// At order 6 the filter takes 0.4% a period from a wave of five points, and 4% from one of four.
void warn_of_short_waves(const Entry& train, const WaveSource& source, const Model& model) {
  const Grid& grid = model.site->grid;
  const Sea& sea = model.sea.seas[*source.sea];
  const int needed = grid.order == 2 ? 8 : 5;
  const double shallowest = std::min(sea.depth, shallowest_for(source.wave, model));
  const auto is_short = [&](const Component& wave) {
    const double shoaled =
        wavenumber_of(wave.omega, shallowest, sea.gravity) / std::hypot(wave.kx, wave.ky);
    const double per_cell =
        std::max(std::abs(wave.kx) * grid.x.spacing(), std::abs(wave.ky) * grid.y.spacing());
    return shoaled * per_cell * needed > 2 * std::numbers::pi;
  };
  const double share = share_of(sea, weight_for(source), is_short);
  // Of a record or a list every wave must be right, and not only the height of them all.
  const bool is_given = source.type == "record" || source.type == "components";
  const auto is_spared = [&](const Component& wave) { return wave.omega > source.short_omega; };
  if (share <= (is_given ? share_of(sea, Weight::energy, is_spared) : notable)) return;
  const double length =
      2 * std::numbers::pi / wavenumber_of(source.short_omega, shallowest, sea.gravity);
  train.warn(
      "the grid cannot carry {:.3g}% of {}, which lies in waves of under {} points. Refine {} to "
      "{:g} m.",
      rounded_up(100 * share), what_is_shared(source), needed,
      grid.is_flume() ? "grid.dx" : "grid.dx and grid.dy", rounded_down(length / needed));
}

void warn_of_waves_that_leave(const Entry& train, const WaveSource& source, const Model& model) {
  const Sea& sea = model.sea.seas[*source.sea];
  const double share = share_of(sea, weight_for(source), [&](const Component& wave) {
    return std::ranges::none_of(sides, [&](Side side) {
      return makes_waves(model, side) && inward_part(direction_of(wave, sea), side) > 1e-9;
    });
  });
  if (share <= notable) return;
  train.warn(
      "{:.0f}% of {} heads into the domain from no generation zone, and will be missing. Turn the "
      "waves, or generate them on the other sides that they come from too.",
      100 * share, what_is_shared(source));
}

void warn_of_repeats(const Entry& train, const WaveSource& source, double duration) {
  if (duration <= source.repeat * (1 + 1e-9)) return;
  train["repeat"].warn(
      "this sea repeats after {:g} s, within a run of {:g} s, so the rest adds nothing to its "
      "statistics. Raise it to {:g} s, which gives other waves.",
      source.repeat, duration, rounded_up(duration));
}

/// How long a component takes from the inner edge of the zone that makes it to the sea's position.
double travel_time(const Component& wave, const Sea& sea, const Model& model) {
  std::optional<double> shortest;
  for (const Side side : sides) {
    const double inward = inward_part(direction_of(wave, sea), side);
    if (!makes_waves(model, side) || inward < 1e-9) continue;
    const Axis& axis = axis_across(model.site->grid, side);
    const double at = side == west || side == east ? sea.x0 : sea.y0;
    const double from_wall = side == west || side == south ? at - axis.lower : axis.upper - at;
    const double path = std::max(0.0, from_wall - model.site->zone(side).width) / inward;
    shortest = std::min(path, shortest.value_or(path));
  }
  return shortest.value_or(0) / velocity_of(wave, sea).length();
}

void warn_of_early_focus(const Entry& train, const WaveSource& source, const Model& model) {
  const Sea& sea = model.sea.seas[*source.sea];
  const double travel = quantile_of(sea, Weight::amplitude, 1 - notable / 2, [&](const auto& wave) {
    return travel_time(wave, sea, model);
  });
  const double earliest = sea.ramp + travel;
  if (*source.focus_time >= earliest) return;
  train["time"].warn(
      "the group's short waves cannot reach the focus by {:g} s, so its crest will be too low. "
      "Focus at {:g} s or later, or add `initial: waves`.",
      *source.focus_time, rounded_up(std::max(earliest, source.wave.period())));
}

void warn_of_steepness(const Entry& train, const WaveSource& source, bool can_break) {
  const double highest = highest_height(source.wave.length(), source.wave.depth);
  if (source.largest_height() <= highest) return;
  const bool is_random = source.kind == WaveSource::Kind::random;
  train.warn(
      "these waves are too steep or high to exist without breaking: the largest will be about "
      "{:.3g} m high, and the highest possible of {:.3g} s in {:.3g} m of water is {:.3g} m. {} "
      "{} to under {:g} m.",
      source.largest_height(), source.local_period(), source.wave.depth, highest,
      can_break ? "They will break as they are made, and arrive lower. If that is not meant, lower"
                : "Set `breaking: true`, or lower",
      is_random ? "Hm0" : "the crest", rounded_down(highest / 2));
}

}  // namespace

void advise_on_seas(const Entry& root, const Model& model) {
  if (!uses_waves(root, model)) return;
  const bool generates =
      std::ranges::any_of(sides, [&](Side side) { return makes_waves(model, side); });
  const std::vector<Entry> trains = train_entries(root);
  for (std::size_t i = 0; i < trains.size(); ++i) {
    const WaveSource& source = model.sea.sources[i];
    if (!source.sea) continue;
    warn_of_short_waves(trains[i], source, model);
    warn_of_steepness(trains[i], source, model.numerics.breaking);
    if (!generates) continue;
    warn_of_waves_that_leave(trains[i], source, model);
    warn_of_repeats(trains[i], source, root["time"]["end"].number());
    if (source.focus_time && !model.sea.starts_with_seas) {
      warn_of_early_focus(trains[i], source, model);
    }
  }
}

}  // namespace undula::input
