// Sums seas and plane waves over a part of the grid, for a batch of times.
#pragma once

#include <memory>
#include <vector>

#include "grid/grid.hpp"
#include "kernels/buffer.hpp"
#include "kernels/surface/samples.hpp"
#include "model/incident.hpp"
#include "stepping/pair_signal.hpp"
#include "waves/plane_wave.hpp"
#include "waves/sea.hpp"

namespace undula {

struct IrregularWaves {
  std::vector<Sea> seas;
  std::vector<std::shared_ptr<const PlaneWave>> plane_waves;
  const IncidentAlong* bed = nullptr;  ///< What changes the seas along a side, if anything does.

  [[nodiscard]] bool empty() const { return seas.empty() && plane_waves.empty(); }
  /// A copy without the components that the grid cannot carry.
  [[nodiscard]] IrregularWaves carried_by(const Grid& grid) const;
};

class SeaSum {
 public:
  /// The signal takes the place of eta, along a row.
  SeaSum(Executor& executor, PairSignal signal, double interval);
  /// Parts of one `whole` give one potential where they meet. Samples are `interval` s apart.
  SeaSum(Executor& executor, const Grid& grid, IrregularWaves waves, const Region& part,
         const Region& whole, double interval);

  /// The bytes that each of its components takes on the device.
  static std::size_t bytes_of_component(const Grid& grid, const IrregularWaves& waves,
                                        const Region& part);

  /// The layout of the part alone.
  [[nodiscard]] const Layout& layout() const { return layout_; }

  /// Fills 2 `samples_in_batch` planes: eta and phi at each sample from `first` in turn.
  void evaluate(std::int64_t first, float* samples);

 private:
  struct Line {
    EvenPoints distances;
    Buffer<float> values;
    Buffer<double> places;
    AddPlaneWave add;
  };

  Line line_of(const PlaneWave& wave, const Grid& grid, const Region& part, const Region& whole);

  Executor& executor_;
  IrregularWaves waves_;
  Layout layout_;
  double interval_;
  RowBands bands_;
  Buffer<PairFactors> factors_;
  Buffer<Turning> turnings_;
  Buffer<Phasor> at_middle_;
  Buffer<float> along_x_;
  Buffer<Phasor> along_y_;
  std::vector<Line> lines_;
};

/// Adds the waves as they are at t = 0, the seas at their full height, to values at this rank's
/// columns.
void add_initial_waves(Executor& executor, const Grid& grid, IrregularWaves waves,
                       std::vector<double>& eta, std::vector<double>& phi);

}  // namespace undula
