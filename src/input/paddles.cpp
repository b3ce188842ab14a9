// The sides that are paddles.
#include <algorithm>
#include <cmath>

#include "input/fields.hpp"
#include "input/sections.hpp"
#include "input/time_series.hpp"
#include "input/trains.hpp"
#include "waves/dispersion.hpp"
#include "waves/highest_wave.hpp"
#include "waves/record.hpp"
#include "waves/wavemaker.hpp"

namespace undula::input {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;
constexpr std::string_view file_keys = "file sha256 column time_column units quantity start offset";

void refuse_any_of(const Entry& side, std::string_view keys, std::string_view why) {
  for (const std::string_view key : split(keys, ' ')) {
    if (side[key].given()) side[key].refuse("{}", why);
  }
}

std::optional<double> read_hinge(const Entry& side, const DepthSummary& bed) {
  const Entry entry = side["hinge"];
  if (side["motion"].or_default(entry.given() ? "flap" : "piston").word() == "piston") {
    refuse_any_of(side, "hinge", "a piston has no hinge. Remove it, or use `motion: flap`.");
    return {};
  }
  const double hinge = entry.or_default(-bed.mean).number();
  if (hinge >= 0) {
    entry.refuse("cannot be {}. It is a z below still water: the bed is at {:.4g}.", hinge,
                 -bed.mean);
  }
  return hinge;
}

/// From a flap's angles to its motion at still water. A rate of turn is taken at small angles.
void turn_to_stroke(const Entry& side, double hinge, TimeSeries& motion) {
  const auto [least, most] = std::ranges::minmax(motion.values);
  if (!motion.is_velocity && std::max(least, -most) > 5 * degree) {
    side["offset"].refuse(
        "the flap never comes near the vertical. Give the reading at which it is upright.");
  }
  for (double& value : motion.values) {
    if (!motion.is_velocity && std::abs(value) > 1) {
      side["units"].refuse(
          "the flap leans {:.3g} degrees from the vertical. Check the units and `offset`.",
          value / degree);
    }
    value = -hinge * (motion.is_velocity ? value : std::tan(value));
  }
}

/// Outside the motion's span the paddle rests.
void replay(const TimeSeries& motion, Paddle& paddle) {
  const auto spline = std::make_shared<const Spline>(motion.times, motion.values);
  paddle.measured_velocity = [spline, is_velocity = motion.is_velocity](double t) {
    if (!spline->spans(t)) return 0.0;
    return is_velocity ? (*spline)(t) : spline->slope(t);
  };
  paddle.measured_position = [spline, is_velocity = motion.is_velocity,
                              first = motion.times.front(), last = motion.times.back()](double t) {
    const double within = std::clamp(t, first, last);
    return is_velocity ? spline->integral(within) : (*spline)(within);
  };
}

void warn_of_breaking(const Entry& side, const SteadyWave& wave) {
  const double highest = highest_height(wave.length(), wave.depth);
  if (wave.height <= highest) return;
  side["file"].warn(
      "by linear theory this motion makes waves of {:.3g} m, and the highest possible of {:.3g} s "
      "in {:.3g} m of water is {:.3g} m. "
      "They will break at the paddle, and arrive lower. Check `units` and the times, or shorten "
      "the stroke.",
      wave.height, wave.period(), wave.depth, highest);
}

/// The regular wave that stands for what linear theory expects of a measured motion.
WaveSource describe_motion(const Entry& entry, const TimeSeries& motion, Side side,
                           const Model& model) {
  const Paddle& paddle = *model.site->paddle(side);
  const double depth = depth_along(model, side).mean;
  EvenSamples velocity = motion.evenly();
  double fastest = 0;
  for (std::size_t i = 0; i < velocity.values.size(); ++i) {
    velocity.values[i] = paddle.measured_velocity(velocity.first + i * velocity.step);
    fastest = std::max(fastest, std::abs(velocity.values[i]));
  }
  if (fastest == 0) entry["column"].refuse("the paddle never moves. Name another column.");
  Sea sea{.components = fourier_components(velocity, velocity.last() - velocity.first)};
  const double before = figures_of(sea).hm0;
  for (Component& wave : sea.components) {
    const double k = wavenumber_of(wave.omega, depth, model.site->gravity);
    wave.amplitude *= paddle_transfer(paddle.hinge, k, depth) / wave.omega;
  }
  const double height = 2 * fastest * figures_of(sea).hm0 / before;
  if (!(height < 3 * depth)) {
    entry["units"].refuse(
        "this motion would make waves of about {:.3g} m in {:.3g} m of water. Check the units.",
        height, depth);
  }
  WaveSource source;
  source.type = "paddle";
  source.wave = linear_wave({.height = height,
                             .period = two_pi / omega_below(sea, 0.5),
                             .depth = depth,
                             .gravity = model.site->gravity});
  source.direction = std::array{0, 180, 90, -90}[side] * degree;
  source.short_omega = omega_below(sea, 0.95);
  source.note = fmt::format("estimated for the {} paddle, which replays t = {:.2f} to {:.2f} s",
                            entry.name(), motion.times.front(), motion.times.back());
  return source;
}

}  // namespace

std::vector<WaveSource> read_paddles(const Entry& root, Draft& model) {
  std::vector<WaveSource> measured;
  for (const Side side : {west, east, south, north}) {
    const Entry entry = side_entry(root, side);
    if (!entry.given()) continue;
    if (entry["type"].word() != "paddle") {
      for (const std::string_view keys : {std::string_view("motion hinge"), file_keys}) {
        refuse_any_of(entry, keys, "is for a paddle. Remove it, or use `type: paddle`.");
      }
      continue;
    }
    Paddle& paddle = std::get<Paddle>(model.site->sides[side]);
    paddle.hinge = read_hinge(entry, depth_along(model, side));
    if (entry["file"].given()) {
      TimeSeries motion = read_time_series(entry, true, paddle.hinge.has_value());
      if (paddle.hinge && motion.is_angle) turn_to_stroke(entry, *paddle.hinge, motion);
      replay(motion, paddle);
      measured.push_back(describe_motion(entry, motion, side, model));
      warn_of_breaking(entry, measured.back().wave);
      continue;
    }
    refuse_any_of(entry, file_keys, "is for a measured motion. Remove it, or give `file`.");
    if (train_entries(root).empty()) {
      entry.refuse("is a paddle with nothing to make. Add a `waves` section, or give it a `file`.");
    }
  }
  return measured;
}

void check_paddles_can_make_waves(const Entry& root, const Model& model) {
  if (model.sea.plane_waves.empty() || model.site->has_generation_zone()) {
    return;
  }
  for (const Side side : {west, east, south, north}) {
    if (!makes_waves(model, side)) continue;
    side_entry(root, side)
        .refuse(
            "a paddle moves by linear theory, and cannot make solitary waves or `order: 2`. Use "
            "`type: generation`, or give the paddle its motion in a `file`.");
  }
}

}  // namespace undula::input
