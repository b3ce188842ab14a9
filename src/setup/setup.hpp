// From the typed description of a case, and the files that it names, to a model.
#pragma once

#include "case/spec.hpp"
#include "model/model.hpp"
#include "setup/arrays.hpp"

namespace undula::input {

/// A check of the grid before anything of its size is allocated. It may throw, or be empty.
using Admit = std::function<void(const Grid&, const SolverOptions&)>;

/// Builds the model. What is chosen on the way goes into `spec`, as do warnings of how a file was
/// read or a value was changed. Throws InputError.
Model set_up(Spec& spec, const Arrays& arrays, const Admit& admit);

}  // namespace undula::input
