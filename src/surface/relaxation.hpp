// Generation and absorption zones, as terms in the surface's equations.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "kernels/surface/openings.hpp"
#include "model/model.hpp"
#include "surface/sampled_sea.hpp"
#include "surface/state.hpp"
#include "surface/targets.hpp"
#include "surface/zone_sums.hpp"

namespace undula {

class Relaxation {
 public:
  /// `steps_done` is a counter on the device.
  Relaxation(Executor& executor, const Model& model, Openings openings,
             const std::int64_t* steps_done);

  /// This cannot be recorded.
  void prepare(std::int64_t step);
  void begin_step();
  /// Finds the terms for `state`, which is 0, 1 or 2 half steps into the step. The queue runs
  /// that aside, and must be rejoined before they are used.
  void update(SurfaceFields state, int half_steps);
  /// The terms of the zones across x and across y; null where an axis has none.
  [[nodiscard]] std::array<SurfaceFields, 2> rates() const;
  [[nodiscard]] const Region& between_zones() const { return between_zones_; }

 private:
  struct Strip {
    Region region;
    bool generates;
    std::unique_ptr<SampledSea> sea;
  };

  /// The zones at the two ends of one axis. They do not overlap, so they share fields.
  struct AxisZones {
    std::vector<Strip> strips;  ///< Those of which this rank has a part.
    Buffer<double> rate;
    State rates;
    ZoneSums sums;
  };

  AxisZones zones_across(int axis, const Model& model);
  void find_rates(SurfaceFields state, int half_steps);

  template <class Visit>
  void for_each_sea(Visit visit) {
    for (AxisZones& zones : axes_) {
      for (Strip& strip : zones.strips) {
        if (strip.sea) visit(*strip.sea);
      }
    }
  }

  Executor& executor_;
  Region between_zones_;
  std::array<AxisZones, 2> axes_;
  std::optional<Targets> targets_;
  Field<double> reach_;
};

}  // namespace undula
