// Warnings of a train that does not suit its place, or the theory by which it is made.
#include "advice/advice.hpp"
#include "base/numbers.hpp"
#include "model/resolution.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {
namespace {

void warn_of_unsuited_depth(Review& review, const WaveSource& train) {
  const DepthSummary& bed = train.bed;
  const double depth = train.wave.depth;
  if (depth >= 0.95 * bed.least && depth <= 1.05 * bed.greatest) return;
  review.warn(review.key_of(train) + ".depth",
              "{:g} m is far from the mean depth of {:.4g} m {}, so the waves will not suit the "
              "bed. Leave it out to use that depth.",
              depth, bed.mean, train.side ? "along the generating side" : "in the domain");
}

void warn_if_never_made(Review& review, const WaveSource& train) {
  if (!review.uses_waves()) {
    review.warn(
        review.key_of(train),
        "nothing uses these waves. Make a side a generation zone, or add `initial: waves`.");
  } else if (train.side && !train.sea && inward_part(train.direction, *train.side) < 1e-9) {
    review.warn(review.key_of(train) + (train.is_nautical ? ".from" : ".direction"),
                "these waves do not head into the domain from any generation zone. Turn them, or "
                "generate them on another side.");
  }
}

/// How many metres a solitary wave's crest starts beyond the middle of a side, along its direction.
double start_beyond(const Grid& grid, const WaveSource& train, Side side) {
  const auto middle = [side](const Axis& axis, Side lower, Side upper) {
    return side == lower ? axis.lower : side == upper ? axis.upper : (axis.lower + axis.upper) / 2;
  };
  const Point from{middle(grid.x, west, east), middle(grid.y, south, north)};
  return (train.position - from).dot({std::cos(train.direction), std::sin(train.direction)});
}

/// The part of a solitary wave that is inside at t = 0 comes from the initial state, and the rest
/// from a generating side. With one of them missing, it must all be on the other's side.
void warn_if_cut(Review& review, const WaveSource& train) {
  if (train.side.has_value() == review.model.sea.starts_with_seas) return;
  const std::string key = review.key_of(train) + ".position";
  const double length = train.wave.length();
  if (train.side) {
    const double inside = start_beyond(review.grid, train, *train.side) + length / 2;
    if (inside <= 0) return;
    return review.warn(key,
                       "part of this solitary wave has entered by t = 0, and will be missing. Move "
                       "it back by {:g} m, or add `initial: waves`.",
                       rounded_up(inside));
  }
  for (const Side side : all_sides) {
    const double inward = inward_part(train.direction, side);
    const double inside = std::copysign(1, inward) * start_beyond(review.grid, train, side);
    if (std::abs(inward) < 0.9 || inside >= length / 2) continue;
    review.warn(key,
                "the end of the domain cuts this solitary wave, which is {:.3g} m long. Move it "
                "{:g} m further in.",
                length, rounded_up(length / 2 - inside));
  }
}

void warn_of_second_order(Review& review, const WaveSource& train, const Sea& sea) {
  const double k = wavenumber_of(omega_below(sea, 0.5), sea.depth, sea.gravity);
  const double share = second_harmonic_share(k, train.largest_height() / 2, sea.depth);
  if (sea.has_bound_waves()) {
    if (sea.bound.share > 0.8) return;
    return review.warn(
        review.key_of(train),
        "these waves are too high for second-order theory in {:.3g} m of water, so {:.0f}% of its "
        "bound waves are made, which leaves the fewest free ones. For the full sea, generate it in "
        "deeper water.",
        sea.depth, 100 * sea.bound.share);
  }
  if (train.bound_omega == 0 || train.has_free_harmonics || share <= largest_second_harmonic)
    return;
  review.warn(review.key_of(train) + ".order",
              "these waves are too high for second-order theory in {:.3g} m of water: their second "
              "harmonic is {:.0f}% of the first. Generate them in deeper water, or use 1.",
              sea.depth, 100 * share);
}

void warn_of_long_stroke(Review& review, const WaveSource& motion) {
  const SteadyWave& wave = motion.wave;
  const double highest = highest_height(wave.length(), wave.depth);
  if (wave.height <= highest) return;
  review.warn(
      review.key_of(motion) + ".file",
      "by linear theory this motion makes waves of {:.3g} m, and the highest possible of "
      "{:.3g} s in {:.3g} m of water is {:.3g} m. They will break at the paddle, and arrive "
      "lower. Check `units` and the times, or shorten the stroke.",
      wave.height, wave.period(), wave.depth, highest);
}

}  // namespace

void advise_on_trains(Review& review) {
  for (const WaveSource& train : review.model.sea.sources) {
    if (train.type == "paddle") {
      warn_of_long_stroke(review, train);
      continue;
    }
    warn_of_unsuited_depth(review, train);
    warn_if_never_made(review, train);
    if (train.kind == WaveSource::Kind::solitary) warn_if_cut(review, train);
    if (train.sea) warn_of_second_order(review, train, review.model.sea.seas[*train.sea]);
  }
}

}  // namespace undula::input
