// The waves that the zones make, and the current.
#include <cmath>
#include <stdexcept>

#include "base/numbers.hpp"
#include "import/sections.hpp"
#include "waves/dispersion.hpp"
#include "waves/highest_wave.hpp"

namespace undula::oceanwave3d {
namespace {

WaveRequest steady_request(const Deck& deck) {
  const StreamFunction& wave = deck.steady;
  return {.height = deck.positive(wave.line, "H", wave.height),
          .period = wave.period_holds ? deck.positive(wave.line, "T", wave.period) : 0,
          .length = wave.period_holds ? 0 : deck.positive(wave.line, "L", wave.length),
          .depth = deck.positive(wave.line, "h", wave.depth),
          .gravity = deck.constants.gravity,
          .mean_flow = wave.current_is_of_mass ? WaveRequest::MeanFlow::mass
                                               : WaveRequest::MeanFlow::eulerian};
}

/// Returns the phase in degrees at the new t = 0 of a wave that had `phase` at the old one.
double shifted(double phase, double frequency, const Draft& draft) {
  return std::remainder(phase - 360 * frequency * draft.start, 360);
}

/// Returns the steady wave's frequency at a fixed point, in hertz.
double steady_frequency(const Deck& deck) {
  if (deck.steady.period_holds) return 1 / deck.steady.period;
  const SteadyWave wave = steady_train(deck, 0).wave;
  return (wave.omega + wave.wavenumber * deck.steady.current) / two_pi;
}

void write_steady_wave(const Deck& deck, Draft& draft) {
  const double degrees = steady_direction(deck, draft).value();
  const int heading_line = draft.generators.front().line;
  const StreamFunction& wave = deck.steady;
  const WaveRequest request = steady_request(deck);
  draft.section(wave.line, "A steady wave, with a crest at the origin at the old t = 0.");
  draft.put(wave.line, "waves:");
  draft.put(wave.line, "  type: stream_function");
  draft.put(wave.line, "  height: {}", number(request.height));
  draft.put(wave.line, "  {}: {}", wave.period_holds ? "period" : "length",
            number(request.period + request.length));
  draft.put(wave.line, "  depth: {}", number(request.depth));
  draft.put(wave.line, "  mean_flow: {}", wave.current_is_of_mass ? "mass" : "eulerian");
  draft.put(heading_line, "  direction: {}", number(direction(deck, heading_line, degrees)));
  if (draft.start != 0) {
    draft.put(wave.line, "  phase: {}", number(shifted(0, steady_frequency(deck), draft)));
  }
  if (wave.length > 0 && two_pi * wave.depth / wave.length > 9 && wave.period_holds) {
    draft.note(wave.line,
               "The wave is solved at its depth. With this L the old program tried "
               "deep water, and failed.");
  }
}

void write_regular_wave(const Deck& deck, Draft& draft) {
  const LinearWaves& wave = *deck.linear;
  const double period = deck.positive(wave.line, "Tp", wave.period);
  draft.section(wave.line, "A regular wave of linear theory.");
  draft.put(wave.line, "waves:");
  draft.put(wave.line, "  type: linear");
  draft.put(wave.line, "  height: {}", number(deck.positive(wave.line, "Hs", wave.height)));
  draft.put(wave.line, "  period: {}", number(period));
  draft.put(wave.line, "  direction: {}", number(direction(deck, wave.line, wave.heading)));
  if (draft.start != 0) draft.put(wave.line, "  phase: {}", number(shifted(0, 1 / period, draft)));
}

/// The solver leaves out a component that has under two nodes to a length.
void note_short_components(const Deck& deck, const std::vector<SeaComponent>& sea, Draft& draft) {
  const auto axis = [](const Extent& old) { return Axis{0, old.length, old.nodes}; };
  const Grid grid{.x = axis(deck.x()), .y = axis(deck.y())};
  double all = 0;
  double lost = 0;
  int count = 0;
  for (const SeaComponent& wave : sea) {
    const double k =
        wavenumber_of(two_pi * wave.frequency, deck.linear->depth, deck.constants.gravity);
    all += wave.amplitude * wave.amplitude;
    if (grid.carries(deck.x().exists() ? k * std::cos(wave.heading * degree) : 0,
                     deck.y().exists() ? k * std::sin(wave.heading * degree) : 0, 2)) {
      continue;
    }
    lost += wave.amplitude * wave.amplitude;
    ++count;
  }
  if (lost == 0) return;
  draft.note(deck.linear->line,
             "{} of the {} components, with {:.2g}% of the energy, have under two nodes to a "
             "length. They stay in the table, but only a finer grid makes them.",
             count, sea.size(), 100 * lost / all);
}

std::string sea_remark(const LinearWaves& waves, const std::vector<SeaComponent>& sea) {
  double variance = 0;
  for (const SeaComponent& wave : sea) variance += wave.amplitude * wave.amplitude / 2;
  const bool is_peaked = waves.spectrum != 0 && waves.spectrum != 30;
  const std::string origin = waves.spectrum == 2
                                 ? "the record " + in_quotes(waves.file)
                                 : fmt::format("a {} sea with Hs {:g} m, Tp {:g} s and seed {}",
                                               is_peaked ? "JONSWAP" : "Pierson-Moskowitz",
                                               waves.height, waves.period, waves.seed);
  return fmt::format(
      "The old run's {} components of {}. Their Hm0 is {:.4g} m, and they repeat "
      "after {:g} s. They stay the same if the grid or the step is changed.",
      sea.size(), origin, 4 * std::sqrt(variance), 1 / sea[0].frequency);
}

void write_sea(const Deck& deck, Draft& draft) {
  const LinearWaves& waves = *deck.linear;
  if (waves.spectrum >= 33 && deck.is_flume()) {
    deck.refuse(waves.line, "a short-crested sea in a flume has no equal. Use spectrum 31.");
  }
  if (waves.spectrum == 34 && waves.heading != 0) {
    draft.note(waves.line,
               "The mean heading is {:g} degrees. The old program took it as radians: "
               "to repeat that run, give {:.12g}.",
               waves.heading, std::remainder(waves.heading / degree, 360));
  }
  const std::vector<SeaComponent> sea = sea_components(deck, draft.step);
  std::string table = "frequency (Hz),amplitude (m),phase (deg),direction (deg)\n";
  for (const SeaComponent& wave : sea) {
    table += fmt::format("{},{},{},{}\n", wave.frequency, wave.amplitude,
                         shifted(wave.phase, wave.frequency, draft),
                         direction(deck, waves.line, wave.heading));
  }
  note_short_components(deck, sea, draft);
  draft.section(waves.line, sea_remark(waves, sea));
  draft.put(waves.line, "waves:\n  type: components\n  file: {}",
            draft.attach(waves.line, "components", std::move(table)));
}

void write_linear_waves(const Deck& deck, Draft& draft) {
  const LinearWaves& waves = *deck.linear;
  (waves.is_regular ? write_regular_wave : write_sea)(deck, draft);
  draft.put(waves.line, "  position: {}", place(deck, waves.origin));
  draft.put(waves.line, "  depth: {}", number(deck.positive(waves.line, "h0", waves.depth)));
  for (const RelaxationZone& zone : draft.generators) {
    if (zone.heading.angle == 0) continue;
    draft.note(zone.line, "This angle is not used: linear waves head as line {} says.", waves.line);
  }
}

void write_ramp(const Relaxation& relaxation, Draft& draft) {
  const double left = relaxation.ramp > 0 ? std::max(relaxation.ramp - draft.start, 0.0) : 0;
  draft.put(relaxation.line, "  ramp: {}", number(left));
  if (left == 0) return;
  draft.note(relaxation.line,
             "The waves rise from nothing over {:g} s as half a cosine, where the "
             "old ramp was a straight line.",
             left);
}

/// Turns a speed in an old direction into a velocity along the new axes.
Pair velocity(const Deck& deck, int line, double speed, double degrees) {
  const double angle = direction(deck, line, degrees) * degree;
  const auto part = [&](double share) { return std::abs(share) < 1e-12 ? 0 : speed * share; };
  return {part(std::cos(angle)), part(std::sin(angle))};
}

double discharge_speed(const Deck& deck, std::optional<double> level_depth) {
  const int line = deck.discharge->line;
  const std::string drop =
      deck.start.setting == Setting::restart
          ? "Set Q to 0, and `case` too if the initial surface holds the current"
          : "Set Q to 0";
  if (deck.flux) {
    deck.refuse(
        line,
        "a current through a wave maker has no equal. {}; or make the waves in a relaxation "
        "zone, with `wave` 4.",
        drop);
  }
  if (!deck.x().exists()) deck.refuse(line, "this current crosses the flume. {}.", drop);
  if (!level_depth) {
    deck.refuse(line, "a current over an uneven bed has no equal. {}; or level the bed.", drop);
  }
  return deck.discharge->value / *level_depth;
}

}  // namespace

std::optional<double> steady_direction(const Deck& deck, const Draft& draft) {
  if (!deck.has_steady_wave() || draft.generators.empty()) return {};
  const RelaxationZone& first = draft.generators.front();
  const double degrees = direction_of(deck, first.line, first.heading);
  for (const RelaxationZone& zone : draft.generators) {
    if (std::remainder(direction_of(deck, zone.line, zone.heading) - degrees, 360) == 0) continue;
    deck.refuse(zone.line,
                "zones that make different waves have no equal. Give this one the "
                "`wavedir` and `angle` of line {}.",
                first.line);
  }
  return degrees;
}

WaveTrain steady_train(const Deck& deck, double degrees) {
  const WaveRequest request = steady_request(deck);
  try {
    if (request.height < highest_height(request)) {
      return {.wave = stream_function_wave(request), .direction = degrees * degree};
    }
  } catch (const std::domain_error&) {
    deck.refuse(deck.steady.line, "no steady wave like this is found. Make it lower or shorter.");
  }
  deck.refuse(deck.steady.line, "a wave of {:g} m cannot exist here. Make it lower.",
              request.height);
}

void write_waves(const Deck& deck, Draft& draft) {
  if (draft.generators.empty()) {
    if (deck.has(Incident::none) || deck.flux) return;
    return draft.note(deck.start.line, "No zone generates this wave, so none is made.");
  }
  (deck.has_steady_wave() ? write_steady_wave : write_linear_waves)(deck, draft);
  write_ramp(deck.relaxation, draft);
}

void write_current(const Deck& deck, Draft& draft) {
  int line = deck.steady.line;
  Pair current{};
  const std::optional<double> degrees = steady_direction(deck, draft);
  if (degrees) current = velocity(deck, draft.generators[0].line, deck.steady.current, *degrees);
  if (deck.discharge && deck.discharge->value != 0) {
    line = deck.discharge->line;
    const double speed = discharge_speed(deck, draft.level_depth);
    if (degrees && std::hypot(current[0] - speed, current[1]) > 0.01 * std::abs(speed)) {
      draft.note(deck.steady.line,
                 "The wave rides on Q/h = {:g} m/s along x, and not on this U of "
                 "{:g} m/s.",
                 speed, deck.steady.current);
    }
    current = {speed, 0};
  }
  draft.current = current;
  if (current == Pair{}) return;
  draft.section(line, "The period of the waves is that at a fixed point.");
  draft.put(line, "current: [{}{}]", number(current[0]),
            deck.is_flume() ? "" : ", " + number(current[1]));
  draft.note(line,
             "The current is uniform and steady from t = 0, where the old one grew from the "
             "sides with the ramp.");
}

}  // namespace undula::oceanwave3d
