// Warnings of zones that will not make or absorb the waves well.
#include "advice/advice.hpp"
#include "base/numbers.hpp"
#include "model/incident.hpp"
#include "model/resolution.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {
namespace {

/// The least width of a zone, in wavelengths.
constexpr double narrowest = 0.9;
/// Waves nearer than this to the line of a zone run along it, and no sensible width helps.
constexpr double grazing = 10 * degree;
/// Waves nearer than this to the normal need no more than `narrowest`.
constexpr double square_on = 20 * degree;

/// The wavelengths of absorption zone that send back 5% of a wave at this angle to its normal: a
/// fit to the zone's linear equations, for 30 to 77 degrees and kh from 0.5 to 3. The zone's rate
/// is set for long waves, and is the more abrupt for a wave the slower its energy travels.
double wavelengths_to_absorb(double angle, double kh) {
  const double slowness = 1 / group_speed(std::min(kh, two_pi), 1, 1);
  return (1.9 / std::cos(angle) - 1.05) * std::pow(slowness / 1.67, 0.27);
}

/// What is wrong with a zone's width, and the width in metres that mends it. That is 0 if all is
/// well.
struct Shortfall {
  std::string what;
  double width = 0;
};

Shortfall shortfall_in_length(const Model& model, Side side) {
  const Zone zone = model.site->zone(side);
  const double length = longest_wave_along(model, side);
  if (zone.width >= narrowest * length) return {};
  return {fmt::format("this zone is only {:.2g} of a wavelength of {:.3g} m wide, so it will {}",
                      zone.width / length, length,
                      zone.type == Zone::Type::generation
                          ? "make waves of the wrong height and reflect those that return"
                          : "reflect the waves"),
          rounded_up(2 * length)};
}

Shortfall shortfall_on_current(const Model& model, Side side) {
  const double needed = width_against_current(model);
  if (model.site->zone(side).width >= 0.7 * needed) return {};
  return {
      "the current all but blocks the waves, so a zone this narrow will turn part of them into "
      "shorter ones, and their height will be wrong",
      rounded_up(needed)};
}

/// The direction in radians of a train's energy, which a current turns.
double course_of(const WaveSource& train, const Model& model) {
  if (model.sea.current.length() == 0) return train.direction;
  const double speed = group_speed(train.wave.wavenumber, train.wave.depth, model.site->gravity);
  return std::atan2(speed * std::sin(train.direction) + model.sea.current.y,
                    speed * std::cos(train.direction) + model.sea.current.x);
}

bool runs_along(const WaveSource& train, const Model& model, Side side) {
  return std::abs(inward_part(course_of(train, model), side)) < std::sin(grazing);
}

Shortfall shortfall_in_angle(const Model& model, Side side, const WaveSource& train) {
  const double outward = -inward_part(course_of(train, model), side);
  if (outward < 0 || runs_along(train, model, side)) return {};
  const DepthSummary bed = depth_along(*model.site, side);
  const double length = length_at_depth(train.wave, bed.mean, model.site->gravity);
  // Snell's law holds where the contours follow the side.
  const bool is_level = bed.greatest - bed.least < 0.1 * bed.mean;
  const double sine =
      std::sqrt(1 - outward * outward) * (is_level ? length / train.wave.length() : 1);
  if (sine >= 1) return {};  // Deeper water turns the waves back before they arrive.
  const double angle = std::asin(sine);
  const double needed = wavelengths_to_absorb(angle, two_pi * bed.mean / length) * length;
  if (angle < square_on || model.site->zone(side).width >= needed) return {};
  return {fmt::format("waves of {:.3g} s meet this zone at {:.0f} degrees from its normal, so over "
                      "about 5% of their height will come back",
                      train.local_period(), angle / degree),
          rounded_up(std::max(1.1 * needed, 2 * length))};
}

/// A zone's worst shortfall: the one that asks for the greatest width.
Shortfall shortfall_of(const Model& model, Side side) {
  const Zone::Type type = model.site->zone(side).type;
  if (type == Zone::Type::none) return {};
  std::vector all{shortfall_in_length(model, side), shortfall_on_current(model, side)};
  // Only on a current is a zone not matched to every angle.
  const bool is_plain = type == Zone::Type::absorption && model.sea.current.length() > 0;
  for (const WaveSource& train : model.sea.sources) {
    if (is_plain) all.push_back(shortfall_in_angle(model, side, train));
  }
  return std::ranges::max(all, {}, &Shortfall::width);
}

/// Zones that do not fit are refused, so the advice to widen them must make room too.
std::string room_for_zones(const Model& model, Side one) {
  const auto [lower, upper] = ends_x(one) ? std::pair(west, east) : std::pair(south, north);
  double total = 0;
  for (const Side side : {lower, upper}) {
    total += std::max(shortfall_of(model, side).width, model.site->zone(side).width_inside());
  }
  const double length = axis_across(model.site->grid, lower).length();
  if (total < length) return {};
  const double open_water =
      length - model.site->zone(lower).width_inside() - model.site->zone(upper).width_inside();
  return fmt::format(", and lengthen domain.{} to {:g} m to make room", lower == west ? 'x' : 'y',
                     rounded_up(total + open_water, 3));
}

void warn_of_waves_along(Review& review, Side side) {
  const Model& model = review.model;
  if (model.site->zone(side).type != Zone::Type::absorption || holds_incident(model, side)) return;
  const auto train = std::ranges::find_if(
      model.sea.sources, [&](const WaveSource& one) { return runs_along(one, model, side); });
  if (train == model.sea.sources.end()) return;
  review.warn(
      key_of_side(side),
      "waves of {:.3g} s run along this absorption zone, which will drain and bend them. Make the "
      "side `open`, which absorbs all but the waves themselves, or a `wall`.",
      train->local_period());
}

void warn_of_bed_under(Review& review, Side side) {
  const Zone zone = review.site.zone(side);
  if (zone.type != Zone::Type::generation || IncidentAlong::of(review.model, side)) return;
  const DepthSummary bed = depth_along(review.site, side, zone.is_flattened ? 0 : zone.width);
  if (!zone.is_flattened) {
    if (bed.greatest - bed.least <= 0.05 * bed.mean) return;
    return review.warn(key_of_side(side),
                       "the depth under this generation zone varies from {:.4g} to {:.4g} m, but "
                       "its waves are those of a flat bed. Level the bed there to within 5%, "
                       "narrow the zone, or add `flatten: true`.",
                       bed.least, bed.greatest);
  }
  for (const WaveSource& train : review.model.sea.sources) {
    if (std::abs(train.wave.depth - bed.mean) <= 0.05 * bed.mean) continue;
    return review.warn(key_of_side(side) + ".flatten",
                       "levels the bed to {:.4g} m, but some waves are those of {:.4g} m. Give "
                       "every train the same `depth`.",
                       bed.mean, train.wave.depth);
  }
}

}  // namespace

void advise_on_zones(Review& review) {
  if (!review.uses_waves() && !review.site.has_side<Paddle>()) return;
  for (const Side side : all_sides) {
    warn_of_bed_under(review, side);
    warn_of_waves_along(review, side);
    const auto [what, width] = shortfall_of(review.model, side);
    if (width == 0) continue;
    review.warn(key_of_side(side), "{}. Give it a width of {:g} m{}.", what, width,
                room_for_zones(review.model, side));
  }
}

}  // namespace undula::input
