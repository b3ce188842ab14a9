// When the waves of a model have filled its domain, and how high they are made meanwhile.
#pragma once

#include "model/model.hpp"

namespace undula {

/// The time in seconds by which a lasting sea has crossed the domain, and come back from whatever
/// reflects it. It is 0 if the case also has anything that passes, or that is there from the start.
double filling_time(const Model& model);

/// Hm0 in metres of the linear waves that are made from `start` to `end` seconds, at the inner edge
/// of the zone or at the paddle of the highest train. It is NaN if no side makes a train.
double incident_hm0(const Model& model, double start, double end);

}  // namespace undula
