#include "simulation/tally.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

namespace undula {
namespace {

/// The steps that a mean remembers. One breaker does not lift it much.
constexpr int memory = 16;

constexpr const char* saved_warnings = "summary/warnings";

std::vector<std::string> warnings_after(const RunSummary& summary, const Site& site) {
  const double drift = summary.energy_drift.value_or(0);
  const bool may_lose =
      summary.breaking_steps > 0 || site.has_moving_shore || !site.roughness.empty();
  if (std::abs(drift) <= 0.01 || (drift < 0 && may_lose)) return {};
  return {fmt::format(
      "the energy of this closed domain should be constant, but had {} by {:.3g}% at t = {:g} s. "
      "Likely causes: {}.",
      drift > 0 ? "risen" : "fallen", 100 * std::abs(drift), summary.energy_drift_time,
      drift > 0 ? "waves near breaking (lower them), too few levels (raise grid.nz) or loose "
                  "solves (lower solver.tolerance)"
                : "waves too short or steep for the grid, which the filter damps (refine the "
                  "grid), a long step (shorten time.step) or too few levels (raise grid.nz)")};
}

}  // namespace

/// A storm on a coast takes about six iterations a step for each digit of the tolerance, and twelve
/// over a reef that falls dry. Leeway spares about one digit. A step's four solves may take 4
/// `max_iterations`, and the warning comes at half of that.
IterationWatch::IterationWatch(const SolverOptions& options, bool has_shallows)
    : usual_most_((has_shallows ? 20 : 10) *
                  (options.has_leeway ? 3 : std::max(4.0, -std::log10(options.tolerance)))),
      near_the_limit_(2.0 * options.max_iterations) {}

std::optional<std::string> IterationWatch::note(double time, int iterations) {
  steps_ = std::min(steps_ + 1, memory);
  recent_ += (iterations - recent_) / steps_;
  if (steps_ < memory) return {};
  least_ = std::min(least_, recent_);
  const bool has_crept = recent_ > std::max(2.5 * least_, usual_most_);
  const bool is_near_the_limit = recent_ > std::max(1.25 * least_, near_the_limit_);
  if (!(has_crept || is_near_the_limit) || recent_ < 2 * warned_at_) return {};
  warned_at_ = recent_;
  return fmt::format(
      "the solver's iterations have crept up from {:.0f} to {:.0f} a step by t = {:g} s, and the "
      "run may fail. Likely causes: waves too steep (lower them, or set `breaking: true` if it is "
      "off) or a step too long (shorten time.step).{}",
      least_, recent_, time, is_near_the_limit ? " Or raise solver.max_iterations." : "");
}

Tally::Tally(const Simulation& simulation, const Model& model)
    : simulation_(simulation),
      model_(model),
      initial_(simulation.diagnostics()),
      watch_(model.numerics.solver, model.site->has_shallows()) {}

std::string Tally::count_step() {
  const Diagnostics& now = simulation_.diagnostics();
  summary_.iterations += now.iterations;
  summary_.most_iterations = std::max(summary_.most_iterations, now.iterations);
  if (now.breaking && summary_.breaking_steps++ == 0) {
    summary_.first_breaking_time = simulation_.time();
  }
  const double change = now.energy - initial_.energy;
  if (std::abs(change) > std::abs(largest_energy_change_)) {
    largest_energy_change_ = change;
    summary_.energy_drift_time = simulation_.time();
  }
  const std::optional<std::string> warning = watch_.note(simulation_.time(), now.iterations);
  return warning ? warnings_.emplace_back(*warning) : "";
}

RunSummary Tally::summary() const {
  RunSummary summary = summary_;
  if (model_.is_closed() && initial_.energy > 0) {
    summary.energy_drift = largest_energy_change_ / initial_.energy;
  }
  const Diagnostics& now = simulation_.diagnostics();
  summary.level_drift = ((now.volume - now.lifted) - (initial_.volume - initial_.lifted)) /
                        model_.site->domain().water_area();
  summary.steps = simulation_.steps_done();
  summary.time = simulation_.time();
  summary.accelerated = simulation_.is_accelerated();
  summary.warnings = warnings_after(summary, *model_.site);
  return summary;
}

template <class Self, class Visit>
void Tally::for_each_figure(Self& self, const Visit& visit) {
  visit("summary/initial_energy", self.initial_.energy);
  visit("summary/initial_volume", self.initial_.volume);
  visit("summary/largest_energy_change", self.largest_energy_change_);
  visit("summary/largest_energy_change_time", self.summary_.energy_drift_time);
  visit("summary/iterations", self.summary_.iterations);
  visit("summary/most_iterations", self.summary_.most_iterations);
  visit("summary/breaking_steps", self.summary_.breaking_steps);
  visit("summary/first_breaking_time", self.summary_.first_breaking_time);
  IterationWatch::for_each_figure(self.watch_, visit);
}

void Tally::save(StateWriter& writer) const {
  for_each_figure(*this, [&](const char* name, auto figure) { writer.write_number(name, figure); });
  if (warnings_.empty()) return;
  writer.write_text(saved_warnings, fmt::format("{}", fmt::join(warnings_, "\n")));
}

/// A figure that is missing, because the checkpoint is older than it, stays as it is at t = 0.
void Tally::restore(const StateReader& reader) {
  for_each_figure(*this, [&]<class Number>(const char* name, Number& figure) {
    if (reader.has(name)) figure = reader.number<Number>(name);
  });
  std::istringstream lines(reader.has(saved_warnings) ? reader.text(saved_warnings) : "");
  for (std::string line; std::getline(lines, line);) warnings_.push_back(line);
}

}  // namespace undula
