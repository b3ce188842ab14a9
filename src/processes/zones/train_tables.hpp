// The regular trains that a zone draws the surface towards, as tables on the device.
#pragma once

#include "kernels/buffer.hpp"
#include "kernels/surface/zones.hpp"
#include "model/incident.hpp"

namespace undula {

/// The metres from the first node, then the real and the imaginary parts of each train's factor at
/// the nodes of x or y. `bed` may be null.
inline Buffer<double> phase_table(Executor& executor, const Axis& axis, bool is_x,
                                  const std::vector<WaveTrain>& trains, const IncidentAlong* bed) {
  std::vector<double> table(axis.n);
  for (int i = 0; i < axis.n; ++i) table[i] = axis.way(0, i);
  for (const WaveTrain& train : trains) {
    const SteadyWave& wave = train.wave;
    const Point k = wave.wavenumber * Point{std::cos(train.direction), std::sin(train.direction)};
    std::vector<std::complex<double>> factors(axis.n, 1);
    if (bed != nullptr && (bed->axis() == 0) == is_x)
      factors = bed->factors(wave.omega, k, wave.depth);
    for (int i = 0; i < axis.n; ++i) {
      factors[i] *= std::polar(1.0, is_x ? k.x * (axis.node(i) - train.x0) + train.phase
                                         : k.y * (axis.node(i) - train.y0));
    }
    for (const std::complex<double> factor : factors) table.push_back(factor.real());
    for (const std::complex<double> factor : factors) table.push_back(factor.imag());
  }
  return axis_table(executor, table);
}

struct TrainTables {
  TrainTables(Executor& executor, const Grid& grid, const std::vector<WaveTrain>& trains,
              const IncidentAlong* bed)
      : factors(executor, TimeFactors::moments * trains.size()),
        along_x(phase_table(executor, grid.x, true, trains, bed)),
        along_y(phase_table(executor, grid.y, false, trains, bed)) {
    std::vector<TrainTerms> all_terms;
    std::vector<double> eta;
    std::vector<double> phi;
    for (const WaveTrain& train : trains) {
      const SteadyWave& wave = train.wave;
      const int harmonics = wave.last_harmonic(1e-8);  // A zone's own error is about 1e-3.
      all_terms.push_back({.omega = wave.omega,
                           .ramp = train.ramp,
                           .current_x = wave.current * std::cos(train.direction),
                           .current_y = wave.current * std::sin(train.direction),
                           .first_harmonic = static_cast<int>(eta.size()),
                           .harmonics = harmonics});
      eta.insert(eta.end(), wave.eta_harmonics.begin(), wave.eta_harmonics.begin() + harmonics);
      phi.insert(phi.end(), wave.phi_harmonics.begin(), wave.phi_harmonics.begin() + harmonics);
    }
    terms = {executor, all_terms};
    eta_harmonics = {executor, eta};
    phi_harmonics = {executor, phi};
  }

  /// The waves 0, 1 or 2 half steps into the step that `factors` are for.
  [[nodiscard]] TargetWaves waves(int half_steps, const Grid& grid) const {
    return {.count = static_cast<int>(terms.size()),
            .trains = terms.data(),
            .factors = factors.data() + half_steps * terms.size(),
            .eta_harmonics = eta_harmonics.data(),
            .phi_harmonics = phi_harmonics.data(),
            .along_x = along_x.data(),
            .along_y = along_y.data(),
            .stride_x = grid.x.n,
            .stride_y = grid.y.n};
  }

  Buffer<TrainTerms> terms;
  Buffer<TimeFactor> factors;
  Buffer<double> eta_harmonics;
  Buffer<double> phi_harmonics;
  Buffer<double> along_x;
  Buffer<double> along_y;
};

}  // namespace undula
