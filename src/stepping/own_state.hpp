// Values that a process keeps by itself, such as those of a list of nodes, and that RK4 advances.
#pragma once

#include "kernels/buffer.hpp"
#include "kernels/surface/advance_field.hpp"
#include "stepping/process.hpp"

namespace undula {

/// The process takes each stage as soon as it has that stage's rates. A step leaves the state that
/// it starts from as it is, so it can be taken again.
class OwnState {
 public:
  static constexpr int copies = 4;

  OwnState() = default;
  OwnState(Executor& executor, std::size_t size, double time_step) : time_step_(time_step) {
    for (Buffer<double>& copy : copies_) copy = {executor, size};
  }

  /// The values of a stage.
  [[nodiscard]] Buffer<double>& at(const Stage& stage) { return copies_.at(stage.slot); }
  [[nodiscard]] const Buffer<double>& at(const Stage& stage) const {
    return copies_.at(stage.slot);
  }

  /// Says how to go from a stage to the next.
  [[nodiscard]] RungeKuttaStage advance(const Stage& stage) const {
    const int number = stage.number();
    const bool is_last = number == Stage::count - 1;
    const double* start = copies_.at(stage.start_slot()).data();
    double* sum = copies_.back().data();
    return {.now = at(stage).data(),
            .start = is_last ? sum : start,
            .sum_so_far = number == 0 ? start : sum,
            .sum = is_last ? nullptr : sum,
            .next = copies_.at(is_last ? 1 - stage.start_slot() : 2).data(),
            .to_sum = Stage::to_sum.at(number) * time_step_,
            .to_next = Stage::to_next.at(number) * time_step_};
  }

 private:
  std::array<Buffer<double>, copies> copies_;  ///< Those of the stages' slots, and the running sum.
  double time_step_ = 0;
};

}  // namespace undula
