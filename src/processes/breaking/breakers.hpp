// The breakers of a run, from one step to the next.
#pragma once

#include <array>
#include <cstdint>

#include "base/saved_state.hpp"
#include "kernels/field.hpp"
#include "kernels/surface/breaking.hpp"
#include "model/model.hpp"

namespace undula {

/// All that lasts from step to step is the mixing length. It takes no memory until a wave breaks.
class Breakers {
 public:
  Breakers(Executor& executor, const Model& model, Openings openings);

  static std::size_t bytes(const Layout& layout);

  /// Takes the breakers through step n, and their energy out of `state`, which is that step's
  /// result; `flow` is that of its last stage. It waits for the device, so it cannot be recorded.
  /// It may be repeated for the same step.
  template <class Real>
  void dissipate(std::int64_t n, const SurfaceFlow<Real>& flow, SurfaceFields state,
                 SurfaceFields scratch);
  /// Step n is final, and `dissipate` was part of it.
  void accept(std::int64_t n);

  /// Saves the breakers that step n starts with.
  void save(StateWriter& writer, std::int64_t n) const;
  /// Only before the first `dissipate`.
  void restore(const StateReader& reader, std::int64_t n);

  [[nodiscard]] const BreakerOnset& onset() const { return onset_; }
  /// The present state's, in metres: zero outside a breaker, and null if there is none.
  [[nodiscard]] const double* mixing_length() const { return mixing_length_; }

 private:
  void allocate();
  void spread(SurfaceFields scratch, const Field<double>& result);
  double mixing_rate();
  void mix(SurfaceFields state, SurfaceFields scratch);

  Executor& executor_;
  Layout layout_;
  int halo_;
  double time_step_;
  Buffer<double> allowed_x_;
  Buffer<double> allowed_y_;
  BreakerOnset onset_;
  Links links_;
  std::array<Field<double>, 2> lengths_;  ///< Step n goes from number n % 2 to the other.
  Field<double> viscosity_;
  Buffer<double> fastest_;
  double rate_ = 0;  ///< The fastest rate of mixing in 1/s, in the step that was last tried.
  const double* mixing_length_ = nullptr;
};

}  // namespace undula
