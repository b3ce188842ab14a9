// Takes a tide out of the moments of the elevation.
//
// With e and l the departures of the elevation and the tide from their means, the moments are of
//   (V11)  e - b l    b = sum e l / sum l^2
#pragma once

#include <array>
#include <span>

#include "stepping/context.hpp"
#include "stepping/registry.hpp"

namespace undula {

/// Fits each node's elevation with a multiple of the tide, which is 1 in the open sea and 0 in a
/// basin that the tide does not reach.
class TideFit {
 public:
  using Sums = std::array<Field<double>*, 3>;

  static Sums declare(Registry& registry);
  TideFit(Context& context, const Sums& sums) : context_(context), sums_(sums) {}

  void gather(const Stage& state) const;
  /// Turns the sums of the squared and cubed departures from the `mean`, over the first `samples`
  /// of the statistics, into those of the departures from the fit.
  void take_out(std::int64_t samples, std::span<const double> mean, std::span<double> squares,
                std::span<double> cubes) const;
  void save(StateWriter& writer) const;
  void restore(const StateReader& reader) const;

 private:
  [[nodiscard]] double rise_at(std::int64_t step) const;

  Context& context_;
  Sums sums_;
};

}  // namespace undula
