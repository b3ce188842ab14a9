// The size of the waves in a field that is known only by its values.
#pragma once

#include <optional>
#include <vector>

#include "model/model.hpp"

namespace undula::input {

struct FieldScale {
  double kx = 0;     ///< The rms wavenumber along x, which is exact for one sinusoid.
  double ky = 0;     ///< The same along y.
  double depth = 0;  ///< The mean, weighted by the field's variance.
};

/// None for a field that is empty or uniform.
std::optional<FieldScale> scale_of(const std::vector<double>& field, const Model& model);

}  // namespace undula::input
