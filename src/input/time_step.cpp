// The section `time`, and the choice of a step when it is left out.
#include <algorithm>
#include <cmath>

#include "grid/stencil.hpp"
#include "input/counts.hpp"
#include "input/fields.hpp"
#include "input/resolution.hpp"
#include "input/sections.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {
namespace {

constexpr double steps_per_period = 40;

/// The particle speed at the crest, or at the crest in the shallowest water if that is more.
double particle_speed(const SteadyWave& wave, double shallowest, double gravity) {
  double at_crest = 0;
  for (int j = 1; j <= std::ssize(wave.phi_harmonics); ++j) {
    at_crest += j * wave.wavenumber * wave.phi_harmonics[j - 1];
  }
  // With its energy flux conserved, a linear wave's particle speed goes as k / sqrt(cg).
  const auto shoaling = [&](double depth) {
    const double k = wavenumber_of(wave.omega, depth, gravity);
    return k / std::sqrt(group_speed(k, depth, gravity));
  };
  const double breaking = wave.omega / wavenumber_of(wave.omega, shallowest, gravity);
  return std::max(at_crest,
                  std::min(at_crest * shoaling(shallowest) / shoaling(wave.depth), breaking));
}

double steepest_slope(const std::vector<double>& field, const Model& model) {
  if (field.empty()) return 0;
  const Grid& grid = model.site->grid;
  double steepest = 0;
  for (int j = 0; j < grid.y.n; ++j) {
    for (int i = 0; i < grid.x.n; ++i) {
      const int before_x = i > 0 && is_joined_behind(model, i, j, 0) ? i - 1 : i;
      const int before_y = j > 0 && is_joined_behind(model, i, j, 1) ? j - 1 : j;
      const double here = field[grid.index(i, j)];
      const double along_x = (here - field[grid.index(before_x, j)]) / grid.x.spacing();
      const double along_y = (here - field[grid.index(i, before_y)]) / grid.y.spacing();
      steepest = std::max(steepest, along_x * along_x + along_y * along_y);
    }
  }
  return std::sqrt(steepest);
}

/// The speed that is there at the start, or that the elevation will turn into: a sqrt(g / h) for
/// a long wave, and a sqrt(g k) for a short one.
double initial_particle_speed(const Model& model, double shallowest) {
  double a = 0;
  for (std::size_t column = 0; column < model.sea.initial_eta.size(); ++column) {
    if (model.site->is_wet(column)) a = std::max(a, std::abs(model.sea.initial_eta[column]));
  }
  const double slope = std::max(a / shallowest, steepest_slope(model.sea.initial_eta, model));
  return std::max(std::sqrt(model.site->gravity * a * std::min(slope, 1.0)),
                  steepest_slope(model.sea.initial_phi, model));
}

/// To 1, 2, 2.5, 4 or 5 times a power of ten, so that round output times fall on steps.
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

double choose_step(const Model& model, bool fields_given) {
  double speed =
      fields_given ? initial_particle_speed(model, std::ranges::min(model.site->depth)) : 0;
  for (const WaveSource& train : model.sea.sources) {
    // A solitary wave's crest stands its whole height above still water.
    const double crest =
        train.kind == WaveSource::Kind::solitary ? 2 : train.largest_height() / train.wave.height;
    speed +=
        crest * particle_speed(train.wave, shallowest_for(train.wave, model), model.site->gravity);
  }
  const double fastest = highest_frequency(model) + speed * highest_wavenumber(model.site->grid);
  // With no period to go by, the step must be accurate for whatever the grid can carry.
  double step = (model.sea.sources.empty() ? 1 : 2) / fastest;
  for (const WaveSource& train : model.sea.sources) {
    const double shortest = train.local_period(shortest_wave(train, model.site->gravity));
    step = std::min(step, std::min(train.local_period(), 2 * shortest) / steps_per_period);
  }
  return round_down(step);
}

}  // namespace

void read_time(const Entry& root, Draft& result, Value& resumed) {
  const Entry step = root["time"]["step"];
  result.notes.step_was_chosen = !step.given();
  // A resumed run keeps its step, since the choice depends on `time.end` and on the release.
  if (const Value& before = resumed.child("time").child("step");
      before.shape == Value::Shape::scalar) {
    static_cast<void>(step.or_default(before.text));
  }
  if (!step.given()) {
    const Model& model = result;
    step.set(choose_step(model, root["initial"].is_map()));
    if (model.sea.pressure || model.site->uplift) {
      step.set(round_down(step_for_forcing(model, step.number(), root["time"]["end"].positive())));
    }
  }
  result.numerics.steps = static_cast<std::int64_t>(count_steps(root));
  result.numerics.time_step = step.positive();
}

}  // namespace undula::input
