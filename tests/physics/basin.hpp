// A case run in memory, with the measurements that the physics tests share.
#pragma once

#include <fmt/format.h>

#include <complex>
#include <numbers>
#include <string>
#include <vector>

#include "reading/read_case.hpp"
#include "simulation/corrections.hpp"
#include "simulation/simulation.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/measures.hpp"

namespace undula::testing {

using Complex = std::complex<double>;
using std::numbers::pi;
inline constexpr double g = 9.81;

/// Linear theory, apart from the program's own.
inline double omega_of(double k, double h) {
  return std::sqrt(g * k * std::tanh(k * h));
}

inline double k_of(double omega, double h) {
  double low = 0;
  double high = 1e3;
  for (int halving = 0; halving < 100; ++halving) {
    const double middle = (low + high) / 2;
    (omega_of(middle, h) < omega ? low : high) = middle;
  }
  return low;
}

inline double group_speed_of(double omega, double h) {
  const double k = k_of(omega, h);
  return omega / k * (0.5 + k * h / std::sinh(2 * k * h));
}

inline Model corrected(Model model) {
  correct_wave_makers(model);
  return model;
}

class Basin {
 public:
  Basin(const Device& device, const std::string& yaml,
        const std::vector<std::string>& overrides = {})
      : Basin(device, parse_case(yaml, "test.yaml", {.overrides = overrides})) {}
  Basin(const Device& device, Model read)
      : setup(corrected(std::move(read))), simulation(setup, device) {}

  [[nodiscard]] const Grid& grid() const { return setup.site->grid; }

  /// To the end of the case, less `steps_left`.
  Basin& run(int steps_left = 0) {
    while (simulation.steps_done() < setup.numerics.steps - steps_left) simulation.step();
    return *this;
  }

  [[nodiscard]] std::vector<double> eta() const { return simulation.eta(); }

  /// max |eta - exact| / H, for a case that starts from its one wave.
  [[nodiscard]] double error() const {
    const WaveTrain& train = setup.sea.waves.at(0);
    std::vector<double> exact;
    for (int j = 0; j < grid().y.n; ++j) {
      for (int i = 0; i < grid().x.n; ++i) {
        exact.push_back(train.surface(grid().x.node(i), grid().y.node(j), simulation.time()).eta);
      }
    }
    return largest_difference(eta(), exact) / train.wave.height;
  }

  /// Runs to the end. Over the last `periods`, each a whole number of steps, finds at every node
  /// the A of each harmonic n in eta = sum of Re(A exp(-i n omega t)).
  std::vector<std::vector<Complex>> harmonics(double period, int periods, int count = 1) {
    const int steps = periods * static_cast<int>(std::lround(period / setup.numerics.time_step));
    run(steps);
    std::vector<std::vector<Complex>> sums(count, std::vector<Complex>(grid().columns()));
    for (int step = 0; step < steps; ++step) {
      simulation.step();
      const std::vector<double> now = eta();
      for (int n = 0; n < count; ++n) {
        const Complex turn = std::polar(2.0 / steps, 2 * pi * (n + 1) * simulation.time() / period);
        for (std::size_t node = 0; node < now.size(); ++node) sums[n][node] += now[node] * turn;
      }
    }
    return sums;
  }

  Model setup;
  Simulation simulation;
};

}  // namespace undula::testing
