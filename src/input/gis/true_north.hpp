// True north, from which compass directions count.
#pragma once

#include "input/draft.hpp"
#include "input/entry.hpp"
#include "reading/read_case.hpp"

namespace undula::input {

/// Fills in `domain.north` on a map that has a coordinate system, and notes it for the summary.
/// `resumed` is the stored case of a run that is continued, or else has no value.
void read_north(const Entry& root, Value& resumed, Draft& result);

/// The degrees clockwise from the map's y axis to true north, once `read_north` has run.
double north_of(const Entry& root);

}  // namespace undula::input
