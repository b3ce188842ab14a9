#pragma once

#include "kernels/field.hpp"
#include "model/model.hpp"

namespace undula {

/// Fills the two fields with the model's surface at t = 0, which is zero out of the water.
void set_initial_surface(Executor& executor, const Model& model, Field<double>& eta_field,
                         Field<double>& phi_field);

}  // namespace undula
