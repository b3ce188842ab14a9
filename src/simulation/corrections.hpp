// Corrects wave makers by trials on a flume, as laboratories do.
#pragma once

#include <functional>
#include <string>

#include "model/model.hpp"

namespace undula {

/// It may be empty, and is given a line before trials that may take long.
using Tell = std::function<void(const std::string&)>;

/// Changes the waves of each source that has a `record`, and adds the miss that was measured to its
/// note.
void correct_records(Model& model, const Tell& tell);

/// Sets the `gain` of the steep seas that last, so that they have their height beyond the maker.
void correct_seas(Model& model);

inline void correct_wave_makers(Model& model, const Tell& tell = {}) {
  correct_records(model, tell);
  correct_seas(model);
}

}  // namespace undula
