// A long-crested wave that was computed beforehand, and is kept as a table.
#pragma once

#include "waves/plane_wave.hpp"

namespace undula {

/// Beyond the table's distances it is as at their ends. Outside its times the water is still.
class StoredWave final : public PlaneWave {
 public:
  /// The table starts as still water. `ramp` is in seconds.
  StoredWave(EvenPoints times, EvenPoints distances, double ramp);

  [[nodiscard]] const EvenPoints& distances() const { return distances_; }
  void set(int time, int distance, SurfaceValue value);

  [[nodiscard]] std::vector<SurfaceValue> sample(EvenPoints times,
                                                 EvenPoints distances) const override;

 private:
  [[nodiscard]] std::size_t index(int time, int distance) const {
    return static_cast<std::size_t>(time) * distances_.count + distance;
  }
  /// The surface at all of the table's distances.
  [[nodiscard]] std::vector<SurfaceValue> row_at(double time) const;

  EvenPoints times_;
  EvenPoints distances_;
  double ramp_;
  std::vector<std::array<float, 2>> values_;
};

}  // namespace undula
