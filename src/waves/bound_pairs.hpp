// The waves that are bound to each pair of a sea's components, at the sum and the difference of
// their frequencies. The theory is that of Sharma and Dean (1981) and Dalzell (1999).
#pragma once

#include <complex>

#include "waves/sea.hpp"
#include "waves/steady_wave.hpp"

namespace undula {

/// A free wave as seen from any current. Its negative stands for its complex conjugate.
struct FreeWave {
  double omega = 0;
  Point k;

  FreeWave operator-() const { return {-omega, -1 * k}; }
};

/// With the free waves' complex elevations c and c', a bound wave has the elevation Re eta c c' and
/// the potential Im phi c c' at the surface.
struct BoundWave {
  double omega = 0;
  Point k;
  double eta = 0;
  double phi = 0;
  double at_still_water = 0;  ///< The part of `phi` that is not the free waves' own.
  double free_omega = 0;      ///< The mean of the free waves' frequencies, in rad/s.
  /// The factor with which c c' is part of the sea's squared complex elevation, or of its norm.
  double count = 0;
};

BoundWave bound_to(FreeWave a, FreeWave b, double depth, double gravity);

/// The level and the current that are bound to one wave alone: the limit of a long group.
BoundWave mean_of(FreeWave wave, double depth, double gravity);

enum class PairKind { sum, difference };

/// Two of the `waves` of `BoundPairs`.
struct WavePair {
  int first;
  int second;
};

/// The pairs that matter among the components in a sea's `bound.range`.
class BoundPairs {
 public:
  /// More components than this would take minutes.
  static constexpr std::size_t most_components = 20000;

  explicit BoundPairs(const Sea& sea);

  /// The components from the strongest down, and then their complex conjugates.
  [[nodiscard]] const std::vector<Component>& waves() const { return waves_; }

  /// The angular frequency of a pair's wave at a fixed point, in rad/s.
  [[nodiscard]] double local_omega(WavePair pair) const {
    return local_omegas_[pair.first] + local_omegas_[pair.second];
  }
  [[nodiscard]] Point wavenumber(WavePair pair) const {
    return free_[pair.first].k + free_[pair.second].k;
  }
  /// Returns a pair's wave, times the sea's `bound.share`.
  [[nodiscard]] BoundWave wave_of(WavePair pair) const;

  /// Calls `visit` with each pair of one kind once, in the order that gives no negative frequency.
  template <class Visit>
  void for_each(PairKind kind, Visit visit) const {
    const int count = static_cast<int>(partners_.size());
    for (int m = 0; m < count; ++m) {
      for (int n = 0; n < std::min(m + 1, partners_[m]); ++n) {
        if (kind == PairKind::sum) {
          visit(WavePair{m, n});
        } else if (m != n || !bound_.lasts) {
          visit(local_omegas_[m] >= local_omegas_[n] ? WavePair{m, count + n}
                                                     : WavePair{n, count + m});
        }
      }
    }
  }

 private:
  BoundPart bound_;
  double depth_;
  double gravity_;
  std::vector<Component> waves_;
  std::vector<FreeWave> free_;
  std::vector<double> local_omegas_;
  std::vector<int> partners_;  ///< Each component is paired with so many of the strongest.
};

}  // namespace undula
