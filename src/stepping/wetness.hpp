// What kernels that visit every node need to know of walls.
#pragma once

#include <vector>

#include "kernels/field.hpp"
#include "kernels/surface/openings.hpp"
#include "model/model.hpp"

namespace undula {

class OpeningFields {
 public:
  OpeningFields(Executor& executor, const Model& model);

  /// Null without walls.
  [[nodiscard]] Openings view() const {
    return {planes_.data(0), planes_.data(1), planes_.data(2)};
  }

 private:
  Field<double> planes_;
};

/// The share of the case's waves that is imposed at each of this rank's columns: none on land, and
/// less than all where they would have broken. Empty without walls.
std::vector<double> reach_of_waves(const Model& model);

}  // namespace undula
