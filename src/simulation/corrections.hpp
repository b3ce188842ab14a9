// Corrects the wave maker of a record by iteration on a flume, as laboratories do.
#pragma once

#include <functional>
#include <string>

#include "model/model.hpp"

namespace undula {

/// Changes the waves of each source that has a `record`, and adds the miss that was measured to its
/// note. `tell` may be empty, and is given a line before the first run, since they may take long.
void correct_records(Model& model, const std::function<void(const std::string&)>& tell = {});

}  // namespace undula
