// Random seas and focused groups from the parameters of a spectrum, and what all seas share.
#include "setup/waves/trains.hpp"
#include "waves/bound_pairs.hpp"

namespace undula::input {
namespace {

/// The share of a sea that is slower than the shortest wave that matters.
constexpr double bulk = 0.95;

double peak_period_of(const Train& train) {
  const double period = train.keys.tp();
  const double kh = train.wavenumber(two_pi / period) * train.depth;
  if (kh > 1e-6 && kh < 1e9) return period;
  train.keys.tp.refuse("{} is out of all proportion to the depth. Check its units.", period);
}

std::array<double, 2> band_around(const Train& train, double peak_period) {
  const auto [low, high] = band_of(train, {0.5 / peak_period, 3 / peak_period});
  if (low * peak_period <= 1 && high * peak_period >= 1) return {low, high};
  train.keys.frequencies.refuse(
      "{} to {} Hz leaves out the peak at {:.4g} Hz. Widen it, and give it in hertz.", low, high,
      1 / peak_period);
}

/// The train's standard spectrum, up to a factor.
Spectrum spectrum_of(const Train& train, double peak_period) {
  TrainSpec& keys = train.keys;
  if (keys.type() == "pierson_moskowitz" && keys.gamma.or_choose(1) != 1) {
    keys.gamma.refuse("is 1 for pierson_moskowitz. Use `type: jonswap`.");
  }
  const auto density = [train, peak = 1 / peak_period, gamma = keys.gamma(),
                        is_tma = keys.type() == "tma"](double f) {
    return jonswap_shape(f, peak, gamma) * (is_tma ? tma_factor(f, train.depth, train.gravity) : 1);
  };
  return {.density = density, .direction = spread_directions(train)};
}

std::shared_ptr<const PlaneWave> bound_waves_of(const Train& train, const Sea& sea,
                                                const SecondOrder& theory) {
  const double direction = figures_of(sea).direction;
  using enum BoundMean;
  const bool has_room = !periodic_axis_along(direction, train.grid) && !theory.lasts;
  const BoundMean mean = has_room ? of_a_long_group : none;
  return bound_waves(sea, direction, theory.range, mean);
}

/// Gives a sea its bound waves.
void bind_waves(const Train& train, const SecondOrder& theory, Sea& sea) {
  const SeaFigures figures = figures_of(sea);
  const auto is_bound = [&](const Component& wave) { return !theory.range.excludes(wave.omega); };
  const bool has_too_many = std::cmp_greater(std::ranges::count_if(sea.components, is_bound),
                                             BoundPairs::most_components);
  const double harmonic =
      second_harmonic_share(train.wavenumber(omega_below(sea, 0.5)), theory.height, sea.depth);
  // Below this the bound waves change no crest by a part in 300, and are not worth their pairs.
  if (harmonic < 0.003 && !train.keys.order.given() && train.keys.type() == "focused") return;
  const Paddle* paddle = train.side ? train.site.paddle(*train.side) : nullptr;
  if (paddle != nullptr && paddle->order == 1) return;
  if (has_too_many && (figures.spread > 0 || paddle != nullptr)) {
    train.keys.order.warn(
        "this sea has over {} components in the band of its bound waves, and is made "
        "without them. Use fewer, as with a shorter `repeat`, or give 1 to accept this.",
        BoundPairs::most_components);
    return;
  }
  if (has_too_many || (train.keys.type() == "record" && paddle == nullptr)) {
    train.state.plane_waves.push_back(bound_waves_of(train, sea, theory));
    return;
  }
  const bool lasts = theory.lasts || periodic_axis_along(figures.direction, train.grid);
  // Beyond its limit the theory would make more bound waves than there are. Holding them at that
  // limit keeps the skewness and the long waves most nearly even along a level bed.
  sea.bound = {theory.range, std::min(1.0, largest_second_harmonic / harmonic), lasts};
}

/// A sea that was stored without the key had none.
int corrections_of(const Train& train) {
  const bool has_none = !train.side || train.keys.stored() != nullptr;
  return static_cast<int>(train.keys.corrections.or_choose(has_none ? 0 : 3));
}

}  // namespace

std::optional<char> periodic_axis_along(double direction, const Grid& grid) {
  if (grid.x.periodic && std::abs(std::cos(direction)) > 1e-9) return 'x';
  if (grid.y.periodic && std::abs(std::sin(direction)) > 1e-9) return 'y';
  return std::nullopt;
}

double components_left(const SeaState& state) {
  double left = limits::components;
  for (const WaveSource& source : state.sources) {
    if (!source.sea || source.type == "record") continue;
    left -= static_cast<double>(state.seas.at(*source.sea).components.size());
  }
  return left;
}

std::function<double(double, double)> spread_directions(const Train& train) {
  Number& spread = train.keys.spread;
  if (spread() > 0 && train.grid.is_flume()) {
    spread.refuse("a flume has no room for a spread. Remove it, or give domain.y to make a basin.");
  }
  if (spread() > 81) {
    spread.refuse(
        "cannot be {} degrees: 81 is the same in all directions. Wind seas have about 30.",
        spread());
  }
  return cos_2s_directions(train.direction, spread() * degree);
}

std::array<double, 2> band_of(const Train& train, std::array<double, 2> otherwise) {
  Numbers& key = train.keys.frequencies;
  if (!key.has_value()) key.set({otherwise[0], otherwise[1]});
  const std::vector<double>& band = key();
  if (band[0] >= 0 && band[0] < band[1]) return {band[0], band[1]};
  key.refuse("cannot run from {} to {}. Write it as [low, high], in hertz.", band[0], band[1]);
}

SeaOptions sea_options(const Train& train, std::array<double, 2> band, double peak_period) {
  TrainSpec& keys = train.keys;
  const double repeat = keys.repeat.or_choose(2000 * peak_period);
  const double width = band[1] - band[0];
  const double most = components_left(train.state);
  if (most < 2) {
    keys.refuse("the seas before it reach the limit of {:g} components. Shorten their `repeat`.",
                limits::components);
  }
  if (!(repeat * width >= 2 && repeat * width <= most)) {
    keys.repeat.refuse(
        "{:g} s puts {:.3g} components between {:.4g} and {:.4g} Hz. Give {:g} to {:g} s, or "
        "change the band. The limit is {:g} in all seas together.",
        repeat, repeat * width, band[0], band[1], rounded_up(2 / width), rounded_down(most / width),
        limits::components);
  }
  return {.low = band[0],
          .high = band[1],
          .repeat = repeat,
          .seed = static_cast<std::uint64_t>(keys.seed()),
          .random_amplitudes = keys.amplitudes() == "random",
          .depth = train.depth,
          .gravity = train.gravity};
}

void fit_to_periodic_axes(const Train& train, Merge merge, Sea& sea) {
  const auto period = [](const Axis& axis) { return axis.periodic ? axis.length() : 0; };
  const SeaFigures asked = figures_of(sea);
  fit_to_box(sea, {period(train.grid.x), period(train.grid.y)}, merge);
  const SeaFigures got = figures_of(sea);
  if (std::abs(got.mean_period / asked.mean_period - 1) < 0.05 &&
      std::abs(std::remainder(got.direction - asked.direction, two_pi)) < 3 * degree &&
      std::abs(got.spread - asked.spread) < 3 * degree) {
    return;
  }
  const MapFrame& frame = train.grid.frame;
  train.keys.warn(
      "the periodic box is too small for these waves. Those that fit it have a mean period of "
      "{:.3g} s, a direction of {:.0f} and a spread of {:.0f} degrees, in place of {:.3g} s, "
      "{:.0f} and {:.0f}. Lengthen the periodic axes to five wavelengths or more.",
      got.mean_period, frame.direction_to_map(got.direction) / degree, got.spread / degree,
      asked.mean_period, frame.direction_to_map(asked.direction) / degree, asked.spread / degree);
}

WaveSource add_sea(const Train& train, Sea sea, double peak_period,
                   std::optional<SecondOrder> theory) {
  const SeaFigures figures = figures_of(sea);
  if (!std::isnormal(figures.hm0)) {
    train.keys.refuse("these waves have no height that can be computed.");
  }
  sea.x0 = train.position.x;
  sea.y0 = train.position.y;
  sea.ramp = train.ramp(peak_period);
  for (Component& wave : sea.components) wave.phase -= train.turned_by_start(sea.local_omega(wave));
  sea.end -= train.keys.root().time.start();
  if (!theory || theory->lasts) add_means(train, flux_of(sea), set_down_of(sea));
  // A sea that was stored without the key was of first order.
  const bool is_second = train.keys.order.or_choose(train.keys.stored() != nullptr ? 1 : 2) == 2;
  const bool is_random = !theory;
  if (is_second && !theory) theory = {figures.hm0, second_order_range(sea, figures.hm0, 3)};
  const std::size_t plane_waves = train.state.plane_waves.size();
  if (is_second && !theory->is_too_long) bind_waves(train, *theory, sea);
  const auto omega_of = [&](const Component& wave) { return std::abs(sea.local_omega(wave)); };
  const auto [slowest, fastest] = std::ranges::minmax(sea.components, {}, omega_of);
  const double period = train.drift == 0
                            ? peak_period
                            : two_pi / omega_on_current(train.keys, two_pi / peak_period, train);
  WaveSource source{.kind = WaveSource::Kind::random,
                    .wave = train.linear(figures.hm0, period),
                    .direction = figures.direction,
                    .spread = figures.spread,
                    .low = omega_of(slowest) / two_pi,
                    .high = omega_of(fastest) / two_pi,
                    .short_omega = omega_below(sea, bulk),
                    .has_free_harmonics = theory && theory->is_too_long,
                    .sea = train.state.seas.size()};
  if (train.state.plane_waves.size() > plane_waves) source.bound_waves = plane_waves;
  // Bound waves are there at either order, so only a case that asks for them gets a finer grid.
  if (is_second && (train.keys.order.given() || train.keys.type() == "record"))
    source.bound_omega = source.short_omega;
  if (is_random) source.corrections = corrections_of(train);
  train.state.seas.push_back(std::move(sea));
  return source;
}

WaveSource add_random_sea(const Train& train) {
  const double hs = train.keys.hs();
  const double tp = peak_period_of(train);
  const Spectrum spectrum = spectrum_of(train, tp);
  Sea sea = random_sea(spectrum, sea_options(train, band_around(train, tp), tp));
  put_on_current(train, ShareBy::energy, sea);
  const double scale = hs / figures_of(sea).hm0;
  for (Component& wave : sea.components) wave.amplitude *= scale;
  fit_to_periodic_axes(train, Merge::energy, sea);
  WaveSource source = add_sea(train, std::move(sea), tp);
  source.repeat = train.keys.repeat();
  return source;
}

WaveSource add_focused_group(const Train& train) {
  const double crest = train.keys.amplitude();
  const double tp = peak_period_of(train);
  const double time = train.keys.time();
  const Spectrum spectrum = spectrum_of(train, tp);
  const auto [low, high] = band_around(train, tp);
  // For `span` seconds before and after its focus, the group stirs some part of the domain.
  const double slowest = group_speed(train.wavenumber(two_pi * high), train.depth, train.gravity);
  const double span =
      train.hindrance() * std::hypot(train.reach().x, train.reach().y) / slowest + 30 * tp;
  // The group before must be gone at t = 0, and the next not come before this one has left. A
  // spread needs enough components for its directions too.
  const double fewest = train.keys.spread() > 0 ? 10000 : 500;
  const double repeat = std::max(span + std::max(span, std::abs(time)), fewest / (high - low));
  if (!(repeat * (high - low) <= components_left(train.state))) {
    train.keys.refuse(
        "this group would pass the limit of {:g} components in all seas together. Bring its "
        "`position` and `time` nearer, or lower its highest frequency.",
        limits::components);
  }
  const SeaOptions options{
      .low = low, .high = high, .repeat = repeat, .depth = train.depth, .gravity = train.gravity};
  Sea sea = new_wave(spectrum, options, crest);
  put_on_current(train, ShareBy::amplitude, sea);
  fit_to_periodic_axes(train, Merge::amplitude, sea);
  for (Component& wave : sea.components) {
    wave.phase = std::remainder(sea.local_omega(wave) * time, two_pi);
  }
  sea.end = time + span;
  const SecondOrder theory{
      .height = crest, .range = second_order_range(sea, crest), .lasts = false};
  WaveSource source = add_sea(train, std::move(sea), tp, theory);
  source.kind = WaveSource::Kind::group;
  source.wave = train.linear(2 * crest, train.drift == 0 ? tp : source.wave.period());
  source.short_omega = omega_below(train.state.seas.back(), bulk, ShareBy::amplitude);
  source.focus_time = time;
  return source;
}

}  // namespace undula::input
