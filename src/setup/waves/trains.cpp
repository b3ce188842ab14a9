// What all trains share: their direction, position and depth, and the shift of their periods, which
// are given at a fixed point, by a current.
#include "setup/waves/trains.hpp"

#include "setup/steps.hpp"

namespace undula::input {
namespace {

constexpr double rounding = 1e-9;

TrainBuilder open_train(TrainSpec& keys, const Grid& grid, double north) {
  const std::string_view type = keys.type_name();
  if (type == "record") return open_record(keys);
  if (type == "spectrum") return open_spectrum(keys, grid, north);
  if (type == "components") return open_components(keys);
  if (type == "random") return add_random_sea;
  if (type == "focused") return add_focused_group;
  return type == "solitary" ? add_solitary_wave : add_regular_wave;
}

/// A train's direction in radians on the grid.
double direction_of(TrainSpec& keys, const Grid& grid, double north) {
  const double turn = grid.frame.rotation() / degree;
  Number& key = either(keys.direction, keys.from);
  const bool is_nautical = &key == &keys.from;
  const double degrees = (is_nautical ? 270 - key() - north : key.or_choose(turn)) - turn;
  const double off_axis = std::abs(std::remainder(degrees, 180));
  if (!grid.is_flume() || off_axis <= rounding) return std::remainder(degrees, 360) * degree;
  const std::string remedy = fmt::format(
      "Use {:.12g} or {:.12g}, or give domain.y to make a basin.",
      is_nautical ? 270 - north - turn : turn, is_nautical ? 90 - north - turn : 180 + turn);
  // A flume's bearing may be read off the map's grid, or rounded, and still leave no doubt of the
  // end.
  constexpr double slack = 0.5;
  if (!is_nautical || north == 0 || off_axis > std::min(std::abs(north), 45.0) + slack) {
    key.refuse("waves in a flume go along x. {}", remedy);
  }
  if (off_axis > slack) {
    key.warn(
        "counts from true north, so it is {:.1f} degrees off the flume, along which the waves go. "
        "{}",
        off_axis, remedy);
  }
  return std::abs(std::remainder(degrees, 360)) < 90 ? 0 : 180 * degree;
}

Point position_of_train(Numbers& key, const Grid& grid) {
  const auto [east, north] = grid.frame.origin();
  if (!key.has_value()) {
    key.set(grid.frame.is_identity() ? std::vector{0.0} : std::vector{east, north});
  }
  const std::vector<double> at = key({1, 2, grid.is_flume() ? "[x]" : "[x, y]"});
  if (at.size() == 1 && !grid.is_flume()) key.set({at[0], north});
  return point_on_grid(key, at, grid);
}

/// The generating side through which waves enter most squarely. An open one counts only if they
/// enter through no other.
std::optional<Side> generating_side(const Site& site, double direction) {
  const auto merit = [&](Side side) {
    const double inward = inward_part(direction, side);
    return inward + (inward > rounding && site.zone(side).type != Zone::Type::open ? 1 : 0);
  };
  std::optional<Side> best;
  for (const Side side : all_sides) {
    const bool is_idle =
        site.zone(side).type == Zone::Type::open && inward_part(direction, side) <= rounding;
    if (!makes_waves(site, side) || is_idle) continue;
    if (!best || merit(side) > merit(*best) + rounding) best = side;
  }
  return best;
}

WaveSource add_train(Spec& spec, Train train, const TrainBuilder& build) {
  TrainSpec& keys = train.keys;
  train.direction = direction_of(keys, train.grid, spec.domain.north());
  train.side = generating_side(train.site, train.direction);
  train.position = position_of_train(keys.position, train.grid);
  const Site& site = train.site;
  const DepthSummary bed = train.side ? depth_along(site, *train.side) : depth_overall(site);
  train.depth = keys.depth.or_choose(bed.mean);
  train.drift = train.state.current.dot({std::cos(train.direction), std::sin(train.direction)});
  train.at_start = spec.initial.word() == "waves";
  WaveSource source = build(train);
  source.type = keys.type();
  source.drift = train.drift;
  source.position = train.position;
  source.side = train.side;
  source.bed = bed;
  source.place = located(keys.place(), keys.path(), "");
  source.is_nautical = keys.from.given();
  return source;
}

/// Shares of a sea that a current blocks. Losing the greater takes 2.5% off Hm0.
constexpr double worth_a_warning = 1e-4;
constexpr double most_blocked = 0.05;

std::string what_passes(const Train& train) {
  const double period = blocking_period(train.drift, train.depth, train.gravity);
  if (!std::isfinite(period)) return "No wave gets up it in water this shallow";
  return fmt::format("Only periods over {:g} s get up it", rounded_up(period, 3));
}

}  // namespace

Point Train::reach() const {
  const auto along = [](const Axis& axis, double from) {
    return std::max(std::abs(axis.lower - from), std::abs(axis.upper - from));
  };
  return {along(grid.x, position.x), along(grid.y, position.y)};
}

double Train::turned_by_start(double omega) const {
  return std::remainder(omega * keys.root().time.start(), two_pi);
}

WaveMakers open_waves(Spec& spec, const Grid& grid) {
  WaveMakers makers;
  for (const Side side : all_sides) makers.motions[side] = open_paddle(spec, side);
  for (TrainSpec& keys : spec.waves.items()) {
    makers.trains.push_back(open_train(keys, grid, spec.domain.north()));
  }
  return makers;
}

void add_waves(Spec& spec, const WaveMakers& makers, Site& site, SeaState& state) {
  std::vector<WaveSource> replayed;
  for (const Side side : all_sides) {
    if (!site.paddle(side)) continue;
    const auto source = set_paddle(spec.boundaries[side], makers.motions[side], side, site);
    if (source) replayed.push_back(*source);
  }
  for (std::size_t n = 0; n < makers.trains.size(); ++n) {
    state.sources.push_back(
        add_train(spec, {spec.waves.items()[n], site, state}, makers.trains[n]));
  }
  state.sources.insert(state.sources.end(), replayed.begin(), replayed.end());
}

double omega_on_current(const Key& blamed, double omega, const Train& train) {
  const auto k = wavenumber_on_current(omega, train.drift, train.depth, train.gravity);
  if (k) return omega - *k * train.drift;
  blamed.refuse(
      "the current of {:.4g} m/s against them blocks waves of {:.4g} s. {}: lengthen the waves, or "
      "slow the current.",
      -train.drift, two_pi / omega, what_passes(train));
}

void put_on_current(const Train& train, ShareBy weight, Sea& sea) {
  const Point current = train.state.current;
  if (current.length() == 0) return;
  const auto wavenumber = [&](const Component& wave) {
    const double drift = current.dot({wave.kx, wave.ky}) / std::hypot(wave.kx, wave.ky);
    return wavenumber_on_current(wave.omega, drift, sea.depth, sea.gravity);
  };
  const auto is_blocked = [&](const Component& wave) { return !wavenumber(wave); };
  if (const double share = share_of(sea, weight, is_blocked); share > worth_a_warning) {
    const std::string what =
        fmt::format("the current blocks {:.2g}% of these waves' {}", 100 * share,
                    weight == ShareBy::energy ? "energy" : "crest");
    const std::string passes = train.drift < 0 ? what_passes(train) + ". " : "";
    if (share > most_blocked) {
      train.keys.refuse(
          "{}. {}Lengthen them, leave out their highest frequencies, or slow the current.", what,
          passes);
    }
    train.keys.warn("{}, which is left out. {}Leave out their highest frequencies to accept this.",
                    what, passes);
  }
  std::erase_if(sea.components, is_blocked);
  for (Component& wave : sea.components) {
    const double k = wavenumber(wave).value_or(0);
    const double stretch = k / std::hypot(wave.kx, wave.ky);
    wave.kx *= stretch;
    wave.ky *= stretch;
    wave.omega = angular_frequency(k, sea.depth, sea.gravity);
  }
  sea.current = current;
}

bool is_returned(const Train& train) {
  if (train.keys.type() == "record") return true;
  Word& key = train.keys.mean_flow;
  // A sea that was stored without the key had no return current.
  const bool is_older = train.keys.stored() != nullptr && key.stored() == nullptr;
  if (key.or_choose(train.side && !is_older ? "mass" : "eulerian") != "mass") return false;
  const std::optional<char> axis = periodic_axis_along(train.direction, train.grid);
  if (train.side || !axis) return true;
  key.refuse(
      "`mass` needs a return current, whose potential cannot be periodic in {}. Use eulerian.",
      *axis);
}

void add_means(const Train& train, Point flux, double set_down) {
  const bool goes_back = is_returned(train);
  if (!train.side || train.site.paddle(*train.side)) return;
  (goes_back ? train.state.returned_flux : train.state.passing_flux) += flux;
  train.state.set_down += set_down;
}

void check_gets_in(const Train& train, double speed) {
  if (!train.side) return;
  const double inward = speed * inward_part(train.direction, *train.side);
  const double against = -inward_part(train.state.current, *train.side);
  if (inward > against || against <= 1e-9 * train.state.current.length()) return;
  train.keys.refuse(
      "the current blocks these waves: they come in at {:.3g} m/s, and it goes out at {:.3g} m/s. "
      "Lengthen them, turn them, or slow the current.",
      std::max(inward, 0.0), against);
}

}  // namespace undula::input
