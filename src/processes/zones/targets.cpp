#include "processes/zones/targets.hpp"

#include <cmath>
#include <numeric>

namespace undula {
namespace {

/// Counts the harmonics, less those that are too small to matter in a zone, whose own error is
/// about 1e-3.
int harmonics_needed(const SteadyWave& wave) {
  auto count = static_cast<int>(wave.eta_harmonics.size());
  while (count > 1 && std::abs(wave.eta_harmonics[count - 1]) < 1e-8 * wave.height) --count;
  return count;
}

/// The node numbers, then the cosines and the sines of each train's phase at the nodes.
template <class Phase>
std::vector<double> phase_table(const Axis& axis, const std::vector<WaveTrain>& trains,
                                Phase phase) {
  std::vector<double> table(axis.n);
  std::iota(table.begin(), table.end(), 0);
  for (const WaveTrain& train : trains) {
    for (int i = 0; i < axis.n; ++i) table.push_back(std::cos(phase(train, axis.node(i))));
    for (int i = 0; i < axis.n; ++i) table.push_back(std::sin(phase(train, axis.node(i))));
  }
  return table;
}

double phase_along_x(const WaveTrain& train, double x) {
  return train.wave.wavenumber * std::cos(train.direction) * (x - train.x0) + train.phase;
}

double phase_along_y(const WaveTrain& train, double y) {
  return train.wave.wavenumber * std::sin(train.direction) * (y - train.y0);
}

}  // namespace

Targets::Targets(Executor& executor, const Model& model, const std::int64_t* steps_done)
    : executor_(executor),
      factors_(executor, TimeFactors::moments * model.sea.waves.size()),
      along_x_(
          axis_table(executor, phase_table(model.site->grid.x, model.sea.waves, phase_along_x))),
      along_y_(
          axis_table(executor, phase_table(model.site->grid.y, model.sea.waves, phase_along_y))),
      nx_(model.site->grid.x.n),
      ny_(model.site->grid.y.n) {
  std::vector<TrainTerms> trains;
  std::vector<double> eta;
  std::vector<double> phi;
  for (const WaveTrain& train : model.sea.waves) {
    const SteadyWave& wave = train.wave;
    const int harmonics = harmonics_needed(wave);
    trains.push_back(
        {.omega = wave.omega,
         .ramp = train.ramp,
         .rise_x = wave.current * std::cos(train.direction) * model.site->grid.x.even_spacing(),
         .rise_y = wave.current * std::sin(train.direction) * model.site->grid.y.even_spacing(),
         .first_harmonic = static_cast<int>(eta.size()),
         .harmonics = harmonics});
    eta.insert(eta.end(), wave.eta_harmonics.begin(), wave.eta_harmonics.begin() + harmonics);
    phi.insert(phi.end(), wave.phi_harmonics.begin(), wave.phi_harmonics.begin() + harmonics);
  }
  trains_ = {executor, trains};
  eta_harmonics_ = {executor, eta};
  phi_harmonics_ = {executor, phi};
  clock_ = {trains_.data(), static_cast<int>(trains.size()), steps_done, model.numerics.time_step,
            factors_.data()};
}

void Targets::begin_step() {
  if (clock_.count > 0) executor_.for_each_index(TimeFactors::moments * clock_.count, clock_);
}

TargetWaves Targets::waves(int half_steps) const {
  return {.count = clock_.count,
          .trains = trains_.data(),
          .factors = factors_.data() + half_steps * std::ptrdiff_t{clock_.count},
          .eta_harmonics = eta_harmonics_.data(),
          .phi_harmonics = phi_harmonics_.data(),
          .along_x = along_x_.data(),
          .along_y = along_y_.data(),
          .stride_x = nx_,
          .stride_y = ny_};
}

}  // namespace undula
