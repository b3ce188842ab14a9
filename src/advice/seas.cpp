// Warnings of a sea that will not be the one that was asked for.
#include "advice/advice.hpp"
#include "base/numbers.hpp"
#include "model/resolution.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {
namespace {

/// Losing this share of the energy takes 2.5% off Hm0.
constexpr double notable = 0.05;

/// A group is judged by its crest, and any other sea by its energy.
ShareBy weight_for(const WaveSource& source) {
  return source.focus_time ? ShareBy::amplitude : ShareBy::energy;
}

const char* what_is_shared(const WaveSource& source) {
  return source.focus_time ? "this group's crest" : "this sea's energy";
}

/// The seconds that a component's energy takes from the inner edge of the zone that makes it to the
/// sea's position. Nothing if it heads into the domain from no side that makes waves.
std::optional<double> travel_time(const Component& wave, const Sea& sea, const Site& site) {
  const double k = std::hypot(wave.kx, wave.ky);
  const Point velocity =
      group_speed(k, sea.depth, sea.gravity) / k * Point{wave.kx, wave.ky} + sea.current;
  std::optional<double> shortest;
  for (const Side side : all_sides) {
    const double inward = inward_part(velocity, side);
    if (!makes_waves(site, side) || inward <= 1e-9 * velocity.length()) continue;
    const double way =
        distance_from(site.grid, side, {sea.x0, sea.y0}) - site.zone(side).width_inside();
    shortest = std::min(std::max(0.0, way) / inward, shortest.value_or(HUGE_VAL));
  }
  return shortest;
}

/// At order 6 the filter takes 0.4% a period from a wave of five points, and 4% from one of four.
void warn_of_short_waves(Review& review, const WaveSource& source, const Sea& sea) {
  const Grid& grid = review.grid;
  const int needed = grid.order == 2 ? 8 : 5;
  const double shallowest = std::min(sea.depth, shallowest_for(source.wave, review.site));
  const Coarseness coarseness(review.site);
  const double share = share_of(sea, weight_for(source), [&](const Component& wave) {
    const Point turn = coarseness.turn(wave.omega, shallowest);
    const double k = std::hypot(wave.kx, wave.ky);
    const double shoaled = std::max(std::abs(wave.kx) * turn.x, std::abs(wave.ky) * turn.y) / k;
    return shoaled > two_pi / needed ||
           !grid.carries(wave.kx, grid.is_flume() ? 0 : wave.ky, needed);
  });
  // In a record or a list every wave must be right, and not only the height of them all.
  const bool is_given = source.type == "record" || source.type == "components";
  const auto is_spared = [&](const Component& wave) { return wave.omega > source.short_omega; };
  if (share <= (is_given ? share_of(sea, ShareBy::energy, is_spared) : notable)) return;
  const double length = two_pi / wavenumber_of(source.short_omega, shallowest, sea.gravity);
  review.warn(review.key_of(source),
              "the grid cannot carry {:.3g}% of {}, which lies in waves of under {} points. Refine "
              "{} to {:g} m.",
              rounded_up(100 * share), what_is_shared(source), needed,
              grid.is_flume() ? "grid.dx" : "grid.dx and grid.dy", rounded_down(length / needed));
}

void warn_of_steepness(Review& review, const WaveSource& source) {
  const double highest = highest_height(source.wave.length(), source.wave.depth);
  if (source.largest_height() <= highest) return;
  review.warn(
      review.key_of(source),
      "these waves are too steep or high to exist without breaking: the largest will be about "
      "{:.3g} m high, and the highest possible of {:.3g} s in {:.3g} m of water is {:.3g} m. {} {} "
      "to under {:g} m.",
      source.largest_height(), source.local_period(), source.wave.depth, highest,
      review.model.numerics.breaking
          ? "They will break as they are made, and arrive lower. If that is not meant, lower"
          : "Set `breaking: true`, or lower",
      source.kind == WaveSource::Kind::random ? "Hm0" : "the crest", rounded_down(highest / 2));
}

void warn_of_waves_that_leave(Review& review, const WaveSource& source, const Sea& sea) {
  const auto leaves = [&](const Component& wave) { return !travel_time(wave, sea, review.site); };
  const double share = share_of(sea, weight_for(source), leaves);
  if (share <= notable) return;
  review.warn(review.key_of(source),
              "{:.0f}% of {} heads into the domain from no generation zone, and will be missing. "
              "Turn the waves, or generate them on the other sides that they come from too.",
              100 * share, what_is_shared(source));
}

void warn_of_repeats(Review& review, const WaveSource& source) {
  const double end = review.model.notes.end_time;
  if (end <= source.repeat * (1 + 1e-9)) return;
  review.warn(review.key_of(source) + ".repeat",
              "this sea repeats after {:g} s, within a run of {:g} s, so the rest adds nothing to "
              "its statistics. Raise it to {:g} s, which gives other waves.",
              source.repeat, end, rounded_up(end));
}

void warn_of_early_focus(Review& review, const WaveSource& source, const Sea& sea) {
  if (!source.focus_time || review.model.sea.starts_with_seas) return;
  const auto time = [&](const auto& wave) {
    return travel_time(wave, sea, review.site).value_or(0);
  };
  const double earliest = review.model.numerics.start_time + sea.ramp +
                          quantile_of(sea, ShareBy::amplitude, 1 - notable / 2, time);
  if (*source.focus_time >= earliest) return;
  review.warn(review.key_of(source) + ".time",
              "the group's short waves cannot reach the focus by {:g} s, so its crest will be too "
              "low. Focus at {:g} s or later, or add `initial: waves`.",
              *source.focus_time, rounded_up(std::max(earliest, source.wave.period())));
}

}  // namespace

void advise_on_seas(Review& review) {
  for (const WaveSource& source : review.model.sea.sources) {
    if (!source.sea || !review.uses_waves()) continue;
    const Sea& sea = review.model.sea.seas[*source.sea];
    warn_of_short_waves(review, source, sea);
    warn_of_steepness(review, source);
    if (!review.generates()) continue;
    warn_of_waves_that_leave(review, source, sea);
    warn_of_repeats(review, source);
    warn_of_early_focus(review, source, sea);
  }
}

}  // namespace undula::input
