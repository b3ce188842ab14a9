// The waves that generation zones draw the surface towards, as tables on the device.
#pragma once

#include <cstdint>

#include "kernels/buffer.hpp"
#include "kernels/surface/zones.hpp"
#include "model/model.hpp"

namespace undula {

class Targets {
 public:
  /// `steps_done` is a counter on the device.
  Targets(Executor& executor, const Model& model, const std::int64_t* steps_done);

  /// Brings the phases up to the step that the counter says is next.
  void begin_step();
  /// The waves 0, 1 or 2 half steps into that step.
  [[nodiscard]] TargetWaves waves(int half_steps) const;

 private:
  Executor& executor_;
  Buffer<TrainTerms> trains_;
  Buffer<TimeFactor> factors_;
  Buffer<double> eta_harmonics_;
  Buffer<double> phi_harmonics_;
  Buffer<double> along_x_;
  Buffer<double> along_y_;
  TimeFactors clock_;
  int nx_;
  int ny_;
};

}  // namespace undula
