// Measures each new state on the device, so that only a few numbers cross to the host.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "kernels/buffer.hpp"
#include "kernels/surface/observe.hpp"
#include "kernels/surface/openings.hpp"
#include "model/model.hpp"
#include "probes/diagnostics.hpp"
#include "surface/gauges.hpp"

namespace undula {

class StateReader;
class StateWriter;

struct Observation {
  Diagnostics diagnostics;
  std::vector<double> gauges;
  bool starts_to_break = false;

  /// All but the gauges, which the surface gives again.
  void save(StateWriter& writer) const;
  void restore(const StateReader& reader);
};

class Observer {
 public:
  Observer(Executor& executor, const Model& model, Openings openings, const BreakerOnset& onset,
           const std::vector<Point>& gauges);

  /// Launches the measurements of `state`, and ends the step: `steps` are added to the counter.
  template <class Real>
  void measure(SurfaceFields state, const SurfaceFlow<Real>& flow, SolverStatus* solver,
               std::int64_t* steps_done, int steps) {
    const SurfaceIntegrals<Real> integrals{.flow = flow,
                                           .state = state,
                                           .cell_x = cell_x_.data(),
                                           .cell_y = cell_y_.data(),
                                           .share = share_,
                                           .onset = onset_};
    executor_.for_each_node({layout_}, integrals,
                            reinterpret_cast<double*>(&report_.data()->integrals));
    gauges_.read(state.eta);
    executor_.for_each_index(1, FinishStep{solver, steps_done, steps, report_.data()});
  }

  /// For a bed that moves, before `measure`.
  template <class Real>
  void measure_bed(const double* phi, const BedMotion<Real>& bed) {
    const BedIntegrals<Real> integrals{.bed = bed,
                                       .phi = phi,
                                       .cell_x = cell_x_.data(),
                                       .cell_y = cell_y_.data(),
                                       .share = share_};
    executor_.for_each_node({layout_}, integrals,
                            reinterpret_cast<double*>(&report_.data()->of_bed));
  }

  /// Waits for the measurements. Returns false, leaving `observation` alone, if a solve failed or
  /// the energy is one that no flow could have.
  bool collect(Observation& observation);
  /// The same for a state that was given, whose energy those after it are judged by.
  bool collect_first(Observation& observation);
  /// The gauges alone, which need no flow. It waits for the device.
  std::vector<double> read_gauges(double* eta);

 private:
  bool is_possible(double kinetic, double potential);

  Executor& executor_;
  Layout layout_;
  double gravity_;
  double density_;
  double area_;
  double least_energy_;  ///< Below it, the energy is rounding in still water.
  bool is_closed_;
  bool has_open_walls_;
  bool bed_moves_;
  const double* share_;
  BreakerOnset onset_;
  std::optional<double> first_energy_;
  Buffer<double> cell_x_;
  Buffer<double> cell_y_;
  Gauges gauges_;
  Buffer<StepReport> report_;
};

}  // namespace undula
