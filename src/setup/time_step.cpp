// The section `time`, and the choice of a step when it is left out.
#include "model/resolution.hpp"
#include "setup/steps.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {
namespace {

constexpr double steps_per_period = 40;

/// The particle speed in m/s at the crest, or at the crest in the shallowest water if that is more.
double particle_speed(const SteadyWave& wave, double shallowest, double gravity) {
  double at_crest = 0;
  for (int j = 1; j <= std::ssize(wave.phi_harmonics); ++j) {
    at_crest += j * wave.wavenumber * wave.phi_harmonics[j - 1];
  }
  // With its energy flux conserved, a linear wave's particle speed goes as its wavenumber over the
  // root of its group speed.
  const auto shoaling = [&](double depth) {
    const double k = wavenumber_of(wave.omega, depth, gravity);
    return k / std::sqrt(group_speed(k, depth, gravity));
  };
  const double breaking = wave.omega / wavenumber_of(wave.omega, shallowest, gravity);
  return std::max(at_crest,
                  std::min(at_crest * shoaling(shallowest) / shoaling(wave.depth), breaking));
}

/// The speed in m/s that is there at the start, or that the greatest elevation a will turn into:
/// a sqrt(g / h) for a long wave in the depth h, and a sqrt(g k) for a short one of wavenumber k.
double initial_particle_speed(const Site& site, const SeaState& sea) {
  if (sea.initial_eta.empty()) return 0;
  double a = 0;
  for (std::size_t column = 0; column < sea.initial_eta.size(); ++column) {
    if (site.is_wet(column)) a = std::max(a, std::abs(sea.initial_eta[column]));
  }
  a = std::min(a, height_of_motion(site, sea));  // A formula may run on under the land.
  const double slope = std::max(a / std::max({a, std::ranges::min(site.depth), DBL_MIN}),
                                steepest_node(site, sea.initial_eta).value);
  return std::max(std::sqrt(site.gravity * a * std::min(slope, 1.0)),
                  steepest_node(site, sea.initial_phi).value);
}

/// Rounds to 1, 2, 2.5, 4 or 5 times a power of ten, so that round output times fall on steps.
double round_down(double step) {
  const double limit = step * (1 + 1e-9);
  const double exponent = std::floor(std::log10(limit));
  double rounded = 0;
  for (const double digits : {1.0, 2.0, 2.5, 4.0, 5.0}) {
    // Only positive powers of ten are exact.
    const double value =
        exponent < 0 ? digits / std::pow(10, -exponent) : digits * std::pow(10, exponent);
    if (value <= limit || rounded == 0) rounded = value;
  }
  return rounded;
}

/// The less a wall holds back, the faster the levels on its two sides even out.
double step_for_transmission(const Site& site) {
  double step = HUGE_VAL;
  if (!site.walls) return step;
  for (const AbsorbingNode& node : site.walls->absorbing()) {
    double share = 0;
    for (const auto& [other, part] : node.across) share += part;
    if (share == 0 || site.depth[node.id] <= 0) continue;
    const double odd = node.reflection - share * (1 - node.reflection);
    const auto [i, j] = site.walls->graph().cell(node.id);
    step = std::min(step, 0.5 * (1 + odd) / (1 - odd) * site.grid.least_spacing(i, j) /
                              std::sqrt(site.gravity * site.depth[node.id]));
  }
  return step;
}

double choose_step(const Model& model) {
  const Site& site = *model.site;
  double speed = initial_particle_speed(site, model.sea);
  double period = HUGE_VAL;
  for (const WaveSource& train : model.sea.sources) {
    const double shortest = train.local_period(shortest_wave(train, site.gravity));
    // RK4 damps harmonics with the sixth power of their number, and the steepest waves have many.
    const double care = extra_care(train, site.gravity);
    // The crest of a long one passes as fast as that of a wave of seven depths.
    const double passing = care > 1 ? 7 * std::sqrt(train.wave.depth / site.gravity) : HUGE_VAL;
    period = std::min({period, std::min(train.local_period(), passing) / care, 2 * shortest});
    // A solitary wave's crest stands its whole height above still water.
    const double crest =
        train.kind == WaveSource::Kind::solitary ? 2 : train.largest_height() / train.wave.height;
    const double own =
        crest * particle_speed(train.wave, shallowest_for(train.wave, site), site.gravity);
    // No water goes much faster than the breaker that carries it.
    const double breaker = breaker_height(train, site);
    speed += breaker > 0 ? std::min(own, 1.5 * std::sqrt(site.gravity * breaker)) : own;
  }
  const double fastest = highest_frequency(model) + speed * highest_wavenumber(site.grid);
  // With no period to go by, the step must be accurate for whatever the grid can carry.
  const double stable = (model.sea.sources.empty() ? 1 : 2) / fastest;
  return round_down(std::min(
      {stable, period / steps_per_period, step_for_surf(model), step_for_transmission(site)}));
}

/// Gives `step`, or a part of it that follows the pressure and the uplift.
double step_for_forcing(const Model& model, double step) {
  // This is a sine's second difference over its range, at ten steps a period.
  constexpr double smooth = 0.05;
  for (const double parts : {1, 2, 4, 10}) {
    const auto follows = [&](const Formula& formula, bool is_uplift) {
      if (!formula.uses(Instruction::Op::t)) return true;
      const ForcingFigures found =
          sample_forcing(formula, *model.site, step / parts, model.notes.end_time, is_uplift);
      return found.in_time.value <= smooth;
    };
    if (follows(model.sea.pressure, false) && follows(model.site->uplift, true))
      return round_down(step / parts);
  }
  return step;  // It has a jump, which no step follows.
}

/// Only a sum of sines is the same sea whenever it begins.
void check_late_start(Spec& spec, const Model& model) {
  const auto refuse = [&](std::string_view what) {
    spec.time.start.refuse(
        "cannot skip the beginning of {}. Leave it out, and narrow the outputs' `start` and `end` "
        "instead.",
        what);
  };
  for (const WaveSource& source : model.sea.sources) {
    if (is_among(source.type, "record paddle solitary"))
      refuse("a record, a paddle's motion or a solitary wave");
  }
  if (model.sea.pressure || model.site->uplift || model.sea.tide)
    refuse("a pressure, an uplift or a tide");
}

}  // namespace

std::int64_t count_steps(TimeSpec& keys) {
  if (keys.start() >= keys.end()) {
    keys.end.refuse(
        "is {} s, which is not after time.start. Give the sea's time at which the run ends.",
        keys.end());
  }
  const double steps = std::ceil((keys.end() - keys.start()) / keys.step() - step_slack);
  if (steps >= 1 && steps <= limits::steps) return static_cast<std::int64_t>(steps);
  keys.end.refuse(
      "{} s takes {:g} steps of {} s, where 1 to {:g} are possible. Change it or time.step.",
      keys.end(), std::abs(steps), keys.step(), limits::steps);
}

void set_time(Spec& spec, Model& model) {
  Number& step = spec.time.step;
  model.numerics.start_time = spec.time.start();
  model.notes.end_time = spec.time.end() - spec.time.start();
  if (spec.time.start() > 0) check_late_start(spec, model);
  model.notes.step_was_chosen = !step.given();
  // A resumed run keeps its step, since the choice depends on `time.end` and on the release.
  step.keep_stored();
  if (!step.has_value()) step.set(step_for_forcing(model, step.set(choose_step(model))));
  model.numerics.steps = count_steps(spec.time);
  model.numerics.time_step = step();
}

}  // namespace undula::input
