// What a pressure or an uplift does during a run, from a sample of its nodes and steps.
#pragma once

#include <optional>

#include "model/model.hpp"

namespace undula::input {

struct ForcingSurvey {
  /// A measure at its greatest, and where and when that is.
  struct Peak {
    double value = 0;
    std::size_t column = 0;
    double time = 0;
  };

  double least = 0;
  double greatest = 0;
  std::optional<Peak> not_finite;  ///< The first. The rest then means nothing.
  Peak over_depth;                 ///< The value over the depth.
  Peak slope;                      ///< Along an axis.
  /// Second differences over the range, in half steps and along the axes. A jump has 1.
  Peak in_time;
  Peak in_space;
  Peak at_seam;  ///< The difference between the ends of a periodic axis, over the range.
  bool stays_in_a_zone = false;  ///< It acts within one whenever it does anywhere.
};

ForcingSurvey survey_forcing(const Formula& formula, const Model& model, double step, double end);

}  // namespace undula::input
